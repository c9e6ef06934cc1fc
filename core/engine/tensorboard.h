#pragma once

#include "base/executor.h"
#include "model/task.h"

#include <QMap>
#include <QProcess>
#include <QUrl>

namespace tw {

/// Starts TensorBoard on a free loopback port, one server a folder. All of them end with this object.
class TensorBoards : public QObject {
    Q_OBJECT
public:
    struct Status {
        enum Phase : quint8 { Closed, Starting, Serving, Missing, Failed };

        Phase phase = Closed;
        QUrl url;
        QString message; ///< For Failed: the end of what it printed.
    };

    using QObject::QObject;
    ~TensorBoards() override;

    /// The program to run: the configured one, else the one on PATH, else the one beside the task's Python.
    /// Another user's environment, or a container's, is never run. Empty if there is none.
    [[nodiscard]] static QString findProgram(const QString& configured, const std::optional<Task>& task);

    [[nodiscard]] Status status(const QString& folder) const { return m_servers.value(folder).status; }
    /// Emits ready() once the server listens, or at once if it already does.
    void open(const QString& folder, const QString& configuredProgram, const std::optional<Task>& task);
    void close(const QString& folder);

signals:
    void changed(const QString& folder);
    void ready(const QUrl& url);

private:
    struct Server {
        Status status;
        QProcess* process = nullptr;
        QByteArray output;
    };

    void launch(const QString& folder, const QString& program);
    void readOutput(const QString& folder);
    void fail(const QString& folder, const QString& fallback);

    QMap<QString, Server> m_servers;
};

} // namespace tw

#pragma once

#include "hosts/host.h"

// What is said to the shell of a remote host, and what it answers. Its functions are in resources/far_side.sh.
namespace tw::wire {

/// One word for a POSIX shell, whatever it holds. Nothing else may put outside text into a request.
[[nodiscard]] QByteArray quoted(const QByteArray& word);
[[nodiscard]] QByteArray quoted(const QString& word);
/// A function's name and its quoted arguments.
[[nodiscard]] QByteArray call(const QByteArray& function, const QStringList& arguments);
/// With no doubled or closing slash. Empty unless it is an absolute path.
[[nodiscard]] QString tidyPath(const QString& path);

struct Reply {
    enum Status : qint16 { Lost = -1, Fine = 0, Missing = 2, Denied = 3, NotRegular = 4 };

    int status = Lost;
    QByteArray output = {};
};

/// Cuts the shell's output into replies. Each ends with a newline, the token, a blank, its status and a newline.
class ReplyCutter {
public:
    explicit ReplyCutter(const QByteArray& token) : m_mark('\n' + token + ' ') {}

    /// The replies that these bytes complete.
    [[nodiscard]] QList<Reply> feed(QByteArrayView bytes);
    [[nodiscard]] qsizetype pendingBytes() const { return m_pending.size(); }

private:
    QByteArray m_mark;
    QByteArray m_pending;
    qsizetype m_searched = 0; ///< No mark begins before this.
};

/// A text that the far side makes again and again, and of which only the changes travel.
class DeltaDecoder {
public:
    /// `name` is that of a shell variable.
    explicit DeltaDecoder(QByteArray name) : m_name(std::move(name)) {}

    /// Runs `command` and answers with the changes to its output.
    [[nodiscard]] QByteArray request(const QByteArray& command);
    /// The whole output. Nothing if the answer makes no sense, in which case the next one is whole.
    [[nodiscard]] std::optional<QByteArray> take(const Reply& reply);

private:
    QByteArray m_name;
    QList<QByteArray> m_lines;
    qint64 m_asked = 0;
    qint64 m_held = -1; ///< The number of the request that m_lines answer.
};

struct Greeting {
    QString lacking; ///< Utilities that are needed and not there.
    QString machineName;
    User user;
    qint64 bootMs = 0;
    qint64 ticksPerSecond = 100;
    qint64 pageBytes = 4096;
    QString home;
};
[[nodiscard]] Greeting parseGreeting(const QByteArray& output);

/// What `survey` found.
struct Findings {
    QMap<QString, FileInfo> files;
    QMap<QString, int> failures; ///< A Reply::Status, by the wish: `L/folder` or `S/file`.

    Result<QList<FileInfo>> list(const QString& folder) const;
    Result<FileInfo> stat(const QString& path) const;
};
/// Nothing if the output is cut.
[[nodiscard]] std::optional<Findings> parseSurvey(const QByteArray& output);

[[nodiscard]] Problem problemOf(int status, const QString& path);

} // namespace tw::wire

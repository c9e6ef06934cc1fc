#pragma once

#include "base/problem.h"
#include "model/host_path.h"

#include <QLockFile>
#include <QSet>

#include <memory>
#include <optional>

namespace tw {

/// A running Trainwatch program that sends notices.
struct WatchingProgram {
    /// In the order in which they are chosen to act. A window comes first, since it reaches hosts that ask for a
    /// password. `wait` sees only one run, and never acts.
    enum Kind : quint8 { Window, Watcher, Wait };

    Kind kind = Window;
    QString id = {}; ///< No two programs ever have the same.
    qint64 pid = 0;
    qint64 startedMs = 0;
    QString under = {};      ///< The text of a HostPath, if a watcher keeps to the runs under that folder.
    QStringList stopOn = {}; ///< The kinds of finding on which it guards each job that it finds.

    /// As in the JSON output.
    [[nodiscard]] QString kindName() const;
    [[nodiscard]] bool watchesAllInBackground() const { return kind == Watcher && under.isEmpty(); }
    /// Whether it looks after a run at that place.
    [[nodiscard]] bool covers(const HostPath& place) const;
    bool operator==(const WatchingProgram&) const = default;
};

/// The programs that are running, and which of them acts. Each holds a lock file in a private folder, so it drops out
/// of the list however it ends. The calls block. Use it from one thread at a time.
class ProgramList {
public:
    explicit ProgramList(QString folder) : m_folder(std::move(folder)) {}
    ~ProgramList() { leave(); }
    Q_DISABLE_COPY_MOVE(ProgramList)

    /// Enters this program, unless that has been done.
    [[nodiscard]] std::optional<Problem> enter(const WatchingProgram& self);
    void leave();
    /// The one that should act comes first. The files of those that have died are removed.
    [[nodiscard]] QList<WatchingProgram> read();
    /// Takes or gives up the lock that only one program can hold, as `programs` demands. True while this one acts.
    [[nodiscard]] bool settleWhoActs(const QList<WatchingProgram>& programs);

    /// It removes the watcher's description, which works on a full disk too.
    void askToEnd(const WatchingProgram& watcher) const;
    [[nodiscard]] bool isAskedToEnd() const;

private:
    [[nodiscard]] QString pathOf(const QString& id, const char* suffix) const;
    [[nodiscard]] bool isRunning(const QString& id);

    QString m_folder;
    std::optional<WatchingProgram> m_self;
    bool m_isDescribed = false;
    std::unique_ptr<QLockFile> m_ownLock;
    std::unique_ptr<QLockFile> m_actingLock;
    QSet<QString> m_proven; ///< The programs whose locks have been found held.
};

} // namespace tw

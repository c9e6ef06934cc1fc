#pragma once

#include "engine/notices/rule_store.h"
#include "engine/watching/program_list.h"
#include "engine/watching/watch_store.h"

#include <QTimer>

#include <future>

namespace tw {

/// Keeps this program in step with the user's other Trainwatch programs, once a second and without ever blocking.
///
/// Every program enters what it sees into the shared WatchState. Before it sends a notice or stops a task, it claims
/// that work there, and begins only once state() shows its claim. So only one program does each thing, and another
/// takes over what a dead one had claimed.
class WatchSync : public QObject {
    Q_OBJECT
public:
    /// Only the kind and the folder of `self` are used. Without it, this program reads and takes no part.
    WatchSync(const QString& folder, RuleStore rules, const std::optional<WatchingProgram>& self,
              QObject* parent = nullptr);
    /// The edits that are left are saved as essential work of the executor.
    ~WatchSync() override;
    Q_DISABLE_COPY_MOVE(WatchSync)

    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] const WatchingProgram& self() const { return m_self; }
    [[nodiscard]] bool isLoaded() const { return m_isLoaded; }
    /// True if state() has every edit in it.
    [[nodiscard]] bool isCurrent() const { return m_isLoaded && m_unsaved.isEmpty() && m_editsInFlight == 0; }

    /// As it is stored. An edit shows here only once it is in the file.
    [[nodiscard]] const WatchState& state() const { return m_latest.state; }
    [[nodiscard]] const QList<WatchingProgram>& programs() const { return m_latest.programs; }
    [[nodiscard]] bool isRunning(const QString& programId) const;
    [[nodiscard]] bool isActing() const { return m_latest.isActing; }
    [[nodiscard]] const QList<UserRule>& rules() const { return m_latest.rules; }

    void edit(const WatchStore::Edit& change);
    void sync();

signals:
    /// After each round, whether or not anything has changed.
    void synced();
    void rulesChanged();
    void askedToEnd();
    void problemArose(const tw::Problem& problem);

private:
    struct Files;
    struct Round {
        WatchState state;
        QList<WatchingProgram> programs;
        QList<UserRule> rules;
        Problems problems;
        bool hasEdits = true; ///< False if they have to be tried again.
        bool isActing = false;
        bool isAskedToEnd = false;
    };

    void take(const Round& round, const QList<WatchStore::Edit>& edits);

    QString m_folder;
    WatchingProgram m_self;
    std::shared_ptr<Files> m_files; ///< In use on another thread while m_isSyncing.
    Round m_latest;
    QList<WatchStore::Edit> m_unsaved;
    qsizetype m_editsInFlight = 0;
    bool m_isLoaded = false;
    bool m_isSyncing = false;
    std::shared_future<void> m_roundEnd;
    QTimer m_timer{this};
};

} // namespace tw

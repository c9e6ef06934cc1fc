#pragma once

#include "base/file_system.h"
#include "engine/watching/watch_state.h"

#include <functional>

namespace tw {

/// The folder in which this machine's programs meet, under the folder of Trainwatch's data. Machines that share a home
/// folder each have their own, since they see different processes.
[[nodiscard]] QString watchFolderIn(const QString& dataFolder);
/// Makes it, for its owner alone.
void makeWatchFolder(const QString& folder);

/// The file of the WatchState. Its calls block. Use it from one thread at a time.
class WatchStore {
public:
    /// It may be called more than once, so it must change nothing but the state.
    using Edit = std::function<void(WatchState&)>;

    explicit WatchStore(QString folder) : m_folder(std::move(folder)) {}

    /// Takes in what other programs have stored, applies the edits, and saves the result, all under a lock. False if
    /// another program holds the lock: the edits are then not applied. If the file cannot be written, as on the full
    /// disk that has just made a job fail, the edits count all the same, and a later call saves them.
    [[nodiscard]] bool update(const QList<Edit>& edits);

    /// Notes a delivery without waiting for the lock or the disk, which leaves a kill almost no time to come first. The
    /// next update() of any program enters it into the state, ahead of its own edits. False if it could not be noted.
    [[nodiscard]] static bool markDelivered(const QString& folder, const QString& noticeId,
                                            const QString& destinationId);

    [[nodiscard]] const WatchState& state() const { return m_state; }
    /// What is wrong with the file since the last update().
    [[nodiscard]] const std::optional<Problem>& problem() const { return m_problem; }

private:
    [[nodiscard]] QString path() const;
    void load();

    QString m_folder;
    WatchState m_state;
    std::optional<FileInfo> m_stamp; ///< Of the file that was last read or written.
    std::optional<Problem> m_readProblem;
    std::optional<Problem> m_problem;
    QList<Edit> m_unsaved;
    int m_lockFailures = 0;
};

} // namespace tw

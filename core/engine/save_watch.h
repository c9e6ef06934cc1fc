#pragma once

#include "base/clock.h"
#include "hosts/host.h"
#include "model/task.h"
#include "runs/checkpoint_watch.h"

namespace tw {

/// Tells what a task is saving, by looking at its folders again and again.
class SaveWatch {
public:
    SaveWatch(HostPtr host, Task task) : m_host(std::move(host)), m_task(std::move(task)) {}

    /// The paths of its checkpoints that are being written, and of the files of weights directly in its folders that
    /// have changed lately. Such a file is noticed only from the second look on.
    [[nodiscard]] QStringList look();

private:
    [[nodiscard]] QStringList changingFiles(const QStringList& folders);

    HostPtr m_host;
    Task m_task;
    CheckpointWatch m_checkpoints;
    std::optional<QMap<QString, FileInfo>> m_files; ///< As the last look found them.
    QMap<QString, Deadline> m_changing;             ///< Until when each counts as being written.
};

} // namespace tw

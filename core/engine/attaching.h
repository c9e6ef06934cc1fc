#pragma once

#include "engine/run_store.h"
#include "runs/run_context.h"

namespace tw {

/// The user's word that a file or folder belongs to a run.
struct Attachment {
    RunStore::Edit store;
    QString runPath; ///< RunLocation::path() of the run afterwards. Empty for a live task, which the next scan moves.
};

/// Makes one of the other Python jobs a task.
[[nodiscard]] RunStore::Edit choosingJob(const Task& job);

/// `typed` is a folder or a file of metrics, or else a log. It is refused if another of the tasks is known to write it.
[[nodiscard]] Result<Attachment> attachmentOf(const Host& host, const RunContext& run, const QString& typed,
                                              const QList<Task>& tasks);

} // namespace tw

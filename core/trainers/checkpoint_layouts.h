#pragma once

#include "base/file_system.h"
#include "model/checkpoint.h"
#include "trainers/checkpoint_files.h"

namespace tw {

/// The step that a folder's name gives, if some profile names its checkpoints so, as in `checkpoint-40`.
[[nodiscard]] std::optional<qint64> checkpointStepOf(const QString& name);
/// If some profile names its checkpoints like this file or folder: the step or epoch that the name gives. It is the
/// greatest number for a file such as `last.ckpt`, whose step only judgeCheckpoint() can tell.
[[nodiscard]] std::optional<qint64> checkpointStepOf(const FileInfo& entry);
/// The step that a latest_checkpointed_iteration.txt names.
[[nodiscard]] std::optional<qint64> trackedStep(const FileSystem& host, const QString& file);
constexpr auto kTrackerFile = "latest_checkpointed_iteration.txt";

/// Judges a file or folder by names, sizes, shard indexes, and the first and last bytes of files. It never says
/// Writing. `earlier` is the last resumable checkpoint before it, if any. With `holdsOneNode`, each node saves to a
/// disk of its own. Nothing if it is no checkpoint after all.
[[nodiscard]] std::optional<Checkpoint> judgeCheckpoint(const FileSystem& host, const FileInfo& entry,
                                                        const Checkpoint* earlier, bool holdsOneNode = false);

} // namespace tw

#pragma once

#include "model/checkpoint.h"

#include <QMap>
#include <QString>

// The files of a checkpoint that each rank writes for itself, judged by their names and sizes.
namespace tw {

/// The file's path inside its checkpoint without the step, so that it is the same in each checkpoint. Empty if the file
/// is no shard.
[[nodiscard]] QString shardName(const QString& path);
/// The least number of ranks that can have written them.
[[nodiscard]] qint64 rankCountOf(const ShardSizes& shards);
/// True if one is empty, their numbers have a gap, or one kind has a file for a rank and another kind has none.
/// With `holdsOneNode`, the numbers need not start at 0.
[[nodiscard]] bool hasShardGap(const ShardSizes& shards, bool holdsOneNode);
/// True if an earlier checkpoint has further shards, and that is not because the job now has fewer ranks.
[[nodiscard]] bool hasFewerShards(const ShardSizes& shards, const ShardSizes& earlier);
/// For the files of torch.distributed.checkpoint, where no index names them: true if a rank before the last has none.
[[nodiscard]] bool hasDistributedGap(const QStringList& names);

} // namespace tw

#pragma once

#include <QList>
#include <QMap>
#include <QString>

#include <optional>

namespace tw {

using ShardSizes = QMap<QString, qint64>; ///< File sizes, by the name that shardName() gives.

struct Checkpoint {
    enum Condition : quint8 { Writing, Incomplete, WeightsOnly, Resumable };
    enum Lack : quint8 { LastFile, Weights, Optimizer, Shard, Marked };

    qint64 step = 0;
    QString path;
    Condition condition = Incomplete;
    qint64 bytes = 0;
    qint64 modifiedMs = 0; ///< The time of its newest file.
    bool isAdapter = false;
    bool isClosed = false;      ///< It has the file that its trainer writes last.
    Lack lack = LastFile;       ///< What is missing, if the condition is Incomplete.
    bool hasModelFiles = false; ///< Transformers or PEFT can load it as it is.
    bool isTracked = false;     ///< The file latest_checkpointed_iteration.txt next to this checkpoint names it.
    qint64 ranks = 1;           ///< How many ranks wrote it, as far as its files show.
    // The next checkpoint is compared with these sizes to detect missing or truncated files.
    qint64 weightBytes = 0;
    qint64 optimizerBytes = 0;
    ShardSizes shards = {};

    [[nodiscard]] bool isUsable() const { return condition >= WeightsOnly; }
    /// As in the JSON output: `weights_only`.
    [[nodiscard]] QString conditionName() const;
    /// In the current language.
    [[nodiscard]] QString conditionText() const;
    bool operator==(const Checkpoint&) const = default;
};

using Checkpoints = QList<Checkpoint>; ///< Sorted by step.

[[nodiscard]] std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints);

} // namespace tw

#pragma once

#include <QList>
#include <QMap>
#include <QString>

#include <optional>

namespace tw {

using ShardSizes = QMap<QString, qint64>; ///< By the name that shardName() gives.

struct Checkpoint {
    enum Condition : quint8 { Writing, Incomplete, WeightsOnly, Resumable };
    enum Lack : quint8 { LastFile, Weights, Optimizer, Shard, Marked };

    qint64 step = 0;
    QString path;
    Condition condition = Incomplete;
    qint64 bytes = 0;
    qint64 modifiedMs = 0; ///< Of its newest file.
    bool isAdapter = false;
    bool isClosed = false;      ///< It has the file that its trainer writes last.
    Lack lack = LastFile;       ///< Of one that is incomplete.
    bool hasModelFiles = false; ///< Transformers or PEFT can load it as it is.
    bool isTracked = false;     ///< The latest_checkpointed_iteration.txt beside it names it.
    qint64 ranks = 1;           ///< That wrote it, as far as its files show.
    // By these, the next checkpoint is known to lack something.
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

using Checkpoints = QList<Checkpoint>; ///< By step.

[[nodiscard]] std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints);

} // namespace tw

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
    std::optional<qint64> epoch = {}; ///< Set if only the epoch is known, as its name counts it. The step is then 0.

    [[nodiscard]] bool isUsable() const { return condition >= WeightsOnly; }
    /// As in the JSON output: `weights_only`.
    [[nodiscard]] QString conditionName() const;
    /// In the current language.
    [[nodiscard]] QString conditionText() const;
    bool operator==(const Checkpoint&) const = default;
};

using Checkpoints = QList<Checkpoint>; ///< Sorted by step.

[[nodiscard]] std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints);

/// What a run's settings say about saving, whatever its trainer calls them.
struct SavePlan {
    bool isOff = false;
    double interval = 0;  ///< In steps or, below 1, as a share of all steps. 0 if it is not known.
    qint64 keptCount = 0; ///< A save removes the checkpoints beyond this many. 0 if all are kept.
    QString bestTag = {}; ///< The checkpoint that is best by this tag is never removed.
    std::optional<bool> isHigherBetter = {};
    bool savesOnSignal = false;
    bool mayStopEarly = false;
    bool savesOnEachNode = false; ///< Each node saves to a disk of its own.
    bool omitsOptimizer = false;

    [[nodiscard]] std::optional<qint64> stepsBetweenSaves(std::optional<qint64> maxSteps) const;
};

/// What a checkpoint is good for besides resuming.
enum class Use : quint8 { Chat, Merge };

} // namespace tw

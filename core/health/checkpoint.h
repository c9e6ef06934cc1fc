#pragma once

#include "host/host.h"

namespace tw {

struct Checkpoint {
    enum Condition : quint8 { Writing, Incomplete, WeightsOnly, Resumable };
    enum Lack : quint8 { LastFile, Weights, Optimizer };

    qint64 step = 0;
    QString path;
    Condition condition = Incomplete;
    qint64 bytes = 0;
    qint64 modifiedMs = 0; ///< Of its newest file.
    bool isAdapter = false;
    bool isClosed = false;     ///< It has the file that its trainer writes last.
    qint64 optimizerBytes = 0; ///< By which the next one's is known to be cut short.
    Lack lack = LastFile;      ///< Of one that is incomplete.

    [[nodiscard]] bool isUsable() const { return condition >= WeightsOnly; }
    /// As in the JSON output: `weights_only`.
    [[nodiscard]] QString conditionName() const;
    /// In the current language.
    [[nodiscard]] QString conditionText() const;
    bool operator==(const Checkpoint&) const = default;
};

using Checkpoints = QList<Checkpoint>; ///< By step.

/// The step that a folder's name gives, if it is a checkpoint's: `checkpoint-40`, `iter_0000040`, or InternLM's `40`.
[[nodiscard]] std::optional<qint64> checkpointStepOf(const QString& name);
/// Judges a folder by names, sizes and the JSON of shard indexes and safetensors headers. It never says Writing.
/// `earlier` is the checkpoint before it, if any. Nothing if the folder is no checkpoint after all.
[[nodiscard]] std::optional<Checkpoint> judgeCheckpoint(const Host& host, const FileInfo& folder,
                                                        const Checkpoint* earlier);
[[nodiscard]] std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints);

} // namespace tw

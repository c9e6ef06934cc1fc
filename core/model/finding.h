#pragma once

#include "model/cause.h"

namespace tw {

struct Finding;

/// A finding in plain text, in the current language.
struct Wording {
    QString title;
    QString evidence;
    QString advice;
};

/// What all findings of one sort share. Each rule on curves defines its own types.
struct FindingType {
    /// With a fixed start, a finding that begins at another step is a new one, which has not been dismissed.
    enum Start : quint8 { MovingStart, FixedStart };

    QLatin1StringView kind; ///< As in the JSON output. Several types may share a kind.
    Wording (*wording)(const Finding&) = nullptr;
    Start start = MovingStart;

    bool operator==(const FindingType&) const = default;
};

/// What the advice on a failure takes from the run. Each setting is known only if the run states it.
struct FailureContext {
    std::optional<qint64> batchSize; ///< On each device, like the next.
    std::optional<qint64> evalBatchSize;
    std::optional<qint64> maxLength;
    std::optional<qint64> loaderWorkers;
    std::optional<bool> hasGradientCheckpointing;
    std::optional<double> learningRate;
    std::optional<qint64> checkpointStep; ///< Of the last good checkpoint.
    bool isAlive = false;                 ///< Some of its processes still wait for the one that failed.
    bool hasTrainedToEnd = false;
};

/// Something worth telling the user. It holds figures and no sentences, so that it can be shown in any language.
struct Finding {
    enum Level : quint8 { Info, Warning, Error };

    // The types that come from the log, the processes or the disk. finding.cpp has their wording and their figures.
    static const FindingType Death, LateError, SkippedRows, ScaleFloor, Stalled, Orphans, DiskSpace, TimeBudget;

    FindingType rule = Death;
    Level level = Error;
    std::optional<qint64> step = {}; ///< Where the fault began.
    QList<double> figures = {};      ///< The comment on the type's wording says what they are.
    qint64 count = 1;                ///< How many points, spikes, rows or processes the finding stands for.
    QString tag = {};
    /// While the fault goes on: the first of the last three points that show it.
    std::optional<qint64> provenFrom = {};
    Cause cause = {};
    QString file = {};
    bool isDismissed = false;
    FailureContext context = {};
    Wording storedWording = {}; ///< Only for a finding in the stored copy of a remote run.

    /// As in the JSON output.
    [[nodiscard]] QString kind() const;
    /// The error that it reports. Null unless it is a failure, or an error after training.
    [[nodiscard]] const Signature* signature() const;
    /// Stored when the finding is dismissed. It stays the same while the finding only grows, and differs once it is
    /// worse.
    [[nodiscard]] QString key() const;
    [[nodiscard]] QString stepText() const;
    [[nodiscard]] QString figureText(int index) const;
};

using Findings = QList<Finding>;

/// The first warning or error that has not been dismissed. Null if there is none.
[[nodiscard]] const Finding* worstOf(const Findings& findings);

// The parts of a finding in plain text, in the current language.

/// A few words: `Out of GPU memory`.
[[nodiscard]] inline QString titleOf(const Finding& finding) { return finding.rule.wording(finding).title; }
/// The title with the rank, the step and the phase, as far as they are known.
[[nodiscard]] QString headlineOf(const Finding& finding);
/// The log's line, or a sentence with the figures.
[[nodiscard]] inline QString evidenceOf(const Finding& finding) { return finding.rule.wording(finding).evidence; }
[[nodiscard]] inline QString adviceOf(const Finding& finding) { return finding.rule.wording(finding).advice; }
/// `In your code: train.py:41, in forward`. Empty if no traceback shows such a place.
[[nodiscard]] QString ownFrameOf(const Finding& finding);
/// What the other ranks did. Often empty.
[[nodiscard]] QString falloutOf(const Finding& finding);

} // namespace tw

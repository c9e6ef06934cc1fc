#pragma once

#include "model/finding.h"

namespace tw {

/// The answer to "can I walk away?". verdictOf() in analysis/verdicts.h is the only function that gives one.
/// Its texts are plain, and in the language that was current when it was made.
struct Verdict {
    /// The gravest first.
    enum Kind : quint8 {
        Ruined,
        Failed,
        Stalled,
        AtRisk,
        Unknown,
        TooEarly,
        Healthy,
        Queued,
        Finished,
        Stopped,
        Ended
    };
    /// The one thing that is most worth doing about it.
    enum Action : quint8 { NoAction, Stop, ShowLog, ShowStacks, CopyResumeCommand, ShowFinding, Reconnect, Attach };

    Kind kind = Unknown;
    QString reason = {};                 ///< A short phrase with no full stop: `NaN or infinity since step 1,240`.
    QString detail = {};                 ///< Whole sentences on what the user would ask next. May be empty.
    std::optional<Finding> finding = {}; ///< The finding that decided it, with the evidence and advice.
    Action action = NoAction;
    /// True if it is in trouble, and the user has not dismissed that. For a run that is over, the caller decides
    /// whether the user has seen it already.
    bool needsAttention = false;

    /// As in the JSON output: `too_early`.
    [[nodiscard]] QString name() const;
    /// `Too early to tell`
    [[nodiscard]] QString word() const;
    /// The word and the reason: `Ruined · NaN or infinity since step 1,240`.
    [[nodiscard]] QString line() const;
    /// The label of the action's button. Empty if there is no action.
    [[nodiscard]] QString actionText() const;
};

/// One of the things that a verdict rests on.
struct VerdictCheck {
    enum Outcome : quint8 { Passed, Failed, NotChecked };

    Outcome outcome = NotChecked;
    QString subject; ///< `Disk space`
    QString result;  ///< A sentence: what was seen, or why nothing could be.
};

/// What a verdict needs to know of a run's curves and machine, which a summary does not hold.
struct VerdictFacts {
    enum Trend : quint8 { NoTrend, Falling, Level, Rising };

    qint64 lossPoints = 0;
    qint64 evalPoints = 0;
    qint64 rewardPoints = 0;
    Trend loss = NoTrend;
    Trend reward = NoTrend;
    bool isReinforcement = false;
    bool hasTimedSteps = false;   ///< Its points have times, so a slowdown would show.
    bool isDiskWatched = false;   ///< Both the free space and the size of a checkpoint are known.
    bool isMemoryWatched = false; ///< Host memory has been read for long enough to forecast it.
    bool hasResumeCommand = false;
    std::optional<qint64> faultSinceMs = {}; ///< When the fault that ruins it began, if its points have times.
    /// When it last made progress, if it has since been silent for longer than usual, though not long enough to be
    /// stalled.
    std::optional<qint64> overdueSinceMs = {};
    QString uncaughtError = {}; ///< An error in the log of a running job, which has made no step since.
    qint64 uncaughtErrorLine = 0;
};

} // namespace tw

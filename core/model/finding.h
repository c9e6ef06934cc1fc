#pragma once

#include "model/cause.h"

namespace tw {

/// Something worth telling the user. It holds figures, which finding_text.h puts into words.
struct Finding {
    enum Level : quint8 { Info, Warning, Error };
    /// The comments name the figures.
    enum Rule : quint8 {
        Death,
        LateError,
        SkippedRows,
        ScaleFloor,
        NonFinite,
        HiddenNonFinite,
        ZeroLoss,
        HealedSpike, ///< The highest peak, and the usual loss before it.
        OpenSpike,   ///< The peak, the usual loss before it, and the loss now.
        Divergence,  ///< The loss now, and before.
        Overfitting, ///< The latest evaluation loss, and the best.
        EqualRewards,
        FlatLoss,
        NoGradient,
        Slowdown,  ///< Seconds a step now, and before.
        DataBound, ///< The share of a step.
        Stalled,   ///< The Unix time of the last progress, the patience, and the usual gap or 0, in seconds.
        Orphans,
        DiskSpace,  ///< Free bytes, and those of a checkpoint.
        TimeBudget, ///< Seconds needed and left, and the last save before the limit: its step, 0 for none, -1 if
                    ///< unknown.
    };

    Rule rule = Death;
    Level level = Error;
    std::optional<qint64> step = {}; ///< Where it began.
    QList<double> figures = {};
    qint64 count = 1; ///< Of the points, spikes, rows or processes that it stands for.
    QString tag = {};
    /// While the fault goes on: the first of the last three points that show it.
    std::optional<qint64> provenFrom = {};
    Cause cause = {};
    QString file = {};
    bool isDismissed = false;

    /// As in the JSON output.
    [[nodiscard]] QString kind() const;
    /// Stays the same while the finding only grows, and differs once it has become worse.
    [[nodiscard]] QString key() const;
};

using Findings = QList<Finding>;

/// The first that has not been dismissed and is no mere information. Null if there is none.
[[nodiscard]] const Finding* worstOf(const Findings& findings);

} // namespace tw

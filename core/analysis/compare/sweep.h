#pragma once

#include "analysis/compare/seed_groups.h"
#include "analysis/compare/sweep_choices.h"
#include "analysis/compare/sweep_settings.h"

namespace tw {

/// A comparison as the user has arranged it: which runs share a line, a colour and a chart, and which are filtered out.
struct Sweep {
    /// What is known of one member.
    struct Run {
        qsizetype group = 0;            ///< An index into SweepResult::groups.
        qsizetype line = 0;             ///< Runs with the same number are averaged, unless they diverged.
        QString part = {};              ///< One of `parts`. Empty unless the charts are split.
        std::optional<Point> best = {}; ///< By SweepResult::role. Nothing for a run that diverged.
        bool hasDiverged = false;
        bool passesFilter = true;
    };
    /// An entry of the legend.
    struct Key {
        QString label;
        int colour = 0;
    };
    /// How the values of one result are written, so that they line up and tell the two best groups apart.
    struct Notation {
        bool isShare = false;
        std::optional<int> decimals = {}; ///< Nothing for very small or very large values.
    };

    Comparison comparison; ///< Its members have their groups' colours.
    SweepChoices choices;
    SweepResult result;
    QStringList groupNames; ///< For each of the result's groups: `lr=1e-4 lora_rank=16`. No two are equal.
    QList<SweepSetting> settings;
    QList<Run> runs;   ///< In the order of the members.
    QString groupedBy; ///< The choice that is in effect. Empty for none, like the next.
    QString splitBy;
    QStringList parts;                 ///< The names of the charts into which each plot is split: `LoRA rank 16`.
    QList<Key> keys;                   ///< The colours of the runs that are drawn.
    QMap<QString, Notation> notations; ///< By role.

    /// Null if the runs do not differ in that setting.
    [[nodiscard]] const SweepSetting* setting(const QString& name) const;
    /// Those that are neither seeds nor implied, the most important first.
    [[nodiscard]] QList<const SweepSetting*> variedSettings() const;
    [[nodiscard]] bool isDrawn(qsizetype member) const {
        return runs[member].passesFilter && !comparison.members[member].isHidden;
    }
    /// False for a run that is left out of its group's means.
    [[nodiscard]] bool isAveraged(qsizetype member) const { return result.groups[runs[member].group].averages(member); }
    /// True if some line is the mean of several runs.
    [[nodiscard]] bool averagesSeeds() const;
    /// True if there are enough runs, settings and results to plot the one against the other.
    [[nodiscard]] bool relatesResults() const;
    [[nodiscard]] qsizetype passingCount() const;
    /// The member with the best value of all. Nothing if the results cannot be compared.
    [[nodiscard]] std::optional<qsizetype> bestRun() const;

    /// What tells the member's line from the others in its chart: `2e-4`.
    [[nodiscard]] QString lineLabel(qsizetype member) const;
    /// What tells the member from the others of its group: `seed 2`, or the name that the user gave it.
    [[nodiscard]] QString seedLabel(qsizetype member) const;
    /// `0.812` or `78.8%`
    [[nodiscard]] QString valueText(double value, const QString& role) const;
};

using SweepPtr = std::shared_ptr<const Sweep>;

[[nodiscard]] SweepPtr sweepOf(const Comparison& comparison, const SweepChoices& choices = {});

} // namespace tw

#pragma once

#include "analysis/compare/comparison.h"

// docs/reference/comparing.md states these rules for users.
namespace tw {

/// Over the runs of a group.
struct Spread {
    double mean = 0;
    double min = 0;
    double max = 0;
    qsizetype count = 0;
};

/// Runs that differ only by their seed.
struct SeedGroup {
    QVariantMap settings = {};      ///< Only those that differ between groups.
    QList<qsizetype> members = {};  ///< Indices into Comparison::members.
    QList<qsizetype> diverged = {}; ///< The members that are ruined. They are left out of `best`.
    /// The other members that ended well short of their steps. They are left out of `best`, unless they are all.
    QList<qsizetype> cutShort = {};
    QMap<QString, Spread> best = {}; ///< By role, of each run's best value.

    /// Whether the member counts in the group's figures.
    [[nodiscard]] bool averages(qsizetype member) const {
        return !diverged.contains(member) &&
               (!cutShort.contains(member) || cutShort.size() + diverged.size() == members.size());
    }
};

struct SweepResult {
    enum Outcome : quint8 {
        NothingToRank,
        NotComparable,
        StillRunning,
        OneSeed,
        SeedUnsound,
        RivalCutShort,
        TooClose,
        Won
    };

    QList<SeedGroup> groups;
    QStringList roles; ///< The results by which the groups can be ranked, the most telling first.
    QString role;      ///< By which the groups are ranked. Empty if they have no result in common.
    Outcome outcome = NothingToRank;
    std::optional<qsizetype> leader; ///< The group with the best mean.

    /// Nothing unless the seeds bear the leader out.
    [[nodiscard]] std::optional<qsizetype> winner() const { return outcome == Won ? leader : std::nullopt; }
};

[[nodiscard]] bool isSeed(const Difference& difference);
/// Ranks by `role` if that is one of the results, and else by the most telling one.
[[nodiscard]] SweepResult sweepResultOf(const Comparison& comparison, const QString& role = {});
/// Sentences that name the winner or say why there is none, and that count the diverged runs.
[[nodiscard]] QStringList describe(const SweepResult& result, const Comparison& comparison);

} // namespace tw

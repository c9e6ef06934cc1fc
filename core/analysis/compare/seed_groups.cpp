#include "analysis/compare/seed_groups.h"

#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

bool isSeedName(const QString& name) {
    static const QRegularExpression seed(uR"((^|[._])(seed|random_state)$)"_s);
    return seed.match(name).hasMatch();
}

/// True if the two runs have the same value for each seed, or for each other setting.
bool agreeOn(const Comparison& comparison, bool seeds, qsizetype one, qsizetype other) {
    return std::ranges::all_of(comparison.differences, [&](const Difference& difference) {
        return isSeed(difference) != seeds ||
               settingText(difference.values[one]) == settingText(difference.values[other]);
    });
}

QList<SeedGroup> groupBySeed(const Comparison& comparison) {
    const QList<SettingsKnown> known = settingsKnownOf(mapped(comparison.members, &Member::run));
    QList<SeedGroup> groups;
    for (qsizetype index = 0; index < comparison.members.size(); ++index) {
        // Unknown settings are not equal. Where only some are known, it takes another seed to show a repeat.
        const auto repeats = [&](const SeedGroup& group) {
            const qsizetype first = group.members.first();
            const SettingsKnown least = qMin(known[first], known[index]);
            return least != SettingsKnown::None && agreeOn(comparison, false, first, index) &&
                   comparison.members[first].run->trainer == comparison.members[index].run->trainer &&
                   (least == SettingsKnown::All || !agreeOn(comparison, true, first, index));
        };
        const auto found = std::ranges::find_if(groups, repeats);
        SeedGroup& group = found == groups.end() ? groups.emplaceBack() : *found;
        group.members += index;
        for (const Difference& difference : comparison.differences) {
            if (!isSeed(difference))
                group.settings[difference.name] = difference.values[group.members.first()];
        }
    }
    return groups;
}

void sortOutUnsound(SeedGroup& group, const Comparison& comparison) {
    constexpr double kLeastShareOfSteps = 0.9;
    qint64 longest = 0;
    for (const qsizetype index : std::as_const(group.members))
        longest = qMax(longest, comparison.members[index].run->step.value_or(0));
    for (const qsizetype index : std::as_const(group.members)) {
        const RunDetail& run = *comparison.members[index].run;
        const bool isShort = double(run.step.value_or(0)) < kLeastShareOfSteps * double(run.maxSteps.value_or(longest));
        if (ruinOf(run))
            group.diverged += index;
        else if (isShort && isOver(run.state()) && run.state() != State::Finished)
            group.cutShort += index;
    }
}

void addBestValues(SeedGroup& group, const Comparison& comparison) {
    for (const qsizetype index : std::as_const(group.members)) {
        const RunDetail& run = *comparison.members[index].run;
        if (!group.averages(index))
            continue;
        for (const QString& role : run.roles.keys()) {
            const std::optional<Point> best = comparedTag(run, role).isEmpty() ? std::nullopt : bestOf(run, role);
            if (!best)
                continue;
            const Spread before = group.best.value(role, {0, best->value, best->value, 0});
            group.best[role] = {(before.mean * double(before.count) + best->value) / double(before.count + 1),
                                qMin(before.min, best->value), qMax(before.max, best->value), before.count + 1};
        }
    }
}

/// The results that the groups have in common. Those of named evaluation sets follow the plain ones. A group that is
/// still running or was cut short may lack one, as long as two others have it.
QStringList rankingRolesOf(const QList<SeedGroup>& groups, const Comparison& comparison) {
    const QStringList plain = u"eval_reward reward eval_loss eval_accuracy eval_reward_accuracy loss"_s.split(u' ');
    QStringList roles = plain;
    for (const SeedGroup& group : groups)
        roles += group.best.keys();
    roles.removeDuplicates();
    const auto isIncomplete = [&](const SeedGroup& group) {
        return std::ranges::all_of(group.members, [&](qsizetype index) {
            return group.cutShort.contains(index) || group.diverged.contains(index) ||
                   !isOver(comparison.members[index].run->state());
        });
    };
    roles.removeIf([&](const QString& role) {
        const auto holders =
            std::ranges::count_if(groups, [&](const SeedGroup& each) { return each.best.contains(role); });
        return holders == 0 || !plain.contains(roleWithoutSet(role)) ||
               std::ranges::any_of(groups, [&](const SeedGroup& each) {
                   return !each.best.isEmpty() && !each.best.contains(role) && (holders < 2 || !isIncomplete(each));
               });
    });
    return roles;
}

/// Runs with the same seed count once. One whose seed is not known, or is negative, may have drawn its own.
qsizetype distinctSeedsOf(const SeedGroup& group, const Comparison& comparison) {
    QSet<QString> seeds;
    for (const qsizetype index : group.members) {
        QStringList values;
        for (const Argument& argument : comparison.members[index].run->arguments) {
            if (!argument.value.isNull() && argument.value.toDouble() >= 0 && isSeedName(argument.name))
                values += settingText(argument.value);
        }
        seeds += values.isEmpty() ? u"#%1"_s.arg(index) : values.join(u' ');
    }
    return seeds.size();
}

/// True if another group's run was cut short while it was ahead of one of the leader's seeds.
bool hasRivalEndedAhead(const SweepResult& result, const SeedGroup& leader, const Comparison& comparison) {
    const bool isLow = isLowerBetter(result.role);
    const auto wasAhead = [&](qsizetype rival) {
        const Series own = lineOfRole(*comparison.members[rival].run, result.role);
        const std::optional<Point> best = bestPoint(own, isLow);
        return best && std::ranges::any_of(leader.members, [&](qsizetype seed) {
                   const Series line = lineOfRole(*comparison.members[seed].run, result.role);
                   const std::optional<Point> byThen = bestPoint(line.part(0, line.upperBound(own.last().step)), isLow);
                   return byThen && (isLow ? best->value < byThen->value : best->value > byThen->value);
               });
    };
    return std::ranges::any_of(result.groups, [&](const SeedGroup& group) {
        return &group != &leader && std::ranges::any_of(group.cutShort, wasAhead);
    });
}

bool areResultsComparable(const Comparison& comparison) {
    const QString& type = comparison.members.first().run->taskType;
    return std::ranges::all_of(comparison.members, [&](const Member& each) { return each.run->taskType == type; }) &&
           std::ranges::none_of(comparison.differences, [](const Difference& difference) {
               return difference.name.contains("dataset"_L1) && !isSeed(difference);
           });
}

void rankGroups(SweepResult& result, const Comparison& comparison) {
    const double sign = isLowerBetter(result.role) ? 1 : -1; // Makes lower better.
    QList<qsizetype> ranked;
    for (qsizetype index = 0; index < result.groups.size(); ++index) {
        if (result.groups[index].best.contains(result.role))
            ranked += index;
    }
    const auto spreadOf = [&](qsizetype index) { return result.groups[index].best.value(result.role); };
    std::ranges::stable_sort(ranked, {}, [&](qsizetype index) { return sign * spreadOf(index).mean; });
    if (ranked.size() < 2)
        return;
    const qsizetype leader = ranked.takeFirst();
    const Spread lead = spreadOf(leader);
    const bool overlaps = std::ranges::any_of(ranked, [&](qsizetype index) {
        return sign > 0 ? spreadOf(index).min <= lead.max : spreadOf(index).max >= lead.min;
    });
    const bool areOver =
        std::ranges::all_of(comparison.members, [](const Member& each) { return isOver(each.run->state()); });
    const SeedGroup& leading = result.groups.at(leader);
    const bool isSound = leading.cutShort.isEmpty() && lead.count == leading.members.size();
    result.leader = leader;
    result.outcome = !areResultsComparable(comparison)                 ? SweepResult::NotComparable
                     : !areOver                                        ? SweepResult::StillRunning
                     : overlaps                                        ? SweepResult::TooClose
                     : !isSound                                        ? SweepResult::SeedUnsound
                     : hasRivalEndedAhead(result, leading, comparison) ? SweepResult::RivalCutShort
                     : distinctSeedsOf(leading, comparison) < 2        ? SweepResult::OneSeed
                                                                       : SweepResult::Won;
}

QString nameOfGroup(const SeedGroup& group, const Comparison& comparison) {
    constexpr qsizetype kMostSettings = 3;
    QStringList parts;
    for (const Difference& difference : comparison.differences) {
        const QString text = settingText(group.settings.value(difference.name));
        if (!text.isEmpty() && parts.size() < kMostSettings)
            parts += difference.name + u'=' + text;
    }
    return parts.isEmpty() || group.members.size() == 1 ? comparison.members[group.members.first()].name
                                                        : parts.join(u' ');
}

QString outcomeSentence(const SweepResult& result, const Comparison& comparison) {
    if (!result.leader)
        return {};
    const SeedGroup& group = result.groups[*result.leader];
    const QString name = nameOfGroup(group, comparison);
    const QString figure = result.role + u' ' + formatValue(group.best.value(result.role).mean, 4);
    switch (result.outcome) {
    case SweepResult::Won:
        return Tr::tr("%1 wins, with %2. Each of its seeds beats every other run.").arg(name, figure);
    case SweepResult::TooClose:
        return Tr::tr("Too close to call. %1 leads with %2, but its seeds overlap another group's.").arg(name, figure);
    case SweepResult::OneSeed:
        return Tr::tr("%1 leads with %2, but one seed cannot show that this is no chance.").arg(name, figure);
    case SweepResult::RivalCutShort:
        return Tr::tr("%1 leads with %2, but a run that ended early was ahead of it.").arg(name, figure);
    case SweepResult::SeedUnsound:
        return Tr::tr("%1 leads with %2, but not all of its seeds trained soundly.").arg(name, figure);
    case SweepResult::StillRunning:
        return Tr::tr("%1 leads so far, with %2. Some runs are not over.").arg(name, figure);
    case SweepResult::NotComparable:
    case SweepResult::NothingToRank:
        break;
    }
    return {};
}

} // namespace

bool isSeed(const Difference& difference) { return isSeedName(difference.name); }

SweepResult sweepResultOf(const Comparison& comparison, const QString& role) {
    SweepResult result;
    result.groups = groupBySeed(comparison);
    for (SeedGroup& group : result.groups) {
        sortOutUnsound(group, comparison);
        addBestValues(group, comparison);
    }
    result.roles = rankingRolesOf(result.groups, comparison);
    result.role = result.roles.contains(role) ? role : result.roles.value(0);
    rankGroups(result, comparison);
    return result;
}

QStringList describe(const SweepResult& result, const Comparison& comparison) {
    QStringList sentences{outcomeSentence(result, comparison)};
    qsizetype diverged = 0;
    for (const SeedGroup& group : result.groups)
        diverged += group.diverged.size();
    if (diverged > 0)
        sentences += Tr::tr("Runs that diverged, and are left out of the ranking: %1.").arg(diverged);
    sentences.removeAll(QString());
    return sentences;
}

} // namespace tw

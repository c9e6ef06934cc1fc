#include "analysis/compare/seed_groups.h"

#include "analysis/plots/layouts.h"
#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"

#include <QRegularExpression>

namespace tw {
namespace {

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

void addBestValues(SeedGroup& group, const Comparison& comparison) {
    for (const qsizetype index : std::as_const(group.members)) {
        const RunDetail& run = *comparison.members[index].run;
        if (ruinOf(run)) {
            group.diverged += index;
            continue;
        }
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

/// The results that every group with any result has. Those of named evaluation sets follow the plain ones.
QStringList rankingRolesOf(const QList<SeedGroup>& groups) {
    const QStringList plain = u"eval_reward reward eval_loss eval_accuracy eval_reward_accuracy loss"_s.split(u' ');
    const auto holder = std::ranges::find_if(groups, [](const SeedGroup& each) { return !each.best.isEmpty(); });
    if (holder == groups.end())
        return {};
    QStringList roles = plain + holder->best.keys();
    roles.removeDuplicates();
    roles.removeIf([&](const QString& role) {
        return !plain.contains(roleWithoutSet(role)) || std::ranges::any_of(groups, [&](const SeedGroup& each) {
            return !each.best.isEmpty() && !each.best.contains(role);
        });
    });
    return roles;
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
    result.leader = leader;
    result.outcome = !areResultsComparable(comparison)           ? SweepResult::NotComparable
                     : !areOver                                  ? SweepResult::StillRunning
                     : overlaps                                  ? SweepResult::TooClose
                     : !result.groups[leader].diverged.isEmpty() ? SweepResult::SeedDiverged
                     : lead.count < 2                            ? SweepResult::OneSeed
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
    case SweepResult::SeedDiverged:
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

bool isSeed(const Difference& difference) {
    static const QRegularExpression seed(uR"((^|[._])(seed|random_state)$)"_s);
    return seed.match(difference.name).hasMatch();
}

SweepResult sweepResultOf(const Comparison& comparison, const QString& role) {
    SweepResult result;
    result.groups = groupBySeed(comparison);
    for (SeedGroup& group : result.groups)
        addBestValues(group, comparison);
    result.roles = rankingRolesOf(result.groups);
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

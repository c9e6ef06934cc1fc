#include "analysis/compare/sweep.h"

#include "analysis/plots/layouts.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"

#include <cmath>

namespace tw {
namespace {

constexpr qsizetype kMostColoursByDefault = 8;
constexpr qsizetype kMostPartsByDefault = 3;

/// True if some group's runs have different seeds. Runs with the same seed are only started twice.
bool hasRepeatedSeeds(const Sweep& sweep) {
    return std::ranges::any_of(sweep.result.groups, [&](const SeedGroup& group) {
        return std::ranges::any_of(sweep.settings, [&](const SweepSetting& setting) {
            return setting.isSeed && setting.textOf(group.members.first()) != setting.textOf(group.members.last());
        });
    });
}

/// Chooses a grouping and a split in which no two lines of a chart have the same colour, if there is one.
void chooseDefaults(Sweep& sweep) {
    constexpr qsizetype kLeastRunsOfGrid = 6;
    const QList<const SweepSetting*> varied = sweep.variedSettings();
    const qsizetype groups = sweep.result.groups.size();
    const bool repeatsValues = !varied.isEmpty() && varied.first()->values.size() < groups &&
                               varied.first()->values.size() <= kMostColoursByDefault;
    if (!hasRepeatedSeeds(sweep) && (sweep.runs.size() < kLeastRunsOfGrid || !repeatsValues))
        return;
    sweep.groupedBy = kAllSettings;
    if (varied.size() == 1 && varied.first()->values.size() == groups)
        sweep.groupedBy = varied.first()->name;
    if (varied.size() < 2 || !repeatsValues || (varied.size() > 2 && groups <= kMostColoursByDefault))
        return;
    const auto valueCount = [](const SweepSetting* setting) { return setting->values.size(); };
    const SweepSetting* fewest = std::ranges::min(varied.sliced(1), {}, valueCount);
    const bool splitsByFirst = valueCount(fewest) > kMostPartsByDefault;
    const SweepSetting* split = splitsByFirst ? varied.first() : fewest;
    if (valueCount(split) <= kMostPartsByDefault) {
        sweep.splitBy = split->name;
        sweep.groupedBy = (splitsByFirst ? fewest : varied.first())->name;
    } else if (groups > 2 * kMostColoursByDefault) {
        sweep.groupedBy = varied.first()->name;
    }
}

void applyChoices(Sweep& sweep) {
    const auto fits = [&](const QString& name) { return name.isEmpty() || sweep.setting(name); };
    const std::optional<QString>& groupBy = sweep.choices.groupBy;
    const std::optional<QString>& splitBy = sweep.choices.splitBy;
    if (groupBy && (fits(*groupBy) || *groupBy == kAllSettings))
        sweep.groupedBy = *groupBy;
    else if (splitBy && fits(*splitBy) && *splitBy != sweep.splitBy && !sweep.splitBy.isEmpty())
        sweep.groupedBy = kAllSettings; // Only the default split kept lines of the same colour apart.
    if (splitBy && fits(*splitBy))
        sweep.splitBy = *splitBy;
}

bool passesSweepFilter(const Sweep& sweep, qsizetype member) {
    const SweepFilter& filter = sweep.choices.filter;
    const Sweep::Run& run = sweep.runs[member];
    if (filter.result && !filter.result->holds(run.hasDiverged ? qInf() : run.best ? run.best->value : qQNaN()))
        return false;
    return std::ranges::all_of(sweep.settings, [&](const SweepSetting& setting) {
        return !filter.values.contains(setting.name) || filter.values[setting.name].contains(setting.textOf(member));
    });
}

void addRuns(Sweep& sweep) {
    sweep.runs.resize(sweep.comparison.members.size());
    for (qsizetype number = 0; const SeedGroup& group : std::as_const(sweep.result.groups)) {
        for (const qsizetype member : group.members) {
            const RunDetail& detail = *sweep.comparison.members[member].run;
            Sweep::Run& run = sweep.runs[member] = {.group = number, .hasDiverged = group.diverged.contains(member)};
            if (!run.hasDiverged && !comparedTag(detail, sweep.result.role).isEmpty())
                run.best = bestOf(detail, sweep.result.role);
            run.passesFilter = passesSweepFilter(sweep, member);
        }
        ++number;
    }
}

/// Groups are named as runs are, but by their settings other than the seed.
QStringList namesOfGroups(const Sweep& sweep) {
    const QList<SeedGroup>& groups = sweep.result.groups;
    if (groups.size() == 1)
        return {Tr::tr("All seeds")};
    QList<Difference> differences;
    for (const Difference& difference : sweep.comparison.differences) {
        if (!isSeed(difference))
            differences += Difference{difference.name, mapped(groups, [&](const SeedGroup& group) {
                                          return difference.values[group.members.first()];
                                      })};
    }
    const QList<DetailPtr> named = mapped(groups, [&](const SeedGroup& group) -> DetailPtr {
        const RunDetail& first = *sweep.comparison.members[group.members.first()].run;
        auto run = std::make_shared<RunDetail>();
        run->name = first.name;
        run->alias = group.members.size() == 1 ? first.alias : QString();
        return run;
    });
    return mapped(namesOf(named, differences), [](const QString& name) { return withoutControls(name); });
}

void addLinesAndParts(Sweep& sweep) {
    const SweepSetting* grouping = sweep.setting(sweep.groupedBy);
    const SweepSetting* split = sweep.setting(sweep.splitBy);
    const bool keepsSeedsApart = sweep.groupedBy.isEmpty() || (grouping && grouping->isSeed);
    QMap<qsizetype, QString> parts;
    for (qsizetype member = 0; member < sweep.runs.size(); ++member) {
        Sweep::Run& run = sweep.runs[member];
        run.line = keepsSeedsApart ? member : run.group;
        if (!sweep.groupedBy.isEmpty())
            sweep.comparison.members[member].colour = int(grouping ? grouping->valueOf[member] : run.group);
        if (split)
            run.part = settingWords(split->name) + u' ' + split->textOf(member);
        if (split && sweep.isDrawn(member))
            parts[split->valueOf[member]] = run.part;
    }
    sweep.parts = parts.values();
}

void addKeys(Sweep& sweep) {
    const SweepSetting* grouping = sweep.setting(sweep.groupedBy);
    QMap<qsizetype, Sweep::Key> keys;
    for (qsizetype member = 0; member < sweep.runs.size(); ++member) {
        const int colour = sweep.comparison.members[member].colour;
        if (sweep.isDrawn(member))
            keys[sweep.groupedBy.isEmpty() ? member : colour] = {grouping ? grouping->textOf(member)
                                                                 : sweep.groupedBy.isEmpty()
                                                                     ? sweep.lineLabel(member)
                                                                     : sweep.groupNames[sweep.runs[member].group],
                                                                 colour};
    }
    sweep.keys = keys.values();
}

Sweep::Notation notationOf(const SweepResult& result, const QString& role) {
    Extent all;
    QList<double> means; // Negated where higher is better, so that the best comes first.
    for (const SeedGroup& group : result.groups) {
        if (const auto spread = group.best.find(role); spread != group.best.end()) {
            all.add(Extent{spread->min, spread->max});
            means += isLowerBetter(role) ? spread->mean : -spread->mean;
        }
    }
    std::ranges::sort(means);
    const bool isShare = roleWithoutSet(role).endsWith("accuracy"_L1) && all.min >= 0 && all.max <= 1;
    const double scale = isShare ? 100 : 1;
    const double size = scale * std::abs(means.value(0));
    if (size < 1e-3 || size >= 1e6)
        return {isShare};
    const int usual = std::max(0, (isShare || size < 1 ? 2 : 3) - int(std::floor(std::log10(size))));
    const double lead = means.size() > 1 ? scale * (means[1] - means[0]) : 0;
    return {isShare, usual + (role == result.role && lead > 0 && lead < std::pow(10.0, -usual) ? 1 : 0)};
}

} // namespace

const SweepSetting* Sweep::setting(const QString& name) const {
    const auto found = std::ranges::find(settings, name, &SweepSetting::name);
    return found == settings.end() ? nullptr : &*found;
}

QList<const SweepSetting*> Sweep::variedSettings() const {
    QList<const SweepSetting*> varied;
    for (const SweepSetting& each : settings) {
        if (!each.isSeed && !each.isImplied)
            varied += &each;
    }
    return varied;
}

bool Sweep::averagesSeeds() const {
    return std::ranges::any_of(result.groups, [this](const SeedGroup& group) {
        return group.members.size() > 1 && runs[group.members.first()].line == runs[group.members.last()].line;
    });
}

bool Sweep::relatesResults() const {
    constexpr qsizetype kLeastRuns = 4;
    return runs.size() >= kLeastRuns && !variedSettings().isEmpty() && !result.role.isEmpty();
}

qsizetype Sweep::passingCount() const { return std::ranges::count(runs, true, &Run::passesFilter); }

std::optional<qsizetype> Sweep::bestRun() const {
    const double sign = isLowerBetter(result.role) ? 1 : -1;
    const auto best = std::ranges::min_element(
        runs, {}, [sign](const Run& run) { return run.best ? sign * run.best->value : qInf(); });
    if (best == runs.end() || !best->best || result.outcome == SweepResult::NotComparable)
        return std::nullopt;
    return best - runs.begin();
}

QString Sweep::lineLabel(qsizetype member) const {
    const SweepSetting* grouping = setting(groupedBy);
    if (groupedBy.isEmpty() || (grouping && grouping->isSeed))
        return withoutControls(comparison.members[member].name);
    const bool isColourShared = std::ranges::any_of(result.groups, [&](const SeedGroup& group) {
        const qsizetype other = group.members.first();
        return runs[other].group != runs[member].group && runs[other].part == runs[member].part &&
               comparison.members[other].colour == comparison.members[member].colour;
    });
    return grouping && !isColourShared ? grouping->textOf(member) : groupNames[runs[member].group];
}

QString Sweep::seedLabel(qsizetype member) const {
    const Member& own = comparison.members[member];
    const QList<qsizetype>& others = result.groups[runs[member].group].members;
    const auto seed = std::ranges::find_if(settings, [&](const SweepSetting& each) {
        return each.isSeed && std::ranges::count(others, each.valueOf[member],
                                                 [&](qsizetype other) { return each.valueOf[other]; }) == 1;
    });
    return seed == settings.end() || !own.run->alias.isEmpty()
               ? withoutControls(own.name)
               : QString(settingWords(seed->name) + u' ' + seed->textOf(member));
}

QString Sweep::valueText(double value, const QString& role) const {
    constexpr double kLargestPlain = 1e6;
    const auto [isShare, decimals] = notations.value(role);
    const double shown = isShare ? 100 * value : value;
    const QString text = decimals && std::abs(shown) < kLargestPlain
                             ? QString::number(shown, 'f', *decimals).replace(u'-', u'−')
                             : formatValue(shown);
    return isShare && std::isfinite(value) ? QString(text + u'%') : text;
}

SweepPtr sweepOf(const Comparison& comparison, const SweepChoices& choices) {
    const auto sweep = std::make_shared<Sweep>();
    sweep->comparison = comparison;
    sweep->choices = choices;
    sweep->result = sweepResultOf(comparison, choices.role);
    sweep->settings = sweepSettingsOf(comparison);
    for (const SeedGroup& group : std::as_const(sweep->result.groups)) {
        for (const QString& role : group.best.keys()) {
            if (!sweep->notations.contains(role))
                sweep->notations[role] = notationOf(sweep->result, role);
        }
    }
    sweep->groupNames = namesOfGroups(*sweep);
    addRuns(*sweep);
    chooseDefaults(*sweep);
    applyChoices(*sweep);
    addLinesAndParts(*sweep);
    addKeys(*sweep);
    return sweep;
}

} // namespace tw

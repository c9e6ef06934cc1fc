#include "analysis/compare/sweep_headline.h"

#include "base/encoding.h"
#include "base/format.h"
#include "base/language.h"

#include <cmath>

namespace tw {
namespace {

/// `Learning rate 2e-4 with LoRA rank 64`, or the group's name if a few settings do not tell it apart.
QString wordsOfGroup(const Sweep& sweep, const SeedGroup& group) {
    constexpr qsizetype kMostSettings = 3;
    const QList<const SweepSetting*> varied = sweep.variedSettings();
    const qsizetype member = group.members.first();
    const bool isAmbiguous = std::ranges::any_of(sweep.result.groups, [&](const SeedGroup& other) {
        return &other != &group && std::ranges::all_of(varied, [&](const SweepSetting* setting) {
            return setting->valueOf[member] == setting->valueOf[other.members.first()];
        });
    });
    if (group.members.size() == 1 && sweep.groupedBy.isEmpty())
        return withoutControls(sweep.comparison.members[member].name);
    if (varied.isEmpty() || varied.size() > kMostSettings || isAmbiguous)
        return sweep.groupNames[sweep.runs[member].group];
    QStringList phrases;
    for (const SweepSetting* setting : varied)
        phrases += settingWords(setting->name, phrases.isEmpty()) + u' ' + setting->textOf(member);
    const QString first = phrases.takeFirst();
    return phrases.isEmpty() ? first : Tr::tr("%1 with %2", "settings").arg(first, listWords(phrases));
}

SweepHeadline outcomeHeadline(const Sweep& sweep) {
    const SweepResult& result = sweep.result;
    const QString comparing = Tr::tr("Comparing %1 runs").arg(sweep.runs.size());
    if (!areLoaded(sweep.comparison.members))
        return {comparing, Tr::tr("Reading…")};
    const SeedGroup& group = result.groups[result.leader.value_or(0)];
    const Spread best = group.best.value(result.role);
    const auto text = [&](double value) { return sweep.valueText(value, result.role); };
    const QString name = wordsOfGroup(sweep, group);
    const QString figure = resultWords(result.role, true) + u' ' + text(best.mean);
    switch (result.outcome) {
    case SweepResult::Won:
        return {Tr::tr("%1 wins.").arg(name),
                Tr::tr("%1. All %2 of its seeds beat every other run.").arg(figure, formatCount(best.count))};
    case SweepResult::TooClose:
        return {Tr::tr("Too close to call."),
                (best.count > 1 ? Tr::tr("%1 leads with %2 %3, but its seeds overlap another group's.")
                                : Tr::tr("%1 leads with %2 %3, but another run is as good."))
                    .arg(name, resultWords(result.role), text(best.mean))};
    case SweepResult::OneSeed:
        return {Tr::tr("%1 leads.").arg(name), Tr::tr("%1. One seed cannot rule out chance.").arg(figure)};
    case SweepResult::RivalCutShort:
        return {Tr::tr("No clear winner."), Tr::tr("%1 leads with %2 %3, but a run that ended early was ahead of it.")
                                                .arg(name, resultWords(result.role), text(best.mean))};
    case SweepResult::SeedUnsound:
        return {Tr::tr("No clear winner."), Tr::tr("%1 leads with %2 %3, but not all of its seeds trained soundly.")
                                                .arg(name, resultWords(result.role), text(best.mean))};
    case SweepResult::StillRunning:
        return {Tr::tr("%1 leads so far.").arg(name), Tr::tr("%1. Some runs are not over.").arg(figure)};
    case SweepResult::NotComparable:
        return {comparing, Tr::tr("They are not ranked, because their data or task types differ.")};
    case SweepResult::NothingToRank:
        break;
    }
    if (result.groups.size() == 1 && best.count > 1)
        return {comparing, Tr::tr("%1 on average, from %2 to %3.").arg(figure, text(best.min), text(best.max))};
    return {comparing, result.role.isEmpty() ? Tr::tr("They have no result in common to be ranked by.") : QString()};
}

QString scopeSentence(const Sweep& sweep) {
    constexpr qsizetype kMostNamed = 4;
    QList<const SweepSetting*> settings = sweep.variedSettings();
    if (const auto seed = std::ranges::find(sweep.settings, true, &SweepSetting::isSeed); seed != sweep.settings.end())
        settings += &*seed;
    const bool isGrid = !sweep.groupedBy.isEmpty() || sweep.relatesResults();
    QStringList phrases;
    for (const SweepSetting* setting : settings.mid(0, kMostNamed))
        phrases += isGrid ? settingCountWords(*setting) : settingWords(setting->name);
    if (settings.size() > kMostNamed)
        phrases += Tr::tr("%n more setting(s)", nullptr, int(settings.size() - kMostNamed));
    if (phrases.isEmpty())
        return {};
    return (isGrid ? Tr::tr("The runs cover %1.") : Tr::tr("The runs differ in %1.")).arg(listWords(phrases));
}

QString resultFilterWords(const Sweep& sweep, const Range& range) {
    const QString& role = sweep.result.role;
    if (range.low == qInf())
        return Tr::tr("diverged");
    const QString low = sweep.valueText(range.low, role);
    return resultWords(role) + u' ' +
           (std::isfinite(range.high) ? Tr::tr("%1 to %2").arg(low, sweep.valueText(range.high, role))
                                      : Tr::tr("from %1, or diverged").arg(low));
}

} // namespace

SweepHeadline headlineOf(const Sweep& sweep) {
    SweepHeadline headline = outcomeHeadline(sweep);
    headline.scope = scopeSentence(sweep);
    if (const auto count = int(std::ranges::count(sweep.runs, true, &Sweep::Run::hasDiverged)); count > 0)
        headline.divergence = sweep.averagesSeeds()
                                  ? Tr::tr("%n run(s) diverged, and are left out of the means.", nullptr, count)
                                  : Tr::tr("%n run(s) diverged, and are not ranked.", nullptr, count);
    qsizetype early = 0;
    for (const SeedGroup& group : sweep.result.groups)
        early += group.cutShort.size();
    if (early > 0)
        headline.divergence =
            QString(headline.divergence + u' ' + Tr::tr("%n run(s) ended early.", nullptr, int(early))).trimmed();
    return headline;
}

QString filterSentence(const Sweep& sweep) {
    const SweepFilter& filter = sweep.choices.filter;
    QStringList phrases;
    for (const SweepSetting& setting : sweep.settings) {
        if (const QStringList values = filter.values.value(setting.name); !values.isEmpty())
            phrases += settingWords(setting.name) + u' ' +
                       (values.size() == 1 ? values.first() : Tr::tr("%1 to %2").arg(values.first(), values.last()));
    }
    if (filter.result)
        phrases += resultFilterWords(sweep, *filter.result);
    return phrases.isEmpty() ? QString()
                             : Tr::tr("Showing %1 of %2 runs: %3")
                                   .arg(formatCount(sweep.passingCount()), formatCount(sweep.runs.size()),
                                        phrases.join(Tr::tr(", ", "in a list")));
}

} // namespace tw

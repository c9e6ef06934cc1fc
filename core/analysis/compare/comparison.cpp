#include "analysis/compare/comparison.h"

#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "base/language.h"

namespace tw {
namespace {

/// The distinct strings that `ask` gives for the members, without the empty one.
template <typename Ask>
QStringList answersOf(const Comparison& comparison, Ask ask) {
    QStringList answers;
    for (const Member& member : comparison.members)
        answers += ask(*member.run);
    answers.removeAll(QString());
    answers.removeDuplicates();
    return answers;
}

/// ORPO, SimPO and IPO average over a response's tokens, where the others add up.
QString logProbabilityKind(const RunDetail& run) {
    if (!run.roles.contains(u"logp_chosen"_s))
        return {};
    const QStringList kinds{run.taskType, settingText(run.argument(u"loss_type"_s)),
                            run.argument(u"pref_loss"_s).toString()};
    return kinds.contains("orpo"_L1) || kinds.contains("simpo"_L1) || kinds.contains("ipo"_L1) ? u"mean"_s : u"sum"_s;
}

QString listed(const QStringList& values) {
    constexpr qsizetype kMostListed = 4;
    return values.first(qMin(values.size(), kMostListed)).join(" | "_L1) +
           (values.size() > kMostListed ? u" | …"_s : QString());
}

} // namespace

Comparison compare(QList<Member> members) {
    QList<DetailPtr> runs;
    QSet<int> taken;
    for (Member& member : members) {
        runs += member.run;
        member.colour = taken.contains(member.colour) ? -1 : member.colour;
        taken += member.colour;
    }
    const QList<Difference> differences = differencesOf(runs);
    const QStringList names = namesOf(runs, differences);
    int free = 0;
    for (qsizetype index = 0; index < members.size(); ++index) {
        members[index].name = names[index];
        for (; members[index].colour < 0; ++free)
            members[index].colour = taken.contains(free) ? -1 : free;
    }
    return {members, differences};
}

QStringList unknownSettingsOf(const QList<Member>& members) {
    QList<DetailPtr> runs;
    for (const Member& member : members)
        runs += member.run;
    const QList<SettingsKnown> known = settingsKnownOf(runs);
    QMap<SettingsKnown, QStringList> names;
    for (qsizetype index = 0; index < members.size(); ++index) {
        if (runs[index]->isLoaded())
            names[known[index]] += withoutControls(members[index].name);
    }
    QStringList sentences;
    if (const QStringList unknown = names.value(SettingsKnown::None); !unknown.isEmpty())
        sentences += unknown.size() == members.size()
                         ? Tr::tr("The settings of these runs are not known, so they may differ in any of them.")
                         : Tr::tr("The settings of %1 are not known, so any of them may differ.").arg(listed(unknown));
    if (const QStringList partial = names.value(SettingsKnown::Some); !partial.isEmpty())
        sentences += Tr::tr("Only some settings of %1 are known, so others may differ too.").arg(listed(partial));
    return sentences;
}

QStringList warningsOf(const Comparison& comparison) {
    QStringList warnings;
    for (const Member& member : comparison.members) {
        for (const Problem& problem : member.run->problems)
            warnings += describe(problem);
    }
    if (comparison.members.size() > 1)
        warnings += unknownSettingsOf(comparison.members);
    if (const auto data = std::ranges::find_if(
            comparison.differences,
            [](const Difference& own) { return own.name == "dataset"_L1 || own.name == "dataset_dir"_L1; });
        data != comparison.differences.end()) {
        QStringList texts;
        for (const QVariant& value : data->values)
            texts += settingText(value);
        texts.removeAll(QString());
        texts.removeDuplicates();
        if (texts.size() > 1)
            warnings += Tr::tr("The runs trained on different data (%1), so their losses are not comparable.")
                            .arg(listed(texts));
    }
    const auto withRanks = std::ranges::count_if(
        comparison.members, [](const Member& member) { return effectiveBatch(*member.run).has_value(); });
    const QStringList batches = answersOf(comparison, [&](const RunDetail& run) {
        const auto batch = effectiveBatch(run, withRanks == 0);
        return batch ? QString::number(*batch) : QString();
    });
    if (batches.size() > 1)
        warnings +=
            (withRanks == comparison.members.size()
                 ? Tr::tr("The effective batch sizes differ (%1), so a step is not the same work. Try samples as X.")
                 : Tr::tr("The batch sizes differ (%1), so a step is not the same work."))
                .arg(listed(batches));
    if (answersOf(comparison, logProbabilityKind).size() > 1)
        warnings += Tr::tr(
            "Some runs log log-probabilities per token and others their sums, so those and the rewards are not comparable.");
    const QStringList types = answersOf(
        comparison, [](const RunDetail& run) { return run.taskType == "pt"_L1 ? u"SFT"_s : run.taskType.toUpper(); });
    if (types.size() > 1)
        warnings += Tr::tr("The task types differ (%1), so the losses mean different things.").arg(listed(types));
    return warnings;
}

bool areLoaded(const QList<Member>& members) {
    return std::ranges::all_of(members,
                               [](const Member& member) { return member.run->isLoaded() || member.run->outage; });
}

QString comparedTag(const RunDetail& run, const QString& role) {
    return setUsedForPlainRole(run.roles, role).isEmpty() ? run.roles.value(role) : QString();
}

Curve curveOf(const RunDetail& run, const Trace& trace) {
    return run.curves.value(trace.role.isEmpty() ? trace.tag : comparedTag(run, trace.role));
}

RunId previousRunOf(const RunId& id, const QMap<RunId, SummaryPtr>& runs) {
    // The summary of an ended run has no start time, so its end is used. Ended runs sort before live ones.
    const auto timeOf = [](const RunSummary& run) {
        return std::pair(run.task.has_value(), run.task ? run.task->startedMs : run.updatedMs.value_or(run.lastSignMs));
    };
    const SummaryPtr own = runs.value(id);
    RunId previous;
    std::optional<std::pair<bool, qint64>> best;
    for (const auto& [other, run] : runs.asKeyValueRange()) {
        if (!own || !run || run->runDir.isEmpty() || run->isDemo || (run->task && !run->task->isOwn) ||
            timeOf(*run) >= timeOf(*own))
            continue;
        if (const std::pair rank(run->taskType == own->taskType, timeOf(*run).second); rank > best) {
            best = rank;
            previous = other;
        }
    }
    return previous;
}

bool isLowerBetter(const QString& role) { return roleWithoutSet(role).endsWith("loss"_L1); }

std::optional<Point> bestOf(const RunDetail& run, const QString& role) {
    const QString plain = roleWithoutSet(role);
    const bool isLow = isLowerBetter(role);
    const bool isHigh = plain.endsWith("accuracy"_L1) || plain.endsWith("reward"_L1) ||
                        plain.endsWith("reward_margin"_L1) || plain.endsWith("score"_L1);
    return isLow || isHigh ? bestPoint(lineOfRole(run, role), isLow) : std::nullopt;
}

std::optional<qint64> lastCommonStep(const Comparison& comparison) {
    std::optional<qint64> common;
    for (const Member& member : comparison.members)
        common =
            common && member.run->lossStep ? qMin(common, member.run->lossStep) : qMax(common, member.run->lossStep);
    return common;
}

} // namespace tw

#include "commands.h"

#include "analysis/compare/plotted_runs.h"
#include "analysis/compare/score_sheet.h"
#include "analysis/compare/seed_groups.h"
#include "analysis/run_figures.h"
#include "analysis/verdicts.h"
#include "base/executor.h"
#include "base/lists.h"

#include <QThread>

#include <atomic>

namespace tw::cli {
namespace {

void writeGroups(JsonWriter& json, const SweepResult& result) {
    const auto indices = [](const QList<qsizetype>& members) {
        return mapped(members, [](qsizetype index) { return QVariant(qint64(index)); });
    };
    json.key(u"groups"_s).beginArray();
    for (const SeedGroup& group : result.groups) {
        json.beginObject().field("settings", group.settings).field("runs", indices(group.members));
        json.field("diverged", indices(group.diverged)).field("ended_early", indices(group.cutShort));
        json.key(u"best"_s).beginObject();
        for (const auto& [role, best] : group.best.asKeyValueRange())
            json.key(role)
                .beginObject()
                .field("mean", best.mean)
                .field("min", best.min)
                .field("max", best.max)
                .endObject();
        json.endObject().endObject();
    }
    const std::optional<qint64> winner = result.winner();
    json.endArray().textField("ranked_by", result.role).field("winner", winner);
}

void writeComparison(JsonWriter& json, const Comparison& comparison, const QStringList& warnings) {
    const auto pair = [](const std::optional<Point>& point) {
        return point ? QVariantList{point->step, point->value} : QVariant();
    };
    json.beginObject().key(u"runs"_s).beginArray();
    for (const Member& member : comparison.members) {
        const RunDetail& run = *member.run;
        json.beginObject()
            .textField("run_dir", run.address())
            .textField("host", run.hostName)
            .field("name", member.name)
            .field("state", stateName(run.state()))
            .field("verdict", verdictOf(run).name())
            .field("step", run.step);
        json.textField("resumed_from", run.resumedFrom).key(u"results"_s).beginObject();
        for (const QString& role : run.roles.keys())
            json.key(role)
                .beginObject()
                .field("last", pair(lineOfRole(run, role).last()))
                .field("best", pair(bestOf(run, role)))
                .endObject();
        json.endObject().endObject();
    }
    json.endArray().key(u"differences"_s).beginObject();
    for (const Difference& difference : comparison.differences)
        json.key(difference.name).value(difference.values);
    writeGroups(json.endObject(), sweepResultOf(comparison));
    json.field("last_common_step", lastCommonStep(comparison)).field("warnings", warnings).endObject();
}

/// A column a run, since a terminal is narrow.
void printComparison(const Comparison& comparison) {
    const ScoreSheet sheet = sheetOf(comparison);
    QList<QStringList> lines;
    for (qsizetype column = 0; column + 1 < sheet.columns.size(); ++column) {
        QStringList& line = lines.emplaceBack(QString(sheet.columns[column].title).replace(u'\n', u' '));
        for (qsizetype row = 0; row < sheet.rows.size(); ++row)
            line += sheet.text(row, column);
    }
    printTable(lines);
    if (const QStringList sentences = describe(sweepResultOf(comparison), comparison); !sentences.isEmpty())
        std::ranges::for_each(QStringList{QString()} + sentences, printLine);
}

} // namespace

ExitStatus compareRuns(Hosts& hosts, const Options& options) {
    std::map<HostPtr, HostState> states;
    Problems problems;
    std::vector<std::pair<HostPtr, RunContext>> contexts;
    for (const QString& typed : options.targets) {
        const auto named = hosts.connect(typed);
        if (named && !states.contains(named->host))
            states[named->host] = lookAt(named->host);
        const NamedRuns found = named ? lookUpRuns(named->host, named->target, states[named->host])
                                      : NamedRuns{.problems = {named.problem()}};
        problems += found.problems;
        for (const RunContext& context : found.runs) {
            if (std::ranges::count(contexts, std::pair(named->host, context)) == 0)
                contexts.emplace_back(named->host, context);
        }
    }
    if (contexts.empty()) {
        printWarnings(problems);
        return WrongCall;
    }
    std::vector<Member> members(contexts.size());
    std::atomic<size_t> next = 0;
    const auto readRemaining = [&] {
        for (size_t index = next++; index < contexts.size(); index = next++) {
            auto& [host, context] = contexts[index];
            context.stallSeconds = options.stallSeconds;
            members[index] = {RunId{host->name(), context.record.location.path()}, RunReader(host).load(context)};
        }
        return true;
    };
    std::vector<std::future<bool>> otherReaders(std::min<size_t>(contexts.size(), QThread::idealThreadCount()) - 1);
    std::ranges::generate(otherReaders, [&] { return executor().submit(readRemaining); });
    readRemaining();
    std::ranges::for_each(otherReaders, &std::future<bool>::wait);

    const Comparison comparison = compare({members.begin(), members.end()});
    QStringList warnings = mapped(problems, [](const Problem& problem) { return describe(problem); });
    warnings += warningsOf(comparison);
    if (options.json) {
        printJson([&](JsonWriter& json) { writeComparison(json, comparison, warnings); });
        return Done;
    }
    if (!options.htmlFile.isEmpty()) {
        std::ranges::for_each(warnings, printError);
        return saveHtml(PlottedRuns(comparison), options.htmlFile);
    }
    if (options.csv)
        write(sheetOf(comparison).csv());
    else
        printComparison(comparison);
    std::ranges::for_each(warnings, printError);
    return Done;
}

} // namespace tw::cli

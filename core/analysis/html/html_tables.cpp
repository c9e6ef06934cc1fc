#include "analysis/html/html_tables.h"

#include "analysis/compare/results_table.h"
#include "analysis/html/html_charts.h"
#include "analysis/key_arguments.h"
#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/secrets.h"
#include "base/shell.h"

#include <array>

namespace tw {
namespace {

Html htmlTableOf(const Html& headings, const Html& rows) {
    // The keyboard can scroll a wide table.
    return Html::element(
        "div", {{"class", u"wide"_s}, {"tabindex", u"0"_s}},
        Html::element("table", {Html::element("thead", Html::element("tr", headings)), Html::element("tbody", rows)}));
}

Html resultsOfRun(const RunDetail& run, const QList<Plot>& plots) {
    const auto cellsOf = [](const std::optional<Point>& point) -> Html {
        return {Html::element("td", point ? formatValue(point->value, 4) : QString()),
                Html::element("td", {{"class", u"muted"_s}}, point ? formatCount(point->step) : QString())};
    };
    Html rows;
    for (const Plot& plot : plots) {
        for (const Trace& trace : plot.traces) {
            if (const Series line = run.curves.value(trace.tag).line; !line.isEmpty() && !plot.hasOwnX())
                rows += Html::element("tr", {Html::element("th", plot.ownId.isEmpty() ? trace.tag : trace.label),
                                             cellsOf(line.last()), cellsOf(bestOf(run, trace.role))});
        }
    }
    Html headings;
    for (const QString& title :
         {Tr::tr("Metric"), Tr::tr("Latest"), Tr::tr("At step"), Tr::tr("Best"), Tr::tr("At step")})
        headings += Html::element("th", title);
    return rows.isEmpty() ? rows : htmlTableOf(headings, rows);
}

Html resultsRowOf(const ResultsTable::Row& row, const QList<qsizetype>& columns, const QString& classes,
                  const Html& key) {
    const std::array styles{QString(), u"muted"_s, u"accent"_s, u"warning"_s, u"danger"_s};
    Html cells;
    for (const qsizetype column : columns) {
        const ResultsTable::Cell& cell = row.cells[column];
        const bool isFirst = column == columns.first();
        const QString note = isFirst && row.isWinner ? u"★ "_s + Tr::tr("Winner") : cell.note;
        cells +=
            Html::element(isFirst ? "th" : "td", {{"class", styles[cell.style]}, {"title", cell.toolTip}},
                          {isFirst ? key : Html(), cell.text,
                           htmlPart("small", isFirst && row.isWinner ? u"accent"_s : styles[cell.noteStyle], note)});
    }
    return Html::element("tr", {{"class", classes}}, cells);
}

Html resultsOfSweep(const Sweep& sweep) {
    ResultsTable table = resultsTableOf(sweep, sheetOf(sweep.comparison));
    if (!table.resultKey.isEmpty())
        table.sort(table.indexOf(table.resultKey), !isLowerBetter(sweep.result.role));
    QList<qsizetype> columns;
    Html headings;
    for (qsizetype index = 0; const ResultsTable::Column& column : std::as_const(table.columns)) {
        if (column.isUsual || sweep.setting(column.key)) {
            columns += index;
            headings += Html::element("th", column.title);
        }
        ++index;
    }
    Html rows;
    for (const ResultsTable::Group& group : std::as_const(table.rows)) {
        rows += resultsRowOf(group, columns, group.isWinner ? u"winner"_s : QString(),
                             swatchOf(sweep.comparison.members[group.members.first()].colour));
        for (const ResultsTable::Row& seed : group.seeds)
            rows += resultsRowOf(seed, columns, u"seed"_s, {});
    }
    return htmlTableOf(headings, rows);
}

} // namespace

Html htmlResultsOf(const PlottedRuns& runs, const QList<Plot>& plots) {
    return runs.single() ? resultsOfRun(*runs.single(), plots) : resultsOfSweep(*runs.sweep());
}

Html htmlFactsOf(const QList<std::pair<QString, QString>>& facts, const QString& classes) {
    Html items;
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty())
            items += Html::element("div", {Html::element("dt", name), Html::element("dd", value)});
    }
    return htmlPart("dl", classes, items);
}

Html htmlSettingsOf(const PlottedRuns& runs) {
    const RunDetail& first = *runs.members().first().run;
    QList<KeyArgument> shared = keyArgumentsOf(first);
    for (const Member& member : runs.members())
        shared.removeIf([own = keyArgumentsOf(*member.run)](const KeyArgument& key) { return !own.contains(key); });
    QList<std::pair<QString, QString>> facts;
    for (const KeyArgument& key : std::as_const(shared))
        facts.append({key.label, key.value});
    if (!runs.single())
        return htmlFactsOf(facts, u"settings"_s);
    for (Argument argument : first.arguments) {
        argument.value = maskSecrets(argument.name, argument.value);
        if (argument.origin == Argument::CommandLine &&
            std::ranges::count(shared, argument.name, &KeyArgument::source) == 0)
            facts.append({argument.name, argument.valueText()});
    }
    return {htmlFactsOf(facts, u"settings"_s), htmlPart("pre", {}, shellJoin(maskSecrets(first.startedWith.command)))};
}

} // namespace tw

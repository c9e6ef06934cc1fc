#include "analysis/html/html_report.h"

#include "analysis/compare/sweep_headline.h"
#include "analysis/formulas/own_plots.h"
#include "analysis/html/html_charts.h"
#include "analysis/html/html_tables.h"
#include "analysis/plots/layouts.h"
#include "analysis/verdicts.h"
#include "base/embedded.h"
#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/secrets.h"

namespace tw {
namespace {

Html htmlSectionOf(const QString& title, const Html& contents) {
    return contents.isEmpty() ? contents : Html::element("section", {Html::element("h2", title), contents});
}

QString toneOfVerdict(Verdict::Kind kind) {
    if (kind == Verdict::Ruined || kind == Verdict::Failed)
        return u"danger"_s;
    if (kind == Verdict::Stalled || kind == Verdict::AtRisk)
        return u"warning"_s;
    return kind == Verdict::Healthy || kind == Verdict::Finished ? u"good"_s : u"muted"_s;
}

Html headerOfRun(const RunDetail& run) {
    const Verdict verdict = verdictOf(run);
    const auto valueText = [](const std::optional<double>& value) {
        return value ? formatValue(*value, 4) : QString();
    };
    QStringList about = QStringList{run.project, run.trainer, run.taskType.toUpper(), run.model} + run.tags;
    about.removeIf([](const QString& text) { return text.isEmpty() || text == kGenericTrainer; });
    const QString total = run.maxSteps ? QString(" / "_L1 + formatCount(*run.maxSteps)) : QString();
    Html problems;
    for (const Problem& problem : run.problems)
        problems += htmlPart("p", u"warning"_s, describe(problem));
    return {Html::element("h1", run.shownName()),
            htmlPart("p", u"muted"_s, about.join(u" · "_s)),
            htmlPart("p", u"note"_s, run.note),
            htmlPart("p", u"verdict"_s,
                     {htmlPart("b", toneOfVerdict(verdict.kind), verdict.word()),
                      verdict.reason.isEmpty() ? QString() : QString(u" · "_s + verdict.reason)}),
            htmlPart("p", u"muted"_s, verdict.detail),
            problems,
            htmlFactsOf({{Tr::tr("Step"), run.step ? QString(formatCount(*run.step) + total) : QString()},
                         {Tr::tr("Loss"), valueText(run.loss)},
                         {Tr::tr("Reward"), valueText(run.reward)},
                         {Tr::tr("Eval loss"), valueText(run.evalLoss)},
                         {Tr::tr("Speed"), run.secondsPerStep ? formatSpeed(*run.secondsPerStep) : QString()}},
                        u"figures"_s)};
}

Html headerOfSweep(const Sweep& sweep) {
    const SweepHeadline headline = headlineOf(sweep);
    Html header{Html::element("h1", headline.title), htmlPart("p", u"verdict"_s, headline.evidence),
                htmlPart("p", u"muted"_s, headline.scope), htmlPart("p", u"accent"_s, filterSentence(sweep))};
    for (const QString& warning : QStringList{headline.divergence} + warningsOf(sweep.comparison))
        header += htmlPart("p", u"warning"_s, warning);
    return header;
}

/// `runName` is empty unless runs are compared, and then the advice is left out.
Html findingArticleOf(const Finding& finding, const QString& runName) {
    const QStringList& excerpt = finding.cause.excerpt;
    const Html evidence = finding.cause.text.isEmpty()
                              ? htmlPart("p", {}, evidenceOf(finding))
                              : htmlPart("pre", {}, excerpt.isEmpty() ? finding.cause.text : excerpt.join(u'\n'));
    const QString tone = finding.level == Finding::Error     ? u"danger"_s
                         : finding.level == Finding::Warning ? u"warning"_s
                                                             : u"accent"_s;
    return htmlPart("article", tone,
                    {Html::element("h3", {headlineOf(finding), htmlPart("small", u"muted"_s, runName)}), evidence,
                     htmlPart("p", {}, ownFrameOf(finding)), htmlPart("p", {}, falloutOf(finding)),
                     htmlPart("p", u"muted"_s, runName.isEmpty() ? adviceOf(finding) : QString())});
}

Html findingArticlesOf(const PlottedRuns& runs) {
    Html articles;
    for (const Finding::Level level : {Finding::Error, Finding::Warning, Finding::Info}) {
        for (const Member& member : runs.members()) {
            for (const Finding& finding : member.run->findings) {
                if (finding.level == level && !finding.isDismissed && !member.isHidden)
                    articles += findingArticleOf(finding, runs.single() ? QString() : member.name);
            }
        }
    }
    return articles;
}

QByteArray htmlDocumentOf(const PlottedRuns& runs, const QList<Plot>& plots) {
    const DetailPtr& run = runs.single();
    const Html findings = htmlSectionOf(Tr::tr("Findings"), findingArticlesOf(runs));
    const QString stamp =
        Tr::tr("As of %1. Made by Trainwatch %2, with secrets masked.")
            .arg(QDateTime::currentDateTime().toString(u"yyyy-MM-dd HH:mm t"), QCoreApplication::applicationVersion());
    return Html::document(run ? run->shownName() : headlineOf(*runs.sweep()).title, embeddedFile(u":/report.css"_s),
                          {Html::element("header", {htmlPart("p", u"stamp muted"_s, stamp),
                                                    run ? headerOfRun(*run) : headerOfSweep(*runs.sweep())}),
                           run ? findings : Html(), htmlSectionOf(Tr::tr("Charts"), htmlChartsOf(runs, plots)),
                           htmlSectionOf(Tr::tr("Results"), htmlResultsOf(runs, plots)), run ? Html() : findings,
                           htmlSectionOf(run ? Tr::tr("Key settings") : Tr::tr("Key settings that all runs share"),
                                         htmlSettingsOf(runs))});
}

} // namespace

QByteArray htmlReportOf(const PlottedRuns& runs, const OwnCharts& charts, const QStringList& pins) {
    const OwnPlots own = computeOwnPlots(runs, charts);
    QList<Plot> plots;
    for (const QString& tag : pins) {
        if (runs.hasTag(tag))
            plots += plotOfTag(tag);
    }
    plots += own.plots;
    for (const Plot& plot : runs.plots()) {
        if (!plots.contains(plot))
            plots += plot;
    }
    // A secret that is first recognised near the end may stand without its name further up.
    const int revision = secretsRevision();
    QByteArray document = htmlDocumentOf(own.runs, plots);
    if (secretsRevision() != revision)
        document = htmlDocumentOf(own.runs, plots);
    return document;
}

} // namespace tw

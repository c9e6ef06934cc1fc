#include "analysis/formulas/formula_tokens.h"
#include "analysis/html/html_report.h"
#include "analysis/html/svg_chart.h"
#include "analysis/plots/layouts.h"
#include "base/paths.h"
#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/secrets.h"

#include <QXmlStreamReader>

namespace tw::test {
namespace {

/// An exported file is also well-formed XML, so its structure can be read without a browser.
struct ParsedPage {
    explicit ParsedPage(const QByteArray& html) {
        QXmlStreamReader reader(html);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::Characters)
                text += reader.text();
            if (!reader.isStartElement())
                continue;
            structure += reader.name().toString();
            for (const QXmlStreamAttribute& attribute : reader.attributes())
                structure += '@' + attribute.name().toString();
        }
        error = reader.errorString();
    }

    QStringList structure; ///< The names of the elements and their attributes.
    QString text;
    QString error;
};

/// A run that has `text` in every place that comes from outside.
DetailPtr runThatSaysEverywhere(const QString& text, double rate) {
    auto run = std::make_shared<RunDetail>();
    run->name = run->alias = run->note = run->model = run->project = text;
    run->tags = run->startedWith.command = {text};
    run->arguments = {{"model", text}, {"learning_rate", rate}, {"x" + text, text, Argument::CommandLine}};
    SeriesWriter line;
    line.append(1, rate, kNoTime);
    run->curves[text].line = line.series();
    run->plots = {plotOfTag(text)};
    Finding& failure = run->findings.emplaceBack();
    failure.cause.text = text;
    failure.cause.excerpt = {text, text};
    return run;
}

QByteArray pageThatSaysEverywhere(const QString& text, bool isComparison) {
    const DetailPtr run = runThatSaysEverywhere(text, 1);
    const Member other{localId("b"), runThatSaysEverywhere(text, 2)};
    return htmlReportOf(isComparison ? PlottedRuns(compare({{localId("a"), run}, other})) : PlottedRuns(run),
                        {{"1", text, {writtenName(text) + " * 2"}, {}, OwnChart::Project, text}});
}

class HtmlExportTest : public QObject {
    Q_OBJECT
private slots:
    void outsideTextNeverChangesTheStructure() {
        const std::vector<QString> parts{"</script>", "</svg>", "</title>", "<img src=x>", "<!--", "]]>",
                                         "\"",        "'",      "&amp;",    "&",           "%1",   "\x1b[0m",
                                         "\r",        "损",     "😀",        QChar(0)};
        const std::array plain{ParsedPage(pageThatSaysEverywhere("a", false)),
                               ParsedPage(pageThatSaysEverywhere("a", true))};
        QVERIFY(rc::check([&] {
            QString text = "a";
            for (const QString& part :
                 *rc::gen::resize(5, rc::gen::container<std::vector<QString>>(rc::gen::elementOf(parts))))
                text += part;
            const bool isComparison = *rc::gen::arbitrary<bool>();
            const ParsedPage page(pageThatSaysEverywhere(text, isComparison));
            RC_ASSERT(page.error.toStdString() == "");
            RC_ASSERT(page.structure == plain[isComparison ? 1 : 0].structure);
            RC_ASSERT(page.text.contains(text.replace(QRegularExpression("[\\x00-\\x1f]"), " ")));
        }));
    }

    void secretsAreMaskedEverywhere() {
        for (const bool isComparison : {false, true}) {
            const QString secret = newSecret();
            const QByteArray page = pageThatSaysEverywhere("hub_token=" + secret, isComparison);
            QVERIFY(page.contains("hub_token=***") && !page.contains(secret.right(12).toUtf8()));
        }
        auto run = std::make_shared<RunDetail>();
        run->name = newSecret(); // It is recognised only further down, by the flag before it.
        run->startedWith.command = {"train", "--api_key", run->name};
        QVERIFY(!htmlReportOf(PlottedRuns(DetailPtr(run)), {}).contains(run->name.toUtf8()));
    }

    void aLongLineIsSmallAndKeepsItsSpike() {
        SeriesWriter writer;
        for (qint64 step = 0; step < 100'000; ++step)
            writer.append(step, step == 54'321 ? 10.0 : double(step % 2), kNoTime);
        const QList<SvgLine> lines{{"loss", 0, {writer.series()}}};
        const QString svg = svgChartOf("loss", lines, valueExtentOf(lines)).markup();
        QVERIFY(svg.size() < 8000);
        int rises = 0; // By most of the chart's height.
        for (const auto& match : QRegularExpression(" \\d+,-(\\d+)").globalMatch(svg))
            rises += match.captured(1).toInt() > 250 ? 1 : 0;
        QCOMPARE(rises, 1);
    }

    void theCommandsWriteASweepAndARun() {
        const Sandbox sandbox;
        for (int number = 0; number < 6; ++number) {
            const QString folder = u"sweep/r%1/"_s.arg(number);
            sandbox.write(folder + "args.json",
                          uR"({"swift_version": "4", "learning_rate": %1, "seed": %2})"_s.arg(1 + number / 3)
                              .arg(number % 3)
                              .toUtf8());
            sandbox.write(folder + "runs/" + baseName(kEventFile),
                          lossRecords(1, 20, float(number + 1)) +
                              lossRecords(21, 30, number == 5 ? NAN : float(number + 1), 1750000020));
        }
        const QString path = sandbox.path("page.html");
        QCOMPARE(runCommandLine({"compare", sandbox.path("sweep"), "--html", path}).status, 0);
        QCOMPARE(readFile(path).count("class=\"band "), 2);
        QVERIFY(ParsedPage(readFile(path)).text.contains("2, seed 2 diverged"));
        QVERIFY(readFile(path).contains("default-src 'none'"));

        QCOMPARE(runCommandLine({"report", sandbox.path("sweep/r5"), "--html", path, "--lang", "zh"}).status, 0);
        const ParsedPage page(readFile(path));
        QCOMPARE(page.error, "");
        QVERIFY(page.text.contains("图表") && page.text.contains("NaN"));
        QCOMPARE(runCommandLine({"report", sandbox.path("sweep/r5"), "--html", sandbox.path("sweep/r5/a.html")}).status,
                 2);
        QVERIFY(!QFile::exists(sandbox.path("sweep/r5/a.html")));
        QCOMPARE(runCommandLine({"report", sandbox.path("sweep/r5"), "--html", sandbox.path("none/a.html")}).status, 1);
    }
};

REGISTER_TEST(HtmlExportTest);

} // namespace
} // namespace tw::test

#include "html_export_test.moc"

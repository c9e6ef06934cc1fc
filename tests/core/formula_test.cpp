#include "analysis/formulas/formula_names.h"
#include "analysis/formulas/formula_tokens.h"
#include "analysis/formulas/own_plots.h"
#include "analysis/plots/layouts.h"
#include "analysis/plots/xy_points.h"
#include "support/registry.h"

#include <QLocale>

namespace tw::test {
namespace {

using StepValues = QList<std::pair<qint64, double>>;

Member memberWithTags(const QMap<QString, StepValues>& tags, const QString& name = "run") {
    auto run = std::make_shared<RunDetail>();
    run->name = name;
    for (const auto& [tag, points] : tags.asKeyValueRange()) {
        SeriesWriter writer;
        for (const auto& [step, value] : points)
            writer.append(step, value, kNoTime);
        run->curves[tag].line = writer.series();
    }
    run->roles = rolesOf(run->curves);
    return {{}, run, name};
}

Member preferenceRun() {
    return memberWithTags({{"train/loss", {{1, 4}, {2, 3}, {3, 2}, {4, 1}}},
                           {"eval/loss", {{2, 0}, {4, 2}}},
                           {"train/rewards/chosen", {{1, 5}}},
                           {"train/rewards/rejected", {{1, 2}}},
                           {"train/logps/chosen", {{1, -9}}},
                           {"a/kl2", {{1, qQNaN()}, {2, 1}}},
                           {"b/kl2", {{7, 1}}},
                           {"lm loss-avg", {{1, 1}, {1, 2}}},
                           {"奖励", {{1, 7}}},
                           {"exp", {{1, 0}}},
                           {"step", {{1, 50}}}});
}

QString stepsText(const Series& line) {
    QStringList texts;
    line.forEach([&](const Point& point) { texts += u"%1:%2"_s.arg(point.step).arg(point.value); });
    return texts.join(u' ');
}

OwnLine computedLine(OwnCurves& curves, const Member& member, const QString& formula, const QString& x = {}) {
    return curves.update({member}, {{"1", {}, {formula}, x}}).value_or(OwnLines()).at({member, formula, x});
}

rc::Gen<QString> awkwardFormulaText() {
    const std::vector<QString> parts{"a", "step", "exp", "latest", "1", "e",  ".", "/", "-",  " ",  "\"", "“",
                                     "”", "(",    ")",   ",",      "*", "损", "😀", "=", "\n", "v0", "^",  "+"};
    return rc::gen::map(
        rc::gen::resize(8, rc::gen::container<std::vector<QString>>(rc::gen::elementOf(parts))),
        [](const std::vector<QString>& chosen) { return QStringList(chosen.begin(), chosen.end()).join(""); });
}

class FormulaTest : public QObject {
    Q_OBJECT
private slots:
    void computes_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("exp(eval_loss)") << "2:1 4:7.38906";
        QTest::newRow("chosen - rejected") << "1:3";
        QTest::newRow("loss - eval_loss") << "2:3 4:-1";
        QTest::newRow("loss - latest(eval_loss)") << "2:3 3:2 4:-1";
        QTest::newRow("latest(eval_loss) * 1") << "2:0 3:0 4:2";
        QTest::newRow("loss / eval_loss") << "2:inf 4:0.5";
        QTest::newRow("eval_loss / eval_loss") << "2:nan 4:1";
        QTest::newRow("\"a/kl2\" ^ 0") << "1:nan 2:1";
        QTest::newRow("min(1, sqrt(-eval_loss))") << "2:0 4:nan";
        QTest::newRow("loss + \"b/kl2\"") << "";
        QTest::newRow("\"lm loss-avg\" * 1.5e1") << "1:15 1:30";
        QTest::newRow("max（奖励，“logps/chosen”）") << "1:7";
        QTest::newRow("exp (exp) + \"step\" + step") << "1:52";
        QTest::newRow("-step ** 2") << "1:-1 2:-4 3:-9 4:-16";
    }
    void computes() {
        QFETCH(QString, expected);
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        QLocale::setDefault(QLocale::German);
        OwnCurves curves;
        const OwnLine line = computedLine(curves, preferenceRun(), QTest::currentDataTag());
        QVERIFY(!line.error);
        QCOMPARE(stepsText(line.curve.line), expected);
    }

    void namesTheFault_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("position");
        const auto row = [](const char* formula, FormulaError::Kind kind, int position) {
            QTest::newRow(formula) << int(kind) << position;
        };
        row("loss = 3", FormulaError::Unexpected, 5);
        row("loss * * 2", FormulaError::Unexpected, 7);
        row("loss loss", FormulaError::Unexpected, 5);
        row("latest(loss) 25", FormulaError::Unexpected, 13);
        row("loss) + 1", FormulaError::Unexpected, 4);
        row("2 exp(loss)", FormulaError::Unexpected, 2);
        row("2 + 1e999", FormulaError::Unexpected, 4);
        row("loss +", FormulaError::EndsEarly, 6);
        row("1 + exp(loss", FormulaError::OpenBracket, 7);
        row("1 + \"train/loss", FormulaError::OpenQuote, 4);
        row("1 + rnd()", FormulaError::UnknownFunction, 4);
        row("1 + exp(loss, 2) + 1", FormulaError::ArgumentCount, 4);
        row("1 + min()", FormulaError::ArgumentCount, 4);
        row("loss * 0,5", FormulaError::StrayComma, 8);
        row("latest(loss + 1)", FormulaError::LatestNeedsName, 0);
        row("2 * train/loss-1", FormulaError::NeedsQuotes, 4);
        row("1 + kl2", FormulaError::Ambiguous, 4);
        row("奖励 + _pi", FormulaError::NoSuchTag, 5);
        row(QByteArray(501, 'a').constData(), FormulaError::TooLong, 500);
    }
    void namesTheFault() {
        QFETCH(int, kind);
        QFETCH(int, position);
        const FormulaTags found = tagsOfFormula(Formula(QTest::currentDataTag()), *preferenceRun().run);
        const FormulaError error = found.error.value_or(FormulaError{.position = -1});
        QCOMPARE(error.position, position);
        QCOMPARE(int(error.kind), kind);
    }

    void anyTagCanBeWrittenAndAnyTextIsSafeToType() {
        QVERIFY(rc::check([] {
            const QString text = *awkwardFormulaText();
            const Member member = memberWithTags({{text, {{1, 21}}}});
            OwnCurves curves;
            RC_ASSERT(stepsText(computedLine(curves, member, "2 * " + writtenName(text)).curve.line) == "1:42");
            const FormulaError error = Formula(text).error().value_or(FormulaError());
            RC_ASSERT(error.position >= 0 && error.position + error.length <= text.size());
            const NameCompletion completion =
                completeName(text, *rc::gen::inRange<qsizetype>(0, text.size() + 1), {text});
            RC_ASSERT(completion.position >= 0 && completion.position + completion.length <= text.size());
        }));
    }

    void completesTheNameAtTheCursor() {
        const auto completed = [](QString formula) {
            const qsizetype cursor = formula.indexOf(u'|');
            const NameCompletion found =
                completeName(formula.remove(cursor, 1), cursor, {"train/loss", "lm loss", "loss"});
            return formula.replace(found.position, found.length, writtenName(found.names.value(0, "none")));
        };
        QCOMPARE(completed("exp(lo|) + 1"), "exp(loss) + 1");
        QCOMPARE(completed("2 * train/l|"), "2 * \"train/loss\"");
        QCOMPARE(completed("loss/tra|"), "loss/\"train/loss\"");
        QCOMPARE(completed("exp(\"lm l|)"), "exp(\"lm loss\")");
    }

    void followingARunGivesWhatAFreshStartGives() {
        QVERIFY(rc::check([] {
            std::array<SeriesWriter, 3> writers;
            OwnCurves following;
            for (int round = 0; round < 20; ++round) {
                SeriesWriter& writer = writers[*rc::gen::inRange<size_t>(0, 3)];
                if (*rc::gen::inRange(0, 6) == 0) // A restart.
                    writer.series().takeFrom(writer.series().size() / 2);
                for (int count = *rc::gen::inRange(0, 4); count > 0; --count)
                    writer.append(writer.series().lastStep().value_or(0) + *rc::gen::inRange(0, 3), double(round),
                                  kNoTime);
                auto run = std::make_shared<RunDetail>();
                run->curves = {
                    {"a", {writers[0].series()}}, {"b", {writers[1].series()}}, {"c", {writers[2].series()}}};
                OwnCurves fresh;
                const OwnLine followed =
                    computedLine(following, {{}, run}, "a * 100 + b + latest(c) / 100", "c + step");
                const OwnLine whole = computedLine(fresh, {{}, run}, "a * 100 + b + latest(c) / 100", "c + step");
                RC_ASSERT(stepsText(followed.curve.line) == stepsText(whole.curve.line));
                RC_ASSERT(stepsText(followed.across) == stepsText(whole.across));
            }
        }));
    }

    void aLongRunCostsOnlyWhatIsNewAndKeepsItsSpike() {
        SeriesWriter writer;
        const auto grownTo = [&](qint64 last) {
            for (qint64 step = writer.series().size(); step < last; ++step)
                writer.append(step, step == 12'345 ? 99.0 : double(step % 7), kNoTime);
            auto run = std::make_shared<RunDetail>();
            run->curves["a"].line = writer.series();
            return QList<Member>{{{}, run}};
        };
        const OwnCharts charts{{"1", {}, {"a * 2"}, "-a"}};
        OwnCurves curves;
        QVERIFY(!curves.update(grownTo(50'000), charts, 1000));
        QVERIFY(curves.update(grownTo(50'000), charts));
        const OwnLines lines = curves.update(grownTo(50'010), charts, 60).value_or(OwnLines());
        QCOMPARE(lines.size(), 1);
        const OwnLine& line = lines.begin()->second;
        QCOMPARE(line.curve.line.size(), 50'010);
        const XyPoints reduced = xyPointsOf(line.across, line.curve.line, 0, 50'010, 500);
        QVERIFY(reduced.points.size() < 600 && reduced.points.contains(QPointF(-99, 198)) && !reduced.isMonotonic());
    }

    void aComparisonSaysWhichRunsLackTheTag() {
        const PlottedRuns runs(compare({preferenceRun(), memberWithTags({{"train/loss", {{1, 1}}}}, "other")}));
        const OwnPlots own = computeOwnPlots(
            runs, {{"1", "Mine", {"loss * 2", "eval_loss"}}, {"2", {}, {"loss"}, {}, OwnChart::TaskType, "grpo"}});
        QCOMPARE(own.plots.size(), 2);
        QCOMPARE(own.plots[0].displayTitle(), "Mine · loss * 2");
        QCOMPARE(stepsText(curveOf(*own.runs.members()[1].run, own.plots[0].traces[0]).line), "1:2");
        QCOMPARE(own.plots[0].note, "");
        QVERIFY(own.plots[1].note.startsWith("Missing for 1 of 2 runs") && own.plots[1].note.contains("“eval_loss”"));
    }
};

REGISTER_TEST(FormulaTest);

} // namespace
} // namespace tw::test

#include "formula_test.moc"

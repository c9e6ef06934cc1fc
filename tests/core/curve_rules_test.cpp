#include "analysis/curve_rules.h"
#include "base/literals.h"
#include "support/registry.h"

#include <QTest>
#include <rapidcheck.h>

#include <random>

namespace tw::test {
namespace {

using Shape = std::function<double(qint64)>;

/// Curves that are given by formulas, under the names of their roles.
struct Sketch {
    QString taskType = "sft";
    bool mayOverflow = false;
    Curves curves = {};
    qint64 pointsAStep = 1;

    Sketch& with(
        const QString& role, const Shape& shape, qint64 steps = 200,
        const Shape& seconds = [](qint64 step) { return double(step); }) {
        SeriesWriter writer;
        for (qint64 step = 1; step <= steps; ++step)
            writer.append((step + pointsAStep - 1) / pointsAStep, shape(step),
                          1750000000'000 + qint64(1000 * seconds(step)));
        curves[role].line = writer.series();
        return *this;
    }

    [[nodiscard]] QString judged(CurveRules& rules) const {
        QMap<QString, QString> roles;
        for (const QString& tag : curves.keys())
            roles[tag] = tag;
        QStringList words;
        for (const Finding& finding : rules.judge({curves, roles, taskType, true, mayOverflow, true}))
            words +=
                u"%1 %2 at %3"_s.arg(u"info warning error"_s.section(' ', finding.level, finding.level), finding.kind())
                    .arg(finding.step.value_or(0)) +
                (finding.key() == "spike:0:0" ? u" x%1"_s.arg(finding.count) : QString());
        return words.join(", ");
    }
    [[nodiscard]] QString judged() const {
        CurveRules rules;
        return judged(rules);
    }
};

double falling(qint64 step) { return 1 + 2 / std::sqrt(double(step)) + 0.02 * std::sin(double(step)); }
Shape steady(double value) {
    return [value](qint64) { return value; };
}
Shape broken(qint64 first, qint64 last, double value) {
    return [=](qint64 step) { return step >= first && step <= last ? value : falling(step); };
}

class CurveRulesTest : public QObject {
    Q_OBJECT
private slots:
    void reportsNonFiniteValues() {
        QCOMPARE(Sketch().with("loss", falling).judged(), "");
        QCOMPARE(Sketch().with("loss", broken(198, 200, qQNaN())).judged(), "error non_finite at 198");
        QCOMPARE(Sketch().with("loss", broken(50, 50, qInf())).judged(), "warning non_finite at 50");
        QCOMPARE(Sketch().with("loss", broken(150, 200, 0)).with("grad_norm", broken(150, 200, qQNaN())).judged(),
                 "error non_finite at 150");
        QCOMPARE(Sketch().with("loss", falling).with("grad_norm", broken(197, 200, qQNaN())).judged(),
                 "error non_finite at 197");
    }

    void warnsOfAPolicyThatGoesWrong() {
        const auto judged = [](const QString& role, const Shape& shape, const Shape& reward = steady(0.5)) {
            return Sketch{.taskType = "grpo"}.with("reward", reward).with(role, shape).judged();
        };
        const auto moving = [](double first, double last) -> Shape {
            return [=](qint64 step) { return std::lerp(first, last, qMin(1.0, double(step) / 170)); };
        };
        QCOMPARE(judged("entropy", moving(0.6, 0.02)), "warning entropy_collapse at 181");
        QCOMPARE(judged("entropy", moving(0.9, 0.08)), "");
        QCOMPARE(judged("entropy", moving(0.1, 0.03)), "");
        QCOMPARE(judged("entropy", moving(1.4, -0.5)), "");
        QCOMPARE(Sketch().with("entropy", moving(0.6, 0.02)).judged(), "");

        const auto leaping = [](qint64 from) { return [from](qint64 step) { return step < from ? 0.02 : 5.0; }; };
        QCOMPARE(judged("kl", leaping(150)), "warning kl_explosion at 191");
        QCOMPARE(judged("kl", leaping(198)), "");
        QCOMPARE(judged("kl", moving(0, 12)), "");
        QCOMPARE(judged("kl", [](qint64 step) { return 1e-5 * double(step * step); }), "");

        QCOMPARE(judged("truncated_share", moving(0.02, 0.7), moving(0, 1)), "warning length_limit at 181");
        QCOMPARE(judged("truncated_share", steady(0.9)), "warning length_limit at 181");
        QCOMPARE(judged("truncated_share", steady(0.9), moving(0, 1)), "");
        QCOMPARE(judged("truncated_share", moving(0.02, 0.4)), "");

        QCOMPARE(judged("kl", steady(0.01), moving(0.8, 0.02)), "warning reward_collapse at 181");
        QCOMPARE(judged("kl", steady(0.01), moving(0.8, 0.6)), "");
    }

    void fp16OverflowsAreNotErrors() {
        QCOMPARE(Sketch{.mayOverflow = true}.with("loss", falling, 12).with("grad_norm", steady(qInf()), 12).judged(),
                 "");
        QCOMPARE(Sketch{.mayOverflow = true}.with("loss", falling).with("grad_norm", broken(90, 90, qQNaN())).judged(),
                 "");
        QCOMPARE(
            Sketch{.mayOverflow = true}.with("loss", falling).with("grad_norm", broken(170, 200, qQNaN())).judged(),
            "error non_finite at 170");
    }

    void theMicroBatchesOfOneStepCountOnce() {
        const Sketch accumulating{.pointsAStep = 8};
        QCOMPARE(Sketch(accumulating).with("loss", falling, 800).judged(), "");
        QCOMPARE(Sketch(accumulating).with("loss", broken(793, 800, qQNaN()), 800).judged(),
                 "warning non_finite at 100");
        QCOMPARE(Sketch(accumulating).with("loss", broken(777, 800, qQNaN()), 800).judged(), "error non_finite at 98");
        QCOMPARE(Sketch(accumulating).with("loss", broken(797, 800, 0), 800).judged(), "");
        QCOMPARE(Sketch(accumulating).with("loss", broken(793, 800, 40), 800).judged(), "");
        QCOMPARE(Sketch{.pointsAStep = 1000}.with("loss", broken(601, 800, qQNaN()), 800).judged(),
                 "error non_finite at 1");
    }

    void repeatedStepsAreTimedWhole() {
        const auto slowing = [](qint64 point) { return double(point + 2 * qMax<qint64>(0, point - 640)); };
        QCOMPARE(Sketch{.pointsAStep = 8}.with("loss", falling, 800, slowing).judged(), "warning slowdown at 81");
    }

    void theBatchesOfAnEvaluationAreAveraged() {
        const auto improving = [](qint64 point) { return 3 - double(point) / 200 + double((point - 1) % 8); };
        QCOMPARE(Sketch{.pointsAStep = 8}.with("loss", falling).with("eval_loss", improving).judged(), "");
    }

    void everyNamedSetIsJudged() {
        const auto rising = [](qint64 step) { return 1 + std::abs(double(step) - 100) / 100; };
        const Sketch sketch = Sketch().with("loss", falling).with("eval_loss/chat", falling);
        QCOMPARE(Sketch(sketch).with("eval_loss/maths", rising).judged(), "warning overfitting at 100");
        QCOMPARE(Sketch(sketch).with("eval_loss/maths", broken(50, 50, qQNaN())).judged(), "warning non_finite at 50");
    }

    void reportsALossThatStaysZero() {
        QCOMPARE(Sketch().with("loss", broken(198, 200, 0)).with("grad_norm", broken(198, 200, 0)).judged(),
                 "error zero_loss at 198");
        QCOMPARE(Sketch()
                     .with("loss", [](qint64 step) { return step > 197    ? 0
                                                            : step == 197 ? 0.02
                                                                          : 0.001; })
                     .with("grad_norm", falling)
                     .judged()
                     .section(',', 0, 0),
                 "info zero_loss at 198");
        QCOMPARE(Sketch().with("loss", steady(0)).judged(), "error zero_loss at 1");
        QCOMPARE(Sketch().with("loss", broken(199, 200, 0)).judged(), "");
        QCOMPARE(Sketch{"grpo"}.with("loss", steady(0)).with("grad_norm", falling).judged(), "");
        QCOMPARE(Sketch{"dpo"}
                     .with("loss", [](qint64 step) { return step > 20 ? 0 : std::exp(-0.5 * double(step)); })
                     .judged(),
                 "info zero_loss at 21");
    }

    void reportsSpikesAndDivergence() {
        QCOMPARE(Sketch()
                     .with("loss", [](qint64 step) { return step == 60    ? 4
                                                            : step == 150 ? 9
                                                                          : falling(step); })
                     .judged(),
                 "info spike at 150 x2");
        QCOMPARE(Sketch().with("loss", broken(700'001, 700'001, 5), 1'000'000).judged(), "info spike at 700001 x1");
        QCOMPARE(Sketch().with("loss", broken(195, 200, 4)).judged(), "warning spike at 195");
        QCOMPARE(Sketch().with("loss", broken(170, 200, 4)).judged(), "error divergence at 170");
        QVERIFY(Sketch()
                    .with(
                        "loss", [](qint64 step) { return falling(step) + double(qMax<qint64>(0, step - 500)) / 1000; },
                        2000)
                    .judged()
                    .startsWith("warning divergence"));
    }

    void noiseIsNoAlarm() {
        QVERIFY(rc::check([](unsigned seed) {
            std::mt19937 chance(seed);
            std::lognormal_distribution<double> noise(0, *rc::gen::inRange(1, 9) / 10.0);
            const QString found =
                Sketch()
                    .with(
                        "loss", [&](qint64 step) { return falling(step) * noise(chance); }, *rc::gen::inRange(10, 3000))
                    .judged();
            RC_ASSERT(!found.contains("error"));
            RC_ASSERT(!found.contains("divergence"));
        }));
    }

    void overfitting() {
        const auto valley = [](qint64 step) { return 1 + 0.05 * double(qAbs(step - 10)); };
        QCOMPARE(Sketch().with("loss", falling, 13).with("eval_loss", valley, 13).judged(),
                 "warning overfitting at 10");
        QCOMPARE(Sketch().with("loss", falling, 12).with("eval_loss", valley, 12).judged(), "");
        QCOMPARE(Sketch().with("loss", valley, 13).with("eval_loss", valley, 13).judged(), "");
        const auto afterNan = [&](qint64 step) { return step == 1 ? qQNaN() : valley(step); };
        QVERIFY(
            Sketch().with("loss", falling, 13).with("eval_loss", afterNan, 13).judged().contains("overfitting at 10"));
    }

    void overfittingOutlastsAFlatEvaluation() {
        QCOMPARE(Sketch()
                     .with("loss", falling, 8)
                     .with(
                         "eval_loss", [](qint64 step) { return step == 3   ? 0.9
                                                               : step == 8 ? 1.99
                                                                           : 2; }, 8)
                     .judged(),
                 "warning overfitting at 3");
    }

    void reportsAMissingLearningSignal() {
        QCOMPARE(Sketch{"grpo"}.with("zero_spread_share", steady(1)).judged(), "warning no_signal at 191");
        QCOMPARE(Sketch{"dpo"}.with("loss", steady(0.6931)).judged(), "warning no_signal at 181");
        QCOMPARE(Sketch().with("loss", falling).with("grad_norm", steady(0)).judged(), "");
    }

    void reportsSlowStepsAndWaitingForData() {
        QCOMPARE(
            Sketch()
                .with("loss", falling, 200, [](qint64 step) { return double(step + 4 * qMax<qint64>(0, step - 170)); })
                .judged(),
            "warning slowdown at 181");
        QCOMPARE(Sketch()
                     .with("loss", falling, 200, [](qint64 step) { return double(step + (step > 190 ? 900 : 0)); })
                     .judged(),
                 "");
        QCOMPARE(Sketch().with("data_time", steady(2)).with("model_time", steady(3)).judged(),
                 "warning data_bound at 0");
    }

    void keysOfDismissedFindingsStayAsTheyWereStored() {
        const auto keyOf = [](const Shape& loss) {
            const Sketch sketch = Sketch().with("loss", loss);
            return CurveRules().judge({sketch.curves, {{"loss", "loss"}}, "sft"}).value(0).key();
        };
        QCOMPARE(keyOf(broken(190, 200, qQNaN())), "non_finite:2:190");
        QCOMPARE(keyOf(broken(190, 200, 0)), "zero_loss:2:190");
        QCOMPARE(keyOf(broken(197, 200, 9)), "spike:1:197");
        QCOMPARE(keyOf(broken(100, 101, 9)), "spike:0:0");
        QCOMPARE(keyOf(broken(150, 200, 9)), "divergence:2:0");
    }

    void everyRuleRegistersItself() {
        QCOMPARE(CurveRules::guardedKinds(true), (QStringList{"non_finite", "zero_loss"}));
        QCOMPARE(CurveRules::guardedKinds(false),
                 (QStringList{"non_finite", "zero_loss", "divergence", "overfitting", "no_signal"}));
    }

    void followingEqualsAFreshLook() {
        QVERIFY(rc::check([] {
            SeriesWriter writer;
            CurveRules following;
            Sketch sketch;
            for (int round = 0; round < 8; ++round) {
                Series& line = writer.series();
                if (*rc::gen::inRange(0, 4) == 0)
                    (void)line.takeFrom(*rc::gen::inRange<qint64>(0, line.size() + 1));
                const double outlier = *rc::gen::element(0.0, 9.0, qQNaN(), -1.0, -1.0);
                const qint64 first = line.size() + 1;
                for (qint64 step = first, end = first + *rc::gen::element(1, 5, 40, 900); step < end; ++step)
                    writer.append(step, outlier < 0 ? falling(step) : outlier, kNoTime);
                sketch.curves["loss"].line = writer.series();
                RC_ASSERT(sketch.judged(following).toStdString() == sketch.judged().toStdString());
            }
        }));
    }
};

REGISTER_TEST(CurveRulesTest);

} // namespace
} // namespace tw::test

#include "curve_rules_test.moc"

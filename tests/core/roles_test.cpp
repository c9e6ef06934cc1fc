#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "support/registry.h"

namespace tw::test {
namespace {

/// A curve of one point for each of the tags, which are separated by commas.
Curves curvesNamed(const QString& tags) {
    SeriesWriter writer;
    writer.append({1, 1});
    Curves curves;
    for (const QString& tag : tags.split(", "))
        curves[tag].line = writer.series();
    return curves;
}

QString overviewAsText(const QString& taskType, const QString& tags) {
    const Curves curves = curvesNamed(tags);
    QStringList charts;
    for (const Plot& plot : overviewOf(taskType, curves, rolesOf(curves))) {
        QStringList lines;
        for (const Trace& trace : plot.traces)
            lines += trace.tag;
        charts += lines.join(" + ");
    }
    return charts.join(", ");
}

class RolesTest : public QObject {
    Q_OBJECT
private slots:
    void aTagGetsTheRoleThatItsWordsMean_data() {
        QTest::addColumn<QString>("tags");
        QTest::addColumn<QString>("role");
        QTest::addColumn<QString>("tag");
        const auto takes = [](const char* role, const char* tag, const QString& others = {}) {
            QTest::addRow("%s is %s beside %s", tag, role, qPrintable(others))
                << QString(others.isEmpty() ? tag : others + ", " + tag) << QString(role) << QString(tag);
        };
        for (const char* tag : {"Loss/train", "train.loss", "Training Loss", "trainLoss", "loss/total", "avg_loss",
                                "train/gpt_loss", "reduced_train_loss", "loss/total_loss", "train/train_loss"})
            takes("loss", tag);
        for (const char* tag : {"Loss/val", "valid/loss", "Validation loss", "dev_loss", "train/val_loss", "Loss/test",
                                "eval/eval_loss", "lm loss validation", "validation/epoch_loss"})
            takes("eval_loss", tag);
        for (const char* tag : {"lr-AdamW", "lr-Adam/pg1", "LearningRate", "optim/lr", "charts/learning_rate", "lr_0"})
            takes("learning_rate", tag);
        takes("loss", "train_loss_step", "train_loss_epoch");
        takes("loss", "loss", "train_loss");
        takes("eval_loss", "valid_loss", "Loss/test");
        takes("grad_norm", "train/GradNorm");
        takes("eval_accuracy", "val/acc1", "val/acc5");
        takes("eval_perplexity", "val_ppl");
        takes("reward", "mean_reward");
        takes("eval_reward/aime", "val-core/aime/acc/mean@8", "val-core/aime/acc/best@8/mean");

        const auto lacks = [](const char* role, const char* tags) {
            QTest::addRow("no %s among %s", role, tags) << QString(tags) << QString(role) << QString();
        };
        lacks("loss", "actor/pg_loss, loss_scale, Loss/val, train/box_loss, eval/train_loss");
        lacks("loss", "train/train_loss, train/train_runtime");
        lacks("learning_rate", "lr-AdamW-momentum, min_lr");
        lacks("grad_norm", "grad_norm/layer3");
        lacks("reward", "train/mean_reward, train/margin");
    }
    void aTagGetsTheRoleThatItsWordsMean() {
        QFETCH(QString, tags);
        QFETCH(QString, role);
        QTEST(rolesOf(curvesNamed(tags)).value(role), "tag");
    }

    void trainingAndEvaluationShareAChart() {
        const QString tags = "train/loss, eval/loss, train/entropy, eval/entropy, train/num_tokens, eval/num_tokens, "
                             "train/grad_norm, train/learning_rate";
        for (const char* taskType : {"sft", ""}) {
            QCOMPARE(overviewAsText(taskType, tags),
                     "train/loss + eval/loss, train/grad_norm, train/learning_rate, train/entropy + eval/entropy");
        }
        QCOMPARE(overviewAsText("", "Loss/train, F1/val, F1/train, eval/iou, train/iou, width"),
                 "Loss/train, F1/train + F1/val, train/iou + eval/iou, width");
    }

    void reinforcementLearningHasItsOwnOverview() {
        QCOMPARE(overviewAsText("grpo", "critic/score/mean, val-core/math/reward/mean@1, actor/kl_loss, actor/entropy, "
                                        "response_length/mean, response_length/clip_ratio, actor/pg_clipfrac, "
                                        "actor/grad_norm, timing_s/step, timing_s/gen, actor/lr, actor/pg_loss"),
                 "critic/score/mean + val-core/math/reward/mean@1, actor/kl_loss, actor/entropy, response_length/mean, "
                 "response_length/clip_ratio, actor/pg_clipfrac, actor/grad_norm, timing_s/step + timing_s/gen, "
                 "actor/lr, actor/pg_loss");
    }

    void tokensASecondFollowFromTheCountSinceAResume() {
        SeriesWriter counts;
        for (const auto& [step, count] : {std::pair(10, 9000.0), std::pair(20, 1000.0), std::pair(30, 2000.0)})
            counts.append({step, count});
        RunDetail run;
        run.curves["train/num_tokens"].line = counts.series();
        run.roles = rolesOf(run.curves);
        QVERIFY(!tokensPerSecond(run));
        run.secondsPerStep = 0.5;
        QCOMPARE(tokensPerSecond(run), 200.0);
    }
};

REGISTER_TEST(RolesTest);

} // namespace
} // namespace tw::test

#include "roles_test.moc"

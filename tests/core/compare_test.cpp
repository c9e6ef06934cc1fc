#include "analysis/compare/exports.h"
#include "analysis/compare/plotted_runs.h"
#include "analysis/compare/score_sheet.h"
#include "analysis/compare/seed_groups.h"
#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "base/documents.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>

namespace tw::test {
namespace {

/// A run that has only these settings.
Member withSettings(const QByteArray& json, const QString& name = "v0", const QString& trainer = "ms-swift") {
    RunDetail run;
    run.name = name;
    run.trainer = trainer;
    run.arguments = mergeArguments({}, parseJsonObject(view(json)).valueOr({}));
    return {localId(name), std::make_shared<const RunDetail>(run), {}, -1};
}

QString namesIn(const Comparison& comparison) {
    QStringList names;
    for (const Member& member : comparison.members)
        names += member.name;
    return names.join('|');
}

class CompareTest : public QObject {
    Q_OBJECT
private slots:
    void seedsDecideTheWinner_data() {
        QTest::addColumn<QList<double>>("lowRate"); // Each seed's eval loss. NaN is a run that diverged.
        QTest::addColumn<QList<double>>("highRate");
        QTest::addColumn<QString>("start");
        QTest::newRow("clear") << QList{1.0, 1.5} << QList{0.5, 0.75} << "learning_rate=2 wins, with eval_loss 0.625.";
        QTest::newRow("overlap") << QList{0.75, 1.5} << QList{0.5, 0.75} << "Too close to call.";
        QTest::newRow("one seed") << QList{1.0} << QList{0.5} << "lr=2 leads with eval_loss 0.5, but one seed";
        QTest::newRow("a rival diverged") << QList{1.0, qQNaN()} << QList{0.5, 0.75} << "learning_rate=2 wins";
        QTest::newRow("the leader diverged") << QList{1.0, 1.5} << QList{0.5, 0.75, qQNaN()}
                                             << "learning_rate=2 leads with eval_loss 0.625, but not all";
    }
    void seedsDecideTheWinner() {
        QFETCH(QList<double>, lowRate);
        QFETCH(QList<double>, highRate);
        QFETCH(QString, start);
        QList<Member> members;
        for (const auto& [rate, losses] : {std::pair(1, lowRate), std::pair(2, highRate)}) {
            for (int seed = 0; const double loss : losses) {
                Member member = withSettings(u"{\"learning_rate\": %1, \"seed\": %2}"_s.arg(rate).arg(seed++).toUtf8());
                RunDetail run = *member.run;
                SeriesWriter line;
                line.append(10, std::isnan(loss) ? 0.1 : loss, kNoTime);
                run.curves["eval/loss"].line = line.series();
                run.roles["eval_loss"] = "eval/loss";
                if (std::isnan(loss))
                    run.findings += Finding{.provenFrom = 20};
                member.run = std::make_shared<const RunDetail>(run);
                members += member;
            }
        }
        const Comparison comparison = compare(members);
        const SweepResult result = sweepResultOf(comparison);
        QCOMPARE(result.groups.size(), 2);
        QCOMPARE(result.winner(), start.contains("wins") ? std::optional<qsizetype>(1) : std::nullopt);
        const QString sentence = describe(result, comparison).value(0);
        QVERIFY2(sentence.startsWith(start), qPrintable(sentence));
    }

    void runsWithUnknownSettingsAreNoRepeats() {
        QCOMPARE(sweepResultOf(compare({withSettings("{}", "a"), withSettings("{}", "b")})).groups.size(), 2);
    }

    void irrelevantSettingsAreNotDifferences() {
        const Comparison comparison = compare(
            {withSettings(
                 "{\"learning_rate\": \"1e-4\", \"model\": \"/a/Qwen-7B\", \"output_dir\": \"/a/v0\", \"master_port\": 1, \"note\": \"at 20260101-120000\", \"epochs\": 3, \"ds\": {\"stage\": 2, \"nvme_dir\": \"/x\"}}"),
             withSettings(
                 "{\"learning_rate\": 0.0001, \"model\": \"/b/Qwen-7B/\", \"output_dir\": \"/a/v1\", \"master_port\": 2, \"note\": \"at 20260102-130000\", \"epochs\": 3.0, \"ds\": {\"stage\": 3, \"nvme_dir\": \"/y\"}}")});
        QCOMPARE(comparison.differences.size(), 1);
        QCOMPARE(namesIn(comparison), "ds.stage=2|ds.stage=3");
    }

    void relevantSettingsAreDifferences_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("other");
        QTest::newRow("data folders") << "dataset"
                                      << "/d/gsm8k/sft.jsonl#500"
                                      << "/d/math/sft.jsonl#500";
        QTest::newRow("dated data") << "dataset"
                                    << "sft_20261201_1200.jsonl"
                                    << "sft_20261202_1200.jsonl";
        QTest::newRow("hubs") << "dataset"
                              << "one/alpaca"
                              << "other/alpaca";
        QTest::newRow("merged models") << "model"
                                       << "/o/v0-20260101-120000/checkpoint-5-merged"
                                       << "/o/v0-20260102-120000/checkpoint-5-merged";
        QTest::newRow("where the data lies") << "dataset_dir"
                                             << "/a/one"
                                             << "/a/other";
    }
    void relevantSettingsAreDifferences() {
        QFETCH(QString, name);
        QFETCH(QString, one);
        QFETCH(QString, other);
        const auto with = [&](const QString& value) {
            return withSettings(u"{\"%1\": \"%2\"}"_s.arg(name, value).toUtf8());
        };
        QCOMPARE(compare({with(one), with(other)}).differences.size(), 1);
    }

    void namesUseAsFewSettingsAsTellRunsApart() {
        QCOMPARE(namesIn(compare({withSettings("{\"learning_rate\": 1e-4, \"seed\": 1, \"a\": 1}"),
                                  withSettings("{\"learning_rate\": 5e-5, \"seed\": 2, \"a\": 2}")})),
                 "lr=1e-4|lr=5e-5");
        QCOMPARE(namesIn(compare({withSettings("{\"learning_rate\": 0.1, \"seed\": 1}"),
                                  withSettings("{\"learning_rate\": 0.1, \"seed\": 2}"),
                                  withSettings("{\"learning_rate\": 0.2, \"seed\": 2}")})),
                 "lr=0.1 seed=1|lr=0.1 seed=2|lr=0.2 seed=2");
        QCOMPARE(namesIn(compare({withSettings("{\"learning_rate\": 1}"),
                                  withSettings("{\"lr\": 2, \"other\": 1}", "m", "megatron")})),
                 "lr=1|lr=2");
        QCOMPARE(namesIn(compare({withSettings("{\"seed\": 1}", "a"), withSettings("{\"seed\": 1}", "b"),
                                  withSettings("{\"seed\": 2}", "c")})),
                 "seed=1 (a)|seed=1 (b)|seed=2");
        QCOMPARE(namesIn(compare({withSettings("{}"), withSettings("{}")})), "v0 #1|v0 #2");
    }

    void coloursAreKeptAndNeverShared() {
        QList<Member> members(4, withSettings("{}"));
        members[1].colour = members[2].colour = 0;
        members[3].colour = 2;
        QList<int> colours;
        for (const Member& member : compare(members).members)
            colours += member.colour;
        QCOMPARE(colours, (QList<int>{1, 0, 3, 2}));
    }

    void thePreviousRunIsTheUsersLatestOfTheSameType() {
        QMap<RunId, SummaryPtr> runs;
        const auto add = [&](const QString& id, const QString& type, qint64 updatedMs, std::optional<Task> task = {}) {
            const auto run = std::make_shared<RunDetail>();
            run->runDir = id;
            run->taskType = type;
            run->task = std::move(task);
            run->updatedMs = updatedMs;
            runs[localId(id)] = run;
        };
        add("oldest", "sft", 10);
        add("old", "dpo", 20);
        add("unlike", "sft", 30);
        add("ended meanwhile", "dpo", 60);
        add("mine", "dpo", 99, Task{.startedMs = 50, .isOwn = true});
        add("a colleague's", "kto", 99, Task{.startedMs = 65});
        add("later", "kto", 99, Task{.startedMs = 70, .isOwn = true});
        QCOMPARE(previousRunOf(localId("mine"), runs).key, "ended meanwhile");
        QCOMPARE(previousRunOf(localId("later"), runs).key, "ended meanwhile");
        QCOMPARE(previousRunOf(localId("ended meanwhile"), runs).key, "old");
        QCOMPARE(previousRunOf(localId("old"), runs).key, "oldest");
        QCOMPARE(previousRunOf(localId("oldest"), runs).key, "");
        QCOMPARE(previousRunOf(localId("unlisted"), runs).key, "");
    }

    void doesNotWaitForARunThatIsOutOfReach() {
        RunSummary unread;
        const auto isLoaded = [&] {
            return areLoaded(
                {withSettings("{}"), {localId("v1"), detailSoFar(std::make_shared<const RunSummary>(unread)), {}, -1}});
        };
        QVERIFY(!isLoaded());
        unread.outage = Outage();
        QVERIFY(isLoaded());
    }

    void warnsWhenRunsAreNotComparable() {
        const auto warnings = [](const QByteArray& one, const QByteArray& other) {
            return warningsOf(compare({withSettings(one), withSettings(other)})).join('\n');
        };
        QVERIFY(warnings("{\"dataset\": [\"/x/a/train.jsonl\"]}", "{\"dataset\": [\"/x/b/train.jsonl\"]}")
                    .contains("different data (a/train.jsonl | b/train.jsonl)"));
        QCOMPARE(warnings("{\"dataset\": [\"/x/a/train.jsonl\"]}", "{\"dataset\": [\"/y/a/train.jsonl\"]}"), "");
        const QByteArray sixteen =
            "{\"per_device_train_batch_size\": 2, \"gradient_accumulation_steps\": 4, \"global_world_size\": 2}";
        QVERIFY(!warnings(sixteen, "{\"global_batch_size\": 16}").contains("batch sizes"));
        QVERIFY(warnings(sixteen, sixteen.chopped(1) + ", \"sequence_parallel_size\": 2}").contains("(16 | 8)"));
        QVERIFY(warnings(sixteen, "{\"global_batch_size\": 64}").contains("batch sizes differ (16 | 64)"));
        const Sandbox sandbox;
        const QString unfair = warningsOf(compare({{localId("a"), sandbox.load(sandbox.copyRun("swift-dpo"))},
                                                   {localId("b"), sandbox.load(sandbox.copyRun("swift-orpo"))}}))
                                   .join('\n');
        QVERIFY(unfair.contains("per token"));
        QVERIFY(unfair.contains("(DPO | ORPO)"));
    }

    void unknownSettingsAreSaidToBeUnknown() {
        const Member known = withSettings(R"({"seed": 1, "beta": 2, "epochs": 3})", "known");
        QCOMPARE(warningsOf(compare({withSettings("{}", "a"), withSettings(R"({"output_dir": "b"})", "b")})),
                 QStringList{"The settings of these runs are not known, so they may differ in any of them."});
        QCOMPARE(warningsOf(compare({known, withSettings("{}", "b")})),
                 QStringList{"The settings of b are not known, so any of them may differ."});
        QCOMPARE(warningsOf(compare({known, withSettings(R"({"seed": 1})", "b")})),
                 QStringList{"Only some settings of b are known, so others may differ too."});
        QCOMPARE(warningsOf(compare({known, known})), QStringList());
    }

    void findsNamedEvaluationSets_data() {
        QTest::addColumn<QString>("tags");
        QTest::addColumn<QString>("roles");
        QTest::addColumn<QString>("standIn");
        QTest::newRow("event files")
            << "eval/chat_loss eval/chat_runtime eval/chat_nll_loss eval/a_b_loss eval/a_b_runtime"
            << "eval_loss/a_b eval_loss/chat"
            << "a_b";
        QTest::newRow("JSON lines") << "loss eval_chat_loss eval_train_loss"
                                    << "eval_loss/chat eval_loss/train"
                                    << "chat";
        QTest::newRow("folders") << "eval/chat/loss"
                                 << "eval_loss/chat"
                                 << "chat";
        QTest::newRow("Lightning") << "val_loss/dataloader_idx_0"
                                   << "eval_loss/dataloader_idx_0"
                                   << "dataloader_idx_0";
        QTest::newRow("beside a plain one") << "eval/loss eval/chat_loss eval/chat_runtime"
                                            << "eval_loss eval_loss/chat"
                                            << "";
        QTest::newRow("parts of the loss") << "eval/loss eval/kl_loss"
                                           << "eval_loss"
                                           << "";
        QTest::newRow("parts alone") << "eval/nll_loss train/box_loss eval/box_loss"
                                     << ""
                                     << "";
    }
    void findsNamedEvaluationSets() {
        QFETCH(QString, tags);
        SeriesWriter writer;
        writer.append({1, 1});
        Curves curves;
        for (const QString& tag : tags.split(' '))
            curves[tag].line = writer.series();
        QTEST(rolesOfEachSet(rolesOf(curves), "eval_loss").join(' '), "roles");
        QTEST(setUsedForPlainRole(rolesOf(curves), "eval_loss"), "standIn");
    }

    void namedSetsAreComparedOnlyWithSetsOfTheSameName() {
        const Sandbox sandbox;
        const auto score = [](const QByteArray& tag, float value) {
            return encode::scalarRecord(1750000010, 10, tag, value);
        };
        sandbox.write("a/" + baseName(kEventFile),
                      lossRecords(1, 10) + score("eval/chat_loss", 2) + score("eval/maths_loss", 3));
        sandbox.write("b/" + baseName(kEventFile), lossRecords(1, 10) + score("eval/maths_loss", 4));
        const Comparison comparison = compare({{localId("a"), sandbox.load("a")}, {localId("b"), sandbox.load("b")}});
        QCOMPARE(comparison.members[0].run->evalLoss, 2);
        QCOMPARE(comparison.members[0].run->plots.first().traces.size(), 3);
        const Plot shared = PlottedRuns(comparison).plots().value(1);
        QCOMPARE(shared.displayTitle(), u"Eval loss · maths"_s);
        QCOMPARE(curveOf(*comparison.members[1].run, shared.traces.first()).line.last().value, 4);
        const ScoreSheet sheet = sheetOf(comparison);
        const auto cells = [&](const QString& key) {
            const qsizetype column =
                std::ranges::find(sheet.columns, key, &ScoreSheet::Column::key) - sheet.columns.begin();
            return column < sheet.columns.size() ? QString(sheet.text(0, column) + ' ' + sheet.text(1, column))
                                                 : QString();
        };
        QCOMPARE(cells("eval_loss/maths_best"), "3 4");
        QCOMPARE(cells("eval_loss/chat_best"), u"2 —"_s);
        QCOMPARE(cells("eval_loss_best"), "");
    }

    void curvesOfDifferentTrainersAreMatchedByRole() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10, 3) + lossRecords(11, 11, 1) + lossRecords(12, 50, 2));
        const QString log = sandbox.write("=m.log", " iteration 20/ 90 | consumed samples: 160 | lm loss: 1.5E+00 |\n");
        const Comparison comparison = compare(
            {{localId("a"), sandbox.load("run")}, {localId("b"), RunReader(sandbox.host).load(contextFor({}, log))}});
        const Trace loss = PlottedRuns(comparison).plots().value(0).traces.value(0);
        QCOMPARE(curveOf(*comparison.members[0].run, loss).line.size(), 50);
        QCOMPARE(curveOf(*comparison.members[1].run, loss).line.last().value, 1.5);
        QCOMPARE(xMappingOf(*comparison.members[1].run, XMode::Samples).x({10}), 80);
        const QStringList rows = QString::fromStdString(sheetOf(comparison, localId("a")).csv()).split('\n');
        QCOMPARE(
            rows[0],
            "name,state,step,loss_last,loss_last_step,loss_best,loss_best_step,loss_at_common_step,loss_change,duration_seconds,run_dir,verdict");
        QCOMPARE(rows[1], "run,ended,50,2,50,1,11,2,0,49," + sandbox.path("run") + ",ended");
        QVERIFY2(rows[2].startsWith("'=m.log,ended,20,1.5,20,1.5,20,1.5,-0.5,,"), qPrintable(rows[2]));
    }

    void aRunResumedIntoANewFolderGoesOnFromItsSource() {
        const Sandbox sandbox;
        const auto write = [&](const QString& run, const QString& checkpoint, qint64 first, qint64 last) {
            sandbox.write(run + "/args.json",
                          u"{\"swift_version\": \"4\", \"resume_from_checkpoint\": \"%1\"}"_s.arg(checkpoint).toUtf8());
            sandbox.write(run + "/runs/events.out.tfevents.1750000000.n.1.0", lossRecords(first, last, float(first)));
        };
        write("out/v0", "/moved/out/v2/checkpoint-0", 1, 25); // A circle does no harm.
        write("out/v1", "/moved/out/v0/checkpoint-20", 21, 40);
        write("out/v2", sandbox.path("out/v1/checkpoint-40"), 41, 60);
        write("out/again", "/moved/out/v0/checkpoint-20", 1, 5);
        write("out/stranger", "/gone/other/v0/checkpoint-20", 21, 25);
        QCOMPARE(sandbox.load("out/stranger")->resumedFrom, "");
        const DetailPtr run = sandbox.load("out/v2");
        const Curve loss = run->curves["train/loss"];
        QCOMPARE(run->resumedFrom, sandbox.path("out/v1"));
        QCOMPARE(loss.line.size(), 60);
        QCOMPARE(loss.line.at(20).value, 21);
        QCOMPARE(loss.setAside().size(), size_t(5));
        QCOMPARE(loss.resumes, (std::vector<qint64>{21, 41}));
        QCOMPARE(sandbox.load("out/again")->curves["train/loss"].line.size(), 5);
    }

    void exportsEveryPoint() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 2, -1) + lossRecords(2, 2, -1) + lossRecords(3, 3, NAN));
        const QList<Member> runs{{localId("a"), sandbox.load("run"), "-实验, 1"}};
        QVERIFY(!saveExport(sandbox.path("a.csv"), true, [&](const Sink& sink) { writePointsCsv(sink, runs); }));
        QCOMPARE(
            readFile(sandbox.path("a.csv")),
            "\xEF\xBB\xBFrun,tag,step,value,wall_time,set_aside\n\"'-实验, 1\",train/loss,1,-1,1750000001.000,0\n"
            "\"'-实验, 1\",train/loss,2,-1,1750000002.000,0\n\"'-实验, 1\",train/loss,3,NaN,1750000003.000,0\n\"'-实验, 1\",train/loss,2,-1,1750000002.000,1\n"_ba);
        QVERIFY(!saveExport(sandbox.path("a.json"), false, [&](const Sink& sink) { writePointsJson(sink, runs); }));
        QVERIFY(readFile(sandbox.path("a.json")).contains("\"set_aside\": {\"train/loss\": [[2, -1]]}"));
    }
};

REGISTER_TEST(CompareTest);

} // namespace
} // namespace tw::test

#include "compare_test.moc"

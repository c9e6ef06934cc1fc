#include "analysis/resuming.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>

namespace tw::test {
namespace {

class CheckpointsTest : public QObject {
    Q_OBJECT
private slots:
    void judgesByNamesSizesAndIndexes_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("changes"); // `-name` removes, `name=text` writes, `name<size` cuts.
        QTest::addColumn<QString>("expected");
        const QString shards =
            "-model.safetensors;pytorch_model.bin.index.json={\"weight_map\": {\"a\": \"p-1.bin\", \"b\": \"p-2.bin\"}};p-1.bin=x";
        const QString bare = "-model.safetensors;-optimizer.pt;-scheduler.pt;";
        QTest::newRow("whole") << "checkpoint-20"
                               << ""
                               << "resumable";
        QTest::newRow("no optimizer") << "checkpoint-20"
                                      << "-optimizer.pt;-scheduler.pt"
                                      << "weights_only";
        QTest::newRow("cut weights") << "checkpoint-20"
                                     << "model.safetensors<500"
                                     << "incomplete";
        QTest::newRow("cut optimizer") << "checkpoint-20"
                                       << "optimizer.pt<500"
                                       << "incomplete";
        QTest::newRow("no state") << "checkpoint-20"
                                  << "-trainer_state.json"
                                  << "incomplete";
        QTest::newRow("a shard is missing") << "checkpoint-20" << shards << "incomplete";
        QTest::newRow("all shards") << "checkpoint-20" << shards + ";p-2.bin=x"
                                    << "resumable";
        QTest::newRow("adapter") << "checkpoint-20"
                                 << "-model.safetensors;adapter_model.bin=x"
                                 << "resumable adapter";
        QTest::newRow("DeepSpeed")
            << "checkpoint-20"
            << bare + "global_step20/mp_rank_00_model_states.pt=x;global_step20/zero_0_optim_states.pt=" +
                   QString(2000, 'x')
            << "resumable";
        QTest::newRow("marked") << "checkpoint-20"
                                << "checkpoint-is-incomplete.txt=x"
                                << "incomplete";
        QTest::newRow("staged") << "tmp-checkpoint-20"
                                << ""
                                << "incomplete";
        QTest::newRow("Megatron") << "iter_0000020" << bare + "__0_0.distcp=x;.metadata=x"
                                  << "resumable";
        QTest::newRow("Megatron, unfinished") << "iter_0000020" << bare + "__0_0.distcp=x;metadata.json=x"
                                              << "incomplete";
        QTest::newRow("old Megatron") << "iter_0000020"
                                      << bare +
                                             "mp_rank_00/model_optim_rng.pt=x;../latest_checkpointed_iteration.txt=20"
                                      << "resumable";
        QTest::newRow("old Megatron, unfinished")
            << "iter_0000020" << bare + "mp_rank_00/model_optim_rng.pt=x;../latest_checkpointed_iteration.txt=10"
            << "incomplete";
        QTest::newRow("InternLM") << "20" << bare + "model_tp0_pp0.pt=x;20.step="
                                  << "resumable";
        QTest::newRow("InternLM, unfinished") << "20" << bare + "model_tp0_pp0.pt=x"
                                              << "incomplete";
    }
    void judgesByNamesSizesAndIndexes() {
        QFETCH(QString, folder);
        QFETCH(QString, changes);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        sandbox.writeCheckpoint("run/checkpoint-10");
        const QString path = sandbox.writeCheckpoint("run/" + folder);
        if (kCanMakeLinks)
            QVERIFY(QFile::link(path, sandbox.path("run/last")));
        for (const QString& change : changes.split(';', Qt::SkipEmptyParts)) {
            if (change.startsWith('-'))
                QVERIFY(QFile::remove(path + '/' + change.mid(1)));
            else if (change.contains('<'))
                QVERIFY(QFile::resize(path + '/' + change.section('<', 0, 0), change.section('<', 1).toInt()));
            else
                sandbox.write("run/" + folder + '/' + change.section('=', 0, 0), change.section('=', 1).toUtf8());
        }
        const Checkpoints found = sandbox.load("run")->checkpoints;
        QCOMPARE(found.size(), 2);
        QCOMPARE(found.last().step, 20);
        QCOMPARE(found.last().conditionName() + (found.last().isAdapter ? " adapter" : ""), expected);
    }

    void aMissingShardMakesItIncomplete_data() {
        // Names of files. `#` stands for each rank that is listed, and `%` for the step.
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("earlierRanks");
        QTest::addColumn<QString>("ranks");
        QTest::addColumn<bool>("isWhole");
        const QString trainer = "trainer_state.json scheduler.pt ";
        const QString zero =
            trainer +
            "global_step%/mp_rank_00_model_states.pt global_step%/bf16_zero_pp_rank_#_mp_rank_00_optim_states.pt";
        const QString plain = trainer + "pytorch_model.bin optimizer.pt rng_state_#.pth";
        const QList<std::pair<const char*, QString>> layouts{
            {"ZeRO", zero},
            {"DDP", plain},
            {"FSDP by rank", trainer + "pytorch_model_fsdp_rank#.bin optimizer_0_rank#.bin"},
            {"old Megatron", "iter_00000%/mp_rank_0#/model_optim_rng.pt latest_checkpointed_iteration.txt=%"},
            {"InternLM", "model_tp0_pp0.pt optimizer_tp0_pp0_zo#.pt %.step"}};
        for (const auto& [name, files] : layouts) {
            QTest::addRow("%s, whole", name) << files << "0123"
                                             << "0123" << true;
            QTest::addRow("%s, a gap", name) << files << ""
                                             << "013" << false;
            QTest::addRow("%s, the first", name) << files << ""
                                                 << "123" << false;
            QTest::addRow("%s, the last", name) << files << "0123"
                                                << "012" << false;
        }
        const QString named = "=__0_0.distcp,__1_0.distcp,__3_0.distcp";
        const QString megatron = "iter_00000%/__#_0.distcp iter_00000%/.metadata" + named;
        const QString fsdp = trainer + "pytorch_model_fsdp.bin optimizer_0/__#_0.distcp optimizer_0/.metadata" + named;
        QTest::newRow("Megatron, all that its index names") << megatron << ""
                                                            << "013" << true;
        QTest::newRow("Megatron, not all") << megatron << ""
                                           << "01" << false;
        QTest::newRow("FSDP, all that its index names") << fsdp << ""
                                                        << "013" << true;
        QTest::newRow("FSDP, not all") << fsdp << ""
                                       << "01" << false;
        QTest::newRow("the last, by the random states") << zero + " rng_state_0.pth rng_state_1.pth rng_state_2.pth"
                                                        << ""
                                                        << "01" << false;
        QTest::newRow("DeepSpeed's model states")
            << QString(zero).replace("global_step%/mp_rank_00_model_states.pt", "pytorch_model.bin") << ""
            << "01" << false;
        QTest::newRow("fewer than the settings state")
            << zero + R"( rng_state_#.pth ../args.json={"global_world_size":4})"
            << ""
            << "012" << false;
        QTest::newRow("as many as the settings state")
            << zero + R"( rng_state_#.pth ../args.json={"global_world_size":4})"
            << ""
            << "0123" << true;
        QTest::newRow("a lone random state") << plain << ""
                                             << "0" << false;
        QTest::newRow("resumed on half the ranks") << plain << "0123"
                                                   << "01" << true;
    }
    void aMissingShardMakesItIncomplete() {
        QFETCH(QString, files);
        QFETCH(QString, earlierRanks);
        QFETCH(QString, ranks);
        QFETCH(bool, isWhole);
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", {});
        for (const auto& [step, writers] : {std::pair(u"10"_s, earlierRanks), std::pair(u"20"_s, ranks)}) {
            const QString folder = (files.endsWith(".step") ? "run/" : "run/checkpoint-") + step + '/';
            for (const QChar rank : writers) {
                for (const QString& file : QString(files).replace('#', rank).replace('%', step).split(' '))
                    sandbox.write(folder + file.section('=', 0, 0),
                                  file.contains('=') ? file.section('=', 1).toUtf8() : "{}");
            }
        }
        QCOMPARE(sandbox.load("run")->checkpoints.last().conditionText(),
                 isWhole ? "resumable" : "incomplete: a rank's file is missing");
    }

    void fewerAndLargerShardsAreWhole() {
        const auto shards = [](int ranks) {
            ShardSizes sizes;
            for (int rank = 0; rank < ranks; ++rank)
                sizes[u"zero_pp_rank_%1_mp_rank_00_optim_states.pt"_s.arg(rank)] = 1'000'000 / ranks;
            return sizes;
        };
        QVERIFY(!hasFewerShards(shards(15), shards(16)));
        const ShardSizes secondNode{{"rng_state_2.pth", 9}, {"rng_state_3.pth", 9}};
        QVERIFY(hasShardGap(secondNode, false));
        QVERIFY(!hasShardGap(secondNode, true));
    }

    void anArchiveShowsWhetherItIsCutShort() {
        const Sandbox sandbox;
        const QByteArray archive = "PK\3\4" + QByteArray(100, 'x') + "PK\5\6" + QByteArray(18, 0);
        for (const char* folder : {"run/checkpoint-10", "run/checkpoint-20", "run/checkpoint-30"})
            sandbox.writeCheckpoint(folder);
        sandbox.write("run/checkpoint-20/optimizer.pt", archive); // Of a leaner optimizer than the one before.
        sandbox.write("run/checkpoint-30/optimizer.pt", archive.chopped(1));
        const Checkpoints found = sandbox.load("run")->checkpoints;
        QCOMPARE(found.value(1).conditionText(), "resumable");
        QCOMPARE(found.value(2).conditionText(), "incomplete: optimizer cut short");
    }

    void judgesWhatSwiftsMegatronSaves_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("expected");
        const QByteArray full = R"({"tuner_type": "full", "save_safetensors": true})";
        const QByteArray merged = R"({"tuner_type": "lora_llm", "save_safetensors": true, "merge_lora": true})";
        const QString distributed = "iter_0000020/__0_0.distcp iter_0000020/.metadata";
        QTest::newRow("no optimizer") << full << "pytorch_model.bin"
                                      << "weights_only closed";
        QTest::newRow("no optimizer, no weights yet") << full << "config.json"
                                                      << "incomplete";
        QTest::newRow("weights still to be exported") << full << distributed << "resumable";
        QTest::newRow("only merged weights") << merged << "../checkpoint-20-merged/pytorch_model.bin"
                                             << "weights_only closed adapter";
        QTest::newRow("an adapter with no safetensors")
            << R"({"tuner_type": "lora", "save_safetensors": false})"_ba << distributed << "resumable closed adapter";
    }
    void judgesWhatSwiftsMegatronSaves() {
        QFETCH(QByteArray, settings);
        QFETCH(QString, files);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", {});
        sandbox.write("run/checkpoint-20/args.json", settings);
        for (const QString& file : files.split(' ') + QStringList{"iter_0000020/common.pt"})
            sandbox.write("run/checkpoint-20/" + file, "x");
        const Checkpoint found = sandbox.load("run")->checkpoints.value(0);
        QCOMPARE(found.conditionName() + (found.isClosed ? " closed" : "") + (found.isAdapter ? " adapter" : ""),
                 expected);
    }

    void aLiveRunReportsASaveInProgressAndLowDiskSpace() {
        const Sandbox sandbox;
        sandbox.writeCheckpoint("run/checkpoint-10");
        sandbox.write("run/checkpoint-20/config.json", "{}");
        RunContext context = contextFor(sandbox.path("run"));
        context.task = Task{.startedMs = QDateTime::currentMSecsSinceEpoch(), .trainer = genericTrainer().name()};
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(context)->checkpoints.last().condition, Checkpoint::Writing);
        QCOMPARE(reader.load(context)->phase.kind, Phase::Saving);
        QVERIFY(reader.load(context)->findings.isEmpty());
        sandbox.writeCheckpoint("run/checkpoint-20");
        sandbox.host->pretendedFreeBytes = 3000;
        QCOMPARE(reader.load(context)->checkpoints.last().condition, Checkpoint::Resumable);
        QCOMPARE(reader.load(context)->findings.value(0).key(), "disk_space:2:0");
    }

    void ranksCheckpointsAndSaysWhatARestartLoses() {
        const Sandbox sandbox;
        QByteArray records = lossRecords(1, 45);
        for (const auto& [step, value] :
             {std::pair(10, 0.9F), std::pair(20, 0.5F), std::pair(30, 0.7F), std::pair(40, 0.75F)})
            records += encode::scalarRecord(1750000050, step, "eval/loss", value) +
                       encode::scalarRecord(1750000050, step, "eval/acc", value);
        sandbox.write("run/runs/events.out.tfevents.1750000000.n.1.0", records);
        sandbox.write("run/args.json", "{\"swift_version\": \"4\", \"save_steps\": 10}");
        sandbox.writeCheckpoint("run/checkpoint-30");
        sandbox.writeCheckpoint("run/checkpoint-40");
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(rankingTags(*run).first(), "eval/loss");
        const Ranking byLoss = rankBy(*run, "eval/loss");
        QVERIFY(byLoss.best.value_or(Point()).step == 20);
        QVERIFY(byLoss.wasRotatedAway);
        QVERIFY(byLoss.bestKept.value_or(Point()).step == 30);
        QCOMPARE(rankBy(*run, "eval/acc").bestKept.value_or(Point()).step, 40);
        QCOMPARE(workAtRisk(*run), "The last good checkpoint is of step 40. A restart loses 5 steps (about 5 s).");
        QCOMPARE(run->efficiency["train_iterations_productive_end"], 40);
    }

    void theCheckpointToResumeFromIsGoodAndThisJobs() {
        RunDetail run;
        run.step = 35;
        run.updatedMs = 9000;
        for (const qint64 step : {10, 20, 30, 1000})
            run.checkpoints += Checkpoint{
                .step = step, .condition = Checkpoint::Resumable, .modifiedMs = step == 1000 ? 1 : 100 * step};
        QCOMPARE(lastGoodCheckpoint(run).value_or(Checkpoint()).step, 30);
        run.findings = {{.step = 15, .provenFrom = 33}};
        QCOMPARE(lastGoodCheckpoint(run).value_or(Checkpoint()).step, 10);
        run.findings.first().isDismissed = true;
        QCOMPARE(lastGoodCheckpoint(run).value_or(Checkpoint()).step, 10);
    }

    void aRuinedRunMustNotSaveOverItsLastGoodCheckpoint() {
        RunDetail run;
        run.status = {State::Running};
        run.step = 18;
        run.checkpoints = {{10, "/10", Checkpoint::Resumable}};
        run.saving = genericTrainer().savePlanOf({{"save_total_limit", 1}, {"enable_jit_checkpoint", true}});
        QVERIFY(!wouldSaveOverLastGood(run));
        run.findings = {{.step = 15, .provenFrom = 16}};
        QVERIFY(wouldSaveOverLastGood(run));
        run.saving.keptCount = 2;
        QVERIFY(!wouldSaveOverLastGood(run));
    }

    void theBestIsByTheTrainersMetricOrElseAnEvaluationLoss() {
        const auto curveOf = [](double first, double second) {
            SeriesWriter line;
            line.append(10, first, kNoTime);
            line.append(20, second, kNoTime);
            return Curve{line.series()};
        };
        RunDetail run;
        run.checkpoints = {{10, "/10", Checkpoint::Resumable}, {20, "/20", Checkpoint::Resumable}};
        run.curves["eval/chat_entropy"] = run.curves["eval/chat_loss"] = curveOf(1, 2);
        const auto best = [&] { return rankBy(run, rankingTags(run).value(0)).bestKept.value_or(Point()).step; };
        QCOMPARE(best(), 10);
        run.saving = genericTrainer().savePlanOf({{"metric_for_best_model", "eval_chat_entropy"}});
        QCOMPARE(best(), 20);
        run.findings = {{.step = 15, .provenFrom = 33}};
        QCOMPARE(best(), 10);
        run.findings = {};
        run.saving =
            genericTrainer().savePlanOf({{"metric_for_best_model", "eval_chat_entropy"}, {"greater_is_better", false}});
        QCOMPARE(best(), 10);
    }

    void rotationSparesTheBestCheckpointOnlyAfterAnEvaluation() {
        const auto curveOf = [](double first, double second) {
            SeriesWriter line;
            line.append(10, first, kNoTime);
            line.append(20, second, kNoTime);
            return Curve{line.series()};
        };
        RunDetail run;
        run.status = {State::Running};
        run.step = 23;
        run.maxSteps = 35;
        run.saving = genericTrainer().savePlanOf(
            {{"save_total_limit", 2}, {"metric_for_best_model", "loss"}, {"save_steps", 10}});
        run.checkpoints = {{10, "/10", Checkpoint::Resumable}, {20, "/20", Checkpoint::Resumable}};
        run.curves["train/loss"] = curveOf(1, 2);
        run.roles["loss"] = "train/loss";
        QCOMPARE(nextRotated(run), 10);
        run.curves["eval/loss"] = curveOf(1, 2);
        QCOMPARE(nextRotated(run), 20);
        QCOMPARE(nextSave(run), 30);
        run.step = 30;
        QCOMPARE(nextSave(run), 35);
        run.saving = genericTrainer().savePlanOf({{"save_steps", 10}, {"save_strategy", "epoch"}});
        QCOMPARE(nextSave(run), std::nullopt);
        run.saving = genericTrainer().savePlanOf({{"save_interval", 16}});
        QCOMPARE(nextSave(run), std::nullopt);
        run.saving = genericTrainer().savePlanOf({{"save_interval", 16}, {"save", "/out"}});
        QCOMPARE(nextSave(run), 32);
        run.saving = genericTrainer().savePlanOf({{"save_interval", 17}, {"output_dir", "/out"}});
        QCOMPARE(nextSave(run), 34);
        run.saving = genericTrainer().savePlanOf({{"save_steps", 0.3}});
        QCOMPARE(nextSave(run), 33);
    }

    void anIncompleteOneSaysWhatItLacks() {
        const Sandbox sandbox;
        sandbox.write("run/args.json", "{\"swift_version\": \"4\"}");
        sandbox.write("run/logging.jsonl", {});
        QVERIFY(QFile::resize(sandbox.writeCheckpoint("run/checkpoint-1") + "/model.safetensors", 9));
        QVERIFY(QFile::remove(sandbox.writeCheckpoint("run/checkpoint-2") + "/trainer_state.json"));
        QVERIFY(QFile::resize(sandbox.writeCheckpoint("run/checkpoint-3") + "/optimizer.pt", 0));
        QStringList texts;
        const DetailPtr run = sandbox.load("run");
        for (const Checkpoint& checkpoint : run->checkpoints)
            texts += checkpoint.conditionText();
        QCOMPARE(texts, (QStringList{"incomplete: weights missing or cut short", "incomplete: its last file is missing",
                                     "incomplete: optimizer cut short"}));
    }
};

REGISTER_TEST(CheckpointsTest);

} // namespace
} // namespace tw::test

#include "checkpoints_test.moc"

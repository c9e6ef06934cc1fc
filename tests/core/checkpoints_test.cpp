#include "events/event_encoding.h"
#include "runs/checkpoint_commands.h"
#include "runs/resuming.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QProcess>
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

    void aLiveRunIsWritingAndMayLackTheRoom() {
        const Sandbox sandbox;
        sandbox.writeCheckpoint("run/checkpoint-10");
        sandbox.write("run/checkpoint-20/config.json", "{}");
        RunContext context = contextFor(sandbox.path("run"));
        context.task = Task{.startedMs = QDateTime::currentMSecsSinceEpoch(), .trainer = &genericTrainer()};
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(context)->checkpoints.last().condition, Checkpoint::Writing);
        QCOMPARE(reader.load(context)->phase.kind, Phase::Saving);
        QVERIFY(reader.load(context)->findings.isEmpty());
        sandbox.writeCheckpoint("run/checkpoint-20");
        sandbox.host->pretendedFreeBytes = 3000;
        QCOMPARE(reader.load(context)->checkpoints.last().condition, Checkpoint::Resumable);
        QCOMPARE(reader.load(context)->findings.value(0).key(), "disk_space:2:0");
    }

    void ranksThemAndSaysWhatARestartLoses() {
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
        const SnapshotPtr run = sandbox.load("run");
        QCOMPARE(rankingTags(*run).first(), "eval/loss");
        const Ranking byLoss = rankBy(*run, "eval/loss");
        QVERIFY(byLoss.best.value_or(Point()).step == 20 && byLoss.wasRotatedAway &&
                byLoss.bestKept.value_or(Point()).step == 30);
        QCOMPARE(rankBy(*run, "eval/acc").bestKept.value_or(Point()).step, 40);
        QCOMPARE(workAtRisk(*run), "The last good checkpoint is of step 40. A restart loses 5 steps (about 5 s).");
        QCOMPARE(run->efficiency["train_iterations_productive_end"], 40);
    }

    void theCheckpointToResumeFromIsGoodAndThisJobs() {
        RunSnapshot run{.step = 35, .updatedMs = 9000};
        for (const qint64 step : {10, 20, 30, 1000})
            run.checkpoints += Checkpoint{
                .step = step, .condition = Checkpoint::Resumable, .modifiedMs = step == 1000 ? 1 : 100 * step};
        QCOMPARE(lastGoodCheckpoint(run).value_or(Checkpoint()).step, 30);
        run.findings = {{.rule = Finding::NonFinite, .step = 15, .provenFrom = 33}};
        QCOMPARE(lastGoodCheckpoint(run).value_or(Checkpoint()).step, 10);
    }

    void onlyAnEvaluatedBestIsSpared() {
        const auto curveOf = [](double first, double second) {
            SeriesWriter line;
            line.append(10, first, kNoTime);
            line.append(20, second, kNoTime);
            return Curve{line.series()};
        };
        RunSnapshot run{.verdict = {State::Running}, .step = 23, .maxSteps = 35};
        run.arguments = {{"save_total_limit", 2}, {"metric_for_best_model", "loss"}, {"save_steps", 10}};
        run.checkpoints = {{10, "/10", Checkpoint::Resumable}, {20, "/20", Checkpoint::Resumable}};
        run.curves["train/loss"] = curveOf(1, 2);
        run.roles["loss"] = "train/loss";
        QCOMPARE(nextRotated(run), 10);
        run.curves["eval/loss"] = curveOf(1, 2);
        QCOMPARE(nextRotated(run), 20);
        QCOMPARE(nextSave(run), 30);
        run.step = 30;
        QCOMPARE(nextSave(run), 35);
        run.arguments += Argument{"save_strategy", "epoch"};
        QCOMPARE(nextSave(run), std::nullopt);
        run.arguments = {{"save_interval", 16}};
        QCOMPARE(nextSave(run), std::nullopt);
        run.arguments += Argument{"save", "/out"};
        QCOMPARE(nextSave(run), 32);
    }

    void anIncompleteOneSaysWhatItLacks() {
        const Sandbox sandbox;
        sandbox.write("run/args.json", "{\"swift_version\": \"4\"}");
        sandbox.write("run/logging.jsonl", {});
        QVERIFY(QFile::resize(sandbox.writeCheckpoint("run/checkpoint-1") + "/model.safetensors", 9));
        QVERIFY(QFile::remove(sandbox.writeCheckpoint("run/checkpoint-2") + "/trainer_state.json"));
        QVERIFY(QFile::resize(sandbox.writeCheckpoint("run/checkpoint-3") + "/optimizer.pt", 0));
        QStringList texts;
        const SnapshotPtr run = sandbox.load("run");
        for (const Checkpoint& checkpoint : run->checkpoints)
            texts += checkpoint.conditionText();
        QCOMPARE(texts, (QStringList{"incomplete: weights missing or cut short", "incomplete: its last file is missing",
                                     "incomplete: optimizer cut short"}));
    }

    void resumesEachTrainerItsOwnWay_data() {
        QTest::addColumn<QString>("trainer");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        QTest::newRow("ms-swift")
            << "ms-swift"
            << "swift sft --overwrite_output_dir true --dataset a b --output_dir=o --resume_from_checkpoint old"
            << "swift sft --dataset a b --output_dir /r --add_version false --resume_from_checkpoint /r/checkpoint-9";
        QTest::newRow("its Megatron")
            << "ms-swift"
            << "megatron pt --finetune true"
            << "megatron pt --output_dir /r --add_version false --mcore_model /r/checkpoint-9 --finetune false";
        QTest::newRow("LLaMA-Factory")
            << "llamafactory"
            << "lmf train a.yaml lr=1 overwrite_output_dir=true"
            << "llamafactory-cli train a.yaml lr=1 overwrite_output_dir=false resume_from_checkpoint=/r/checkpoint-9";
        QTest::newRow("LLaMA-Factory, again")
            << "llamafactory"
            << "lmf train a.yaml overwrite_output_dir=false"
            << "llamafactory-cli train a.yaml overwrite_output_dir=false resume_from_checkpoint=/r/checkpoint-9";
        QTest::newRow("ms-swift with a file")
            << "ms-swift"
            << "swift sft a.yaml --overwrite_output_dir false"
            << "swift sft a.yaml --output_dir /r --add_version false --resume_from_checkpoint /r/checkpoint-9 --overwrite_output_dir false";
        QTest::newRow("a script") << "hf-trainer"
                                  << "torchrun a.py --overwrite_output_dir --output_dir o"
                                  << "torchrun a.py --output_dir o --resume_from_checkpoint /r/checkpoint-9";
        QTest::newRow("a script with no flags") << "hf-trainer"
                                                << "python a.py"
                                                << "";
        QTest::newRow("Megatron") << "megatron"
                                  << "python g.py --load base --finetune --save /r"
                                  << "python g.py --save /r --load /r";
    }
    void resumesEachTrainerItsOwnWay() {
        QFETCH(QString, trainer);
        QFETCH(QString, command);
        QFETCH(QString, expected);
        RunSnapshot run{.runDir = "/r", .trainer = trainer};
        run.startedWith = {command.split(' '),
                           parseFlags(QString(command).replace(" overwrite", " --overwrite").split(' ')),
                           {{"SLURM_JOB_ID", "7"}},
                           "/w"};
        run.checkpoints = {{9, "/r/checkpoint-9", Checkpoint::Resumable}};
        QCOMPARE(resumeCommand(run, run.checkpoints.first()), expected.isEmpty() ? expected : "cd /w && " + expected);
    }

    void givesCommandsToChatAndToMerge() {
        RunSnapshot run{.runDir = "/r", .trainer = "ms-swift"};
        const Checkpoint adapter{.step = 9, .path = "/r/c 9", .condition = Checkpoint::WeightsOnly, .isAdapter = true};
        const Checkpoint whole{9, "/r/c9", Checkpoint::Resumable};
        QCOMPARE(useCommand(run, adapter, Use::Chat), "swift infer --adapters '/r/c 9'");
        QCOMPARE(useCommand(run, adapter, Use::Merge), "swift export --adapters '/r/c 9' --merge_lora true");
        QCOMPARE(useCommand(run, whole, Use::Chat), "swift infer --model /r/c9");
        QCOMPARE(useCommand(run, whole, Use::Merge), "");
        QCOMPARE(useCommand(run, {9, "/r/c9", Checkpoint::Incomplete}, Use::Chat), "");
        QCOMPARE(useCommand(run, {9, "/r/iter_0000009", Checkpoint::Resumable}, Use::Chat), "");
        run.trainer = "llamafactory";
        QCOMPARE(useCommand(run, adapter, Use::Chat), "");
        run.arguments = {{"model_name_or_path", "m"}, {"template", "qwen"}};
        run.startedWith.workingFolder = "/w";
        QCOMPARE(useCommand(run, whole, Use::Chat),
                 "cd /w && llamafactory-cli chat --model_name_or_path /r/c9 --template qwen");
        QCOMPARE(
            useCommand(run, adapter, Use::Merge),
            "cd /w && llamafactory-cli export --model_name_or_path m --adapter_name_or_path '/r/c 9' --template qwen --export_dir '/r/c 9-merged'");
        run.arguments = {{"model_name_or_path", "m"}, {"adapter_name_or_path", "pt,sft"}, {"trust_remote_code", true}};
        QVERIFY(useCommand(run, adapter, Use::Chat).endsWith("_or_path 'pt,/r/c 9' --trust_remote_code true"));
        run.arguments += Argument{"create_new_adapter", true};
        QVERIFY(useCommand(run, adapter, Use::Chat).contains("--adapter_name_or_path 'pt,sft,/r/c 9' "));
    }

    void aLogSuppliesOnlyQuotedValues() {
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", {});
        sandbox.write(
            "run/run.log",
            "run sh: `/evil/python -m torch.distributed.run --nproc_per_node 2 /evil/swift/cli/sft.py --system $(touch;x)' --hub_token abc`\n");
        const QString checkpoint = sandbox.writeCheckpoint("run/checkpoint-9");
        const SnapshotPtr run = sandbox.load("run");
        const QString command = resumeCommand(*run, run->checkpoints.value(0));
        QVERIFY2(command.startsWith("NPROC_PER_NODE=2 swift sft ") && !command.contains("evil") &&
                     !command.contains("abc"),
                 qPrintable(command));
        QProcess shell;
        shell.setWorkingDirectory(sandbox.path());
        shell.start("sh", {"-c", "swift() { printf '%s\\n' \"$@\"; }; " + command});
        QVERIFY(shell.waitForFinished());
        const QStringList words = QString::fromUtf8(shell.readAllStandardOutput()).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(words.value(2), "$(touch;x)'");
        QCOMPARE(words.last(), checkpoint);
    }
};

REGISTER_TEST(CheckpointsTest);

} // namespace
} // namespace tw::test

#include "checkpoints_test.moc"

#include "base/documents.h"
#include "engine/checkpoint_commands.h"
#include "engine/report.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "trainers/resume_plan.h"

#include <QProcess>
#include <QTest>

namespace tw::test {
namespace {

/// A run in /r with one checkpoint, started in /w. `yaml` is what its configuration file said then.
RunDetail runStartedWith(const QString& trainer, const QString& command, const QByteArray& yaml = {}) {
    RunDetail run;
    run.runDir = "/r";
    run.trainer = trainer;
    run.resumeSupport = ResumeSupport::Honoured;
    const QVariantMap settings = parseYamlMap(view(yaml)).valueOr({});
    Flags flags;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting)
        flags += Flag{setting.key(), *setting};
    const auto known = recogniseCommand(command.split(' '));
    flags += parseFlags(known ? known->invocation.arguments : command.split(' '));
    run.startedWith = {command.split(' '), flags, {{"SLURM_JOB_ID", "7"}}, "/w"};
    run.checkpoints = {{.step = 9, .path = "/r/checkpoint-9", .condition = Checkpoint::Resumable, .isTracked = true}};
    return run;
}

ResumeAdvice adviceFor(const RunDetail& run) { return resumeAdvice(run, run.checkpoints.value(0)); }

QString outputOfShell(const Sandbox& sandbox, const QString& line) {
    QProcess shell;
    shell.setWorkingDirectory(sandbox.path());
    shell.start("env", {"TMPDIR=" + sandbox.path(), "sh", "-c", line});
    shell.waitForFinished();
    return QString::fromUtf8(shell.readAllStandardOutput());
}

class ResumeCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void resumesEachTrainerItsOwnWay_data() {
        QTest::addColumn<QString>("trainer");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* trainer, const char* command, const char* yaml,
                            const QString& expected) {
            QTest::newRow(name) << QString(trainer) << QString(command) << QByteArray(yaml) << expected;
        };
        const QString resume = " --resume_from_checkpoint /r/checkpoint-9";
        const QString swift = " --add_version false --output_dir /r" + resume;
        row("ms-swift", "ms-swift",
            "swift sft --overwrite_output_dir true --dataset a b --output_dir=o --resume_from_checkpoint old", "",
            "swift sft --dataset a b" + swift);
        row("ms-swift, begun from weights", "ms-swift", "swift sft --resume_only_model true --ignore_data_skip true",
            "", "swift sft" + swift);
        row("ms-swift with a file", "ms-swift", "swift sft a.yaml --seed 2",
            "{ENV: {A: 1, 'B;x': 2}, dataset: [a, b], seed: 1, resume_only_model: true, optim_args: {x: 1}}",
            R"(A=1 swift sft --dataset a b --optim_args '{"x": 1}' --seed 2)" + swift);
        row("its Megatron", "ms-swift", "megatron pt --finetune true --no_load_optim true --mcore_model base", "",
            "megatron pt --add_version false --finetune false --mcore_model /r/checkpoint-9 --output_dir /r");
        row("LLaMA-Factory", "llamafactory", "lmf train a.yaml seed=2 overwrite_output_dir=true",
            "{learning_rate: 1.0e-5, max_steps: 1e5, output_dir: o, resume_from_checkpoint: null, seed: 1}",
            "llamafactory-cli train --learning_rate 1e-05 --max_steps 100000 --output_dir o --seed=2" + resume);
        row("LLaMA-Factory, again", "llamafactory", "lmf train --output_dir o --resume_from_checkpoint old", "",
            "llamafactory-cli train --output_dir o" + resume);
        row("LLaMA-Factory under a launcher", "llamafactory", "accelerate launch --use_fsdp src/train.py --stage sft",
            "", "accelerate launch --use_fsdp src/train.py --stage sft" + resume);
        row("TRL with a file", "hf-trainer", "trl distillation --config a.yaml --seed 2", "{output_dir: o, seed: 1}",
            "trl distillation --seed 2 --output_dir o" + resume);
        row("a script", "hf-trainer", "torchrun a.py --overwrite_output_dir --output_dir o", "",
            "torchrun a.py --output_dir o" + resume);
        row("Megatron", "megatron", "python g.py --load base --finetune --no-load-rng --save /r", "",
            "python g.py --save /r --load /r");
        row("Megatron with no random state", "megatron", "python g.py --no-save-rng", "",
            "python g.py --no-save-rng --load /r --no-load-rng");
    }
    void resumesEachTrainerItsOwnWay() {
        QFETCH(QString, trainer);
        QFETCH(QString, command);
        QFETCH(QByteArray, yaml);
        QFETCH(QString, expected);
        const ResumeAdvice advice = adviceFor(runStartedWith(trainer, command, yaml));
        QCOMPARE(advice.command, "cd /w && " + expected);
        QCOMPARE(advice.note, "");
    }

    void givesNoCommandThatMayNotResume_data() {
        QTest::addColumn<QString>("trainer");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("circumstance");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* trainer, const char* command, const char* circumstance,
                            const char* expected) {
            QTest::newRow(name) << QString(trainer) << QString(command) << QString(circumstance) << QString(expected);
        };
        row("older TRL", "hf-trainer", "trl sft --output_dir o", "ignored", "With TRL 1.14.1 or later");
        row("unknown TRL", "hf-trainer", "trl sft --output_dir o", "unread", "TRL's version is not known");
        row("a bare train()", "hf-trainer", "python a.py --output_dir o", "ignored", "does not pass");
        row("an unread script", "hf-trainer", "python a.py --output_dir o", "unread", "could not be told");
        row("a script with no flags", "hf-trainer", "python a.py", "", "does not take the Trainer's flags");
        row("a script with a file", "hf-trainer", "python a.py --config a.yaml --output_dir o", "", "may have changed");
        row("one rank of several", "hf-trainer", "python a.py --output_dir o", "ranks", "had several ranks");
        row("a whole reward model", "llamafactory", "lmf train --stage rm", "", "cannot resume this kind");
        row("a reward model's adapter", "llamafactory", "lmf train --stage rm", "adapter", "cannot resume this kind");
        row("PPO", "llamafactory", "lmf train --stage ppo", "adapter", "cannot resume this kind");
        row("ms-swift's PPO", "ms-swift", "swift rlhf --rlhf_type ppo", "", "cannot resume this kind");
        row("LLaMA-Factory's file", "llamafactory", "lmf train a.yaml", "edited", "may have changed");
        row("ms-swift's file", "ms-swift", "swift sft a.yaml", "edited", "may have changed");
        row("TRL's file", "hf-trainer", "trl sft --config a.yaml", "edited", "may have changed");
        row("no --ckpt-step", "megatron", "python g.py", "untracked", "Write 9 into that file");
        row("Megatron's file", "megatron", "python g.py --yaml-cfg a.yaml", "",
            "first. Start it as before with --load PATH/..,");
        row("torchtitan under srun", "torchtitan", "python -m torchtitan.train", "ranks",
            "with --checkpoint.load_step 9.");
        row("InternLM", "internlm", "python train.py", "", "load_ckpt_info");
    }
    void givesNoCommandThatMayNotResume() {
        QFETCH(QString, trainer);
        QFETCH(QString, command);
        QFETCH(QString, circumstance);
        QFETCH(QString, expected);
        RunDetail run = runStartedWith(trainer, command, "seed: 1");
        run.resumeSupport = circumstance == "ignored"  ? ResumeSupport::Ignored
                            : circumstance == "unread" ? ResumeSupport::Unknown
                                                       : ResumeSupport::Honoured;
        run.startedWith.lacksConfigFile = circumstance == "edited";
        run.checkpoints.first().ranks = circumstance == "ranks" ? 2 : 1;
        run.checkpoints.first().isAdapter = circumstance == "adapter";
        run.checkpoints.first().isTracked = circumstance != "untracked";
        const ResumeAdvice advice = adviceFor(run);
        QCOMPARE(advice.command, "");
        QVERIFY2(advice.note.contains(expected), qPrintable(advice.note));
        QVERIFY(reportOf(run).contains("```\n/r/checkpoint-9\n```\n\n" + advice.note));
    }

    void anAdapterIsNotGivenAsItsBaseModel() {
        RunDetail run = runStartedWith("ms-swift", "megatron sft --mcore_model base --tuner_type lora");
        run.checkpoints.first().isAdapter = true;
        QCOMPARE(adviceFor(run).command,
                 "cd /w && megatron sft --mcore_model base --tuner_type lora --add_version false "
                 "--finetune false --mcore_adapter /r/checkpoint-9 --output_dir /r");
    }

    void swiftsOldMegatronLoadsTheFolderOfItsCheckpoints() {
        RunDetail run = runStartedWith("ms-swift", "megatron sft --load base --no_save_rng true");
        run.checkpoints.first().path = "/r/iter_0000009";
        QCOMPARE(
            adviceFor(run).command,
            "cd /w && megatron sft --no_save_rng true --add_version false --finetune false --load /r --save /r --no_load_rng true");
        run.startedWith = runStartedWith("ms-swift", "megatron rlhf --load base").startedWith;
        QCOMPARE(
            adviceFor(run).note,
            "No command is known to resume this run. Start it as before with --load PATH/.. --finetune false --ref_load REFERENCE_MODEL, where PATH is this checkpoint's path.");
        run.checkpoints.first().isTracked = false;
        QVERIFY(adviceFor(run).note.endsWith("Write 9 into that file first."));
    }

    void megatronIsToldAStepThatItsTrackerDoesNotName() {
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", {});
        sandbox.write("run/latest_checkpointed_iteration.txt", "20");
        for (const QString& folder : {u"run/iter_0000009"_s, u"run/iter_0000020"_s})
            sandbox.write(folder + "/mp_rank_00/model_optim_rng.pt", "x");
        const Checkpoints found = sandbox.load("run")->checkpoints;
        RunDetail run = runStartedWith("megatron", "python g.py --ckpt-step 3");
        run.runDir = sandbox.path("run");
        run.arguments = {{"ckpt_step", 3}};
        QVERIFY(resumeAdvice(run, found.value(0)).command.endsWith("/run' --ckpt-step 9"));
        QVERIFY(resumeAdvice(run, found.value(1)).command.endsWith("/run'"));
    }

    void settingsThatNoFlagCanGiveGoIntoANewFile() {
        SKIP_ON_WINDOWS("It runs the command in a POSIX shell.");
        const Sandbox sandbox;
        RunDetail run = runStartedWith(
            "llamafactory", "lmf train a.yaml seed=2",
            "{default_system: \"It's $(you)\", dataset: [a, b], cutoff_len: null, eval_strategy: 'no', packing: no, "
            "lr_scheduler_kwargs: {min_lr: 1.0e-6}, overwrite_output_dir: true}");
        run.startedWith.workingFolder = sandbox.path();
        run.startedWith.flags.prepend({"cache_dir", QVariant::fromValue(nullptr)}); // As a stored null is read back.
        const QString program = sandbox.write("bin/llamafactory-cli", "#!/bin/sh\necho \"$1 $3\"; cat \"$2\"\n");
        QVERIFY(QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner));
        QCOMPARE(outputOfShell(sandbox, "PATH=$PWD/bin:$PATH; " + adviceFor(run).command),
                 "train seed=2\n"
                 "cache_dir: null\n"
                 "cutoff_len: null\n"
                 "dataset: [\"a\", \"b\"]\n"
                 "default_system: \"It's $(you)\"\n"
                 "eval_strategy: \"no\"\n"
                 "lr_scheduler_kwargs: {\"min_lr\": 1.0e-06}\n"
                 "packing: no\n"
                 "resume_from_checkpoint: \"/r/checkpoint-9\"\n");
    }

    void secretsAndFurtherNodesArePointedOut() {
        RunDetail run = runStartedWith("ms-swift", "swift sft --hub_token ***");
        run.startedWith.environment = {{"HF_TOKEN", "***"}, {"NNODES", "2"}};
        const ResumeAdvice advice = adviceFor(run);
        QVERIFY2(advice.command.startsWith("cd /w && NNODES=2 swift sft --hub_token '***' "),
                 qPrintable(advice.command));
        QCOMPARE(advice.note, "Each *** in the command stands for a secret: put it back before you run it. Secret "
                              "variables are left out of the command, so set them first: HF_TOKEN. This is one node's "
                              "command. Run it on each node, with that node's rank.");
    }

    void readsWhetherAScriptHandsTheSettingOn_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<ResumeSupport>("expected");
        const auto honoured = ResumeSupport::Honoured;
        const auto ignored = ResumeSupport::Ignored;
        const QString call = "trainer.train(resume_from_checkpoint=args.resume_from_checkpoint)\n";
        QTest::newRow("by name") << "model.train()\n" + call << honoured;
        QTest::newRow("by place") << "t.train(\n    args.resume_from_checkpoint,\n)" << honoured;
        QTest::newRow("through a variable")
            << "start = None\nif a.resume_from_checkpoint:\n  start = a.resume_from_checkpoint\nt.train(resume_from_checkpoint=start)"
            << honoured;
        QTest::newRow("its own option") << "p.add_argument('--resume_from_checkpoint', type=str)\n" + call << honoured;
        QTest::newRow("bare") << "trainer.train()" << ignored;
        QTest::newRow("in a comment") << "# " + call + "trainer.train()" << ignored;
        QTest::newRow("in a string") << "\"\"\"It's \n" + call + "\"\"\"\ntrainer.train()" << ignored;
        QTest::newRow("always the newest") << "trainer.train(resume_from_checkpoint=True)" << ignored;
        QTest::newRow("as a switch") << "t.train(resume_from_checkpoint=a.resume_from_checkpoint is not None)"
                                     << ignored;
        QTest::newRow("another variable")
            << "x = a.resume_from_checkpoint\nt.train(resume_from_checkpoint=y)" << ignored;
        QTest::newRow("its option is a switch")
            << "p.add_argument(\"--resume_from_checkpoint\", action=\"store_true\")\n" + call << ignored;
        QTest::newRow("its parser lacks the option") << "p.add_argument('--output_dir')\n" + call << ignored;
        QTest::newRow("trains elsewhere") << "from lib import main\nmain('\\" << ResumeSupport::Unknown;
    }
    void readsWhetherAScriptHandsTheSettingOn() {
        QFETCH(QString, source);
        QFETCH(ResumeSupport, expected);
        QCOMPARE(resumeSupportOfScript(source), expected);
    }

    void followsTheScriptAndTrlsModelCard() {
        const Sandbox sandbox;
        sandbox.writeCheckpoint("run/checkpoint-9");
        RunContext context = contextFor(sandbox.path("run"));
        context.record.startedWith = {.command = {"torchrun", "a.py"}, .workingFolder = sandbox.path()};
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(context)->resumeSupport, ResumeSupport::Unknown);
        sandbox.write("a.py", "trainer.train()");
        QCOMPARE(reader.load(context)->resumeSupport, ResumeSupport::Ignored);
        sandbox.write("a.py", "trainer.train(args.resume_from_checkpoint)");
        QCOMPARE(reader.load(context)->resumeSupport, ResumeSupport::Honoured);
        context.record.startedWith.command = {"trl", "sft"};
        for (const auto& [version, expected] :
             {std::pair("0.29.1"_ba, ResumeSupport::Ignored), std::pair("1.14.0"_ba, ResumeSupport::Ignored),
              std::pair("1.14.1"_ba, ResumeSupport::Honoured), std::pair("1.15.0.dev0"_ba, ResumeSupport::Unknown),
              std::pair("2.0.0.dev0"_ba, ResumeSupport::Honoured)}) {
            sandbox.write("run/README.md", "### Framework versions\n\n- TRL: " + version + '\n');
            QCOMPARE(RunReader(sandbox.host).load(context)->resumeSupport, expected);
        }
    }

    void givesCommandsToChatAndToMerge() {
        RunDetail run;
        run.runDir = "/r";
        run.trainer = "ms-swift";
        const Checkpoint adapter{.step = 9,
                                 .path = "/r/c 9",
                                 .condition = Checkpoint::WeightsOnly,
                                 .isAdapter = true,
                                 .hasModelFiles = true};
        const Checkpoint whole{.step = 9, .path = "/r/c9", .condition = Checkpoint::Resumable, .hasModelFiles = true};
        QCOMPARE(useCommand(run, adapter, Use::Chat), "swift infer --adapters '/r/c 9'");
        QCOMPARE(useCommand(run, adapter, Use::Merge), "swift export --adapters '/r/c 9' --merge_lora true");
        QCOMPARE(useCommand(run, whole, Use::Merge), "");
        QCOMPARE(useCommand(run, {9, "/r/c9", Checkpoint::Incomplete}, Use::Chat), "");
        QCOMPARE(useCommand(run, {9, "/r/iter_0000009", Checkpoint::Resumable}, Use::Chat), "");
        run.arguments = {{"use_hf", true}, {"micro_batch_size", 1}};
        QCOMPARE(useCommand(run, whole, Use::Chat), "swift infer --model /r/c9 --use_hf true");
        run.trainer = "llamafactory";
        QCOMPARE(useCommand(run, adapter, Use::Chat), "");
        run.arguments = {{"model_name_or_path", "m"}, {"template", "qwen"}};
        run.startedWith.workingFolder = "/w";
        run.startedWith.environment = {{"USE_MODELSCOPE_HUB", "1"}, {"NPROC_PER_NODE", "8"}, {"HF_TOKEN", "***"}};
        QCOMPARE(useCommand(run, whole, Use::Chat),
                 "cd /w && USE_MODELSCOPE_HUB=1 llamafactory-cli chat --model_name_or_path /r/c9 --template qwen");
        run.startedWith = {};
        QCOMPARE(useCommand(run, adapter, Use::Merge),
                 "llamafactory-cli export --adapter_name_or_path '/r/c 9' --export_dir '/r/c 9-merged' "
                 "--model_name_or_path m --template qwen");
        run.arguments = {{"model_name_or_path", "m"}, {"adapter_name_or_path", "pt,sft"}, {"trust_remote_code", true}};
        QCOMPARE(useCommand(run, adapter, Use::Chat), "llamafactory-cli chat --adapter_name_or_path 'pt,/r/c 9' "
                                                      "--model_name_or_path m --trust_remote_code true");
        run.arguments += Argument{"create_new_adapter", true};
        QVERIFY(useCommand(run, adapter, Use::Chat).contains("--adapter_name_or_path 'pt,sft,/r/c 9' "));
        RunDetail crafted = run;
        crafted.arguments += Argument{"template", "--export_hub_model_id"};
        QCOMPARE(useCommand(crafted, adapter, Use::Chat), "");
        run.arguments += Argument{"stage", "rm"};
        QCOMPARE(useCommand(run, adapter, Use::Chat), "");
        QVERIFY(useCommand(run, adapter, Use::Merge).contains("--stage rm"));
    }

    void aLogSuppliesOnlyQuotedValues() {
        SKIP_ON_WINDOWS("It runs the command in a POSIX shell.");
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", {});
        sandbox.write(
            "run/run.log",
            "run sh: `/evil/python -m torch.distributed.run --nproc_per_node 2 /evil/swift/cli/sft.py --system $(touch;x)' --hub_token abc`\n");
        const QString checkpoint = sandbox.writeCheckpoint("run/checkpoint-9");
        const QString command = adviceFor(*sandbox.load("run")).command;
        QVERIFY2(command.startsWith("NPROC_PER_NODE=2 swift sft "), qPrintable(command));
        QVERIFY(adviceFor(*sandbox.load("run")).note.startsWith("The command comes from the log."));
        QVERIFY(!command.contains("evil"));
        QVERIFY(!command.contains("token abc"));
        const QStringList words =
            outputOfShell(sandbox, "swift() { printf '%s\\n' \"$@\"; }; " + command).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(words.value(2), "$(touch;x)'");
        QCOMPARE(words.last(), checkpoint);
    }
};

REGISTER_TEST(ResumeCommandsTest);

} // namespace
} // namespace tw::test

#include "resume_commands_test.moc"

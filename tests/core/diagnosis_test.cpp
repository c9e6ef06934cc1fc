#include "base/documents.h"
#include "base/embedded.h"
#include "base/language.h"
#include "engine/report.h"
#include "runs/sources/log_launches.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/training.h"

#include <QRandomGenerator>
#include <QTest>

namespace tw::test {
namespace {

constexpr auto kTracebackHeader = "Traceback (most recent call last):\n";
constexpr auto kLauncherReport = "E0101 api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 7) of binary: python\n";
constexpr auto kSlurmLimit = "*** JOB 7 CANCELLED AT noon DUE TO TIME LIMIT ***\n";
constexpr auto kWhileHandling = "\nDuring handling of the above exception, another exception occurred:\n\n";

/// Two lines. A file under `lib/` is an installed one.
QByteArray frameAt(QByteArray file, int line, const QByteArray& function) {
    return "  File \"" + file.replace("lib/", "/env/site-packages/") + "\", line " + QByteArray::number(line) +
           ", in " + function + "\n    work()\n";
}

/// Four lines, and those of the frames.
QByteArray uncaught(const QByteArray& exception, const QByteArray& frames = {}) {
    return kTracebackHeader + frameAt("train.py", 9, "<module>") + frames + exception + '\n';
}

QByteArray caught(const QByteArray& exception) {
    return kTracebackHeader + frameAt("util.py", 5, "attempt") + exception + '\n';
}

QByteArray eachLineAfter(const QByteArray& start, const QByteArray& lines) {
    return start + lines.chopped(1).replace('\n', '\n' + start) + '\n';
}

/// A line for every tenth step.
QByteArray stepLines(int first, int last, const QByteArray& total = {}) {
    QByteArray lines;
    for (int step = first; step <= last; step += 10)
        lines += "step " + QByteArray::number(step) + total + " | loss " + QByteArray::number(9 - step / 50.0) + '\n';
    return lines;
}

/// The state, and of the first finding its signature, its line and the user's frame.
QString diagnosisOf(const QByteArray& log) {
    const Sandbox sandbox;
    const QString path = sandbox.write("train.log", log);
    setModified(path, kLongAgo);
    const DetailPtr run = RunReader(sandbox.host).load(contextFor({}, path));
    QStringList words{stateName(run->state())};
    if (const Finding finding = run->findings.value(0); !run->findings.isEmpty() && finding.signature()) {
        words << (finding.cause.isUploading ? "upload" : finding.signature()->name)
              << QString::number(finding.cause.line);
        if (const auto& frame = finding.cause.ownFrame)
            words += frame->file + ':' + QString::number(frame->line);
    }
    return words.join(' ');
}

void addLogRow(const char* name, const QByteArray& log, const char* expected) {
    QTest::newRow(name) << log << QString(expected);
}

void addTracebackRows() {
    const QByteArray inner = frameAt("model.py", 41, "forward") + frameAt("lib/torch/nn/linear.py", 7, "forward");
    const QByteArray shapes = "RuntimeError: mat1 and mat2 shapes cannot be multiplied";
    addLogRow("the user's innermost frame", uncaught(shapes, inner), "failed shapes 8 model.py:41");
    addLogRow("a syntax error", "  File \"train.py\", line 3\n    x = (\n        ^\nSyntaxError: never closed\n",
              "failed syntax 4 train.py:3");
    addLogRow("a frame with no file", uncaught(shapes, "  File \"\", line 0, in _start\n"),
              "failed shapes 5 train.py:9");
    addLogRow("a printed stack", stepLines(10, 30) + inner + "Note: slow\n", "ended");
    addLogRow("Ray", uncaught("ray.exceptions.RayTaskError(RuntimeError): ray::Actor.fit() (pid=7)") + inner + shapes,
              "failed shapes 9 model.py:41");
    addLogRow("a loader worker",
              uncaught("KeyError: Caught KeyError in DataLoader worker process 0.") + "Original " + kTracebackHeader +
                  frameAt("lib/worker.py", 1, "_worker_loop") + frameAt("rows.py", 12, "__getitem__") + "KeyError: 'a'",
              "failed bad_data 10 rows.py:12");
    addLogRow("a spawned process",
              uncaught("torch.multiprocessing.spawn.ProcessRaisedException:") + "\n-- Process 0 terminated:\n" +
                  kTracebackHeader + inner + shapes,
              "failed shapes 12 model.py:41");
    addLogRow("torchrun's summary",
              kLauncherReport + uncaught("elastic.errors.ChildFailedError:") + "  traceback : " + kTracebackHeader +
                  eachLineAfter("  ", frameAt("lib/elastic/errors.py", 1, "wrapper") + inner + shapes + '\n'),
              "failed shapes 13 model.py:41");
    addLogRow("a logger's stamps",
              eachLineAfter("ERROR 01-02 10:00:00 [core.py:7] ", caught("queue.Empty")) +
                  uncaught("RuntimeError: Engine core initialization failed."),
              "failed exception 4 util.py:5");
    addLogRow("Rich",
              "╭──── Traceback (most recent call last) ────╮\n│ /home/a/very/long/pa │\n│ th/train.py:8 in main │\n"
              "│ ❱ 8 │ work('CUDA out of memory') │\n╰────╯\nNameError: name 'work' is not defined\n",
              "failed exception 6 /home/a/very/long/path/train.py:8");
    addLogRow("a notebook",
              "ValueError          Traceback (most recent call last)\nCell In[3], line 2\n----> 2 fit()\n\n"
              "File /env/site-packages/a.py:5, in fit()\n----> 5 check()\n\nValueError: Loss is NaN\n",
              "failed not_finite 8 In[3]:2");
    addLogRow("labelled ranks interleave",
              "[rank0]: Traceback (most recent call last):\n[rank1]: Traceback (most recent call last):\n" +
                  eachLineAfter("[rank1]: ", inner) + eachLineAfter("[rank0]: ", frameAt("sync.py", 2, "wait")) +
                  "[rank0]: RuntimeError: Socket Timeout\n[rank1]: " + shapes,
              "failed shapes 10 model.py:41");
    addLogRow("bare ranks interleave",
              QByteArray(kTracebackHeader).repeated(2) + inner + "    work()KeyErrorKeyError: : 'a''a'\n",
              "failed exception 7 model.py:41");
    addLogRow("a chain ends in a vaguer error",
              caught("OSError: Permission denied") + kWhileHandling + uncaught("Exception: no"),
              "failed permission 4 util.py:5");
    addLogRow("Ctrl-C in a handler", caught("queue.Empty") + kWhileHandling + uncaught("KeyboardInterrupt"), "stopped");
    addLogRow("a caught error before the fatal one", caught("ImportError: no apex") + uncaught(shapes),
              "failed shapes 8 train.py:9");
    addLogRow("a caught error that it has survived before",
              stepLines(10, 30) + caught("KeyError: 1") + stepLines(40, 60) + caught("KeyError: 2"), "ended");
    addLogRow("a monitor has died long before",
              uncaught("ImportError: no").replace("train.py", "monitor.py") + QByteArray("busy\n").repeated(50) +
                  uncaught(shapes),
              "failed shapes 58 train.py:9");
    const QByteArray emptyBar = "  0%| | 0/9 [00:00<?, ?it/s]\n";
    addLogRow("a bar is drawn again at the exit", stepLines(10, 30) + emptyBar + uncaught(shapes) + emptyBar,
              "failed shapes 8 train.py:9");
    addLogRow("the others wait for a rank that caught an error",
              stepLines(10, 30) + caught(shapes) + QByteArray("busy\n").repeated(50) +
                  "Watchdog caught collective operation timeout\n",
              "failed shapes 7 util.py:5");
    addLogRow("Hydra trims the stack",
              "Error executing job with overrides: []\n" + caught(shapes) + uncaught("KeyError: 1", inner),
              "failed shapes 5 util.py:5");
    const QByteArray inThread = "Exception in thread T:\n"_ba + kTracebackHeader +
                                frameAt("lib/threading.py", 5, "_bootstrap_inner") + frameAt("feed.py", 7, "fill") +
                                shapes + '\n';
    addLogRow("a thread dies, and no step follows", stepLines(10, 30) + inThread, "ended shapes 10 feed.py:7");
    addLogRow("a thread dies, and steps follow", stepLines(10, 30) + inThread + stepLines(40, 50), "ended");
    const QByteArray opening = "Reading the settings\nBuilding the data module\nBuilding the network\n";
    addLogRow("a logged error, and another start",
              opening + caught(shapes) + opening + "It is under way\n"_ba.repeated(60), "ended");
    addLogRow("the start after Ctrl-C lacks a module",
              stepLines(10, 30) + uncaught("KeyboardInterrupt") + uncaught("ModuleNotFoundError: No module named 'x'"),
              "failed module 11 train.py:9");
    addLogRow("a program that is not Python", "allocating\n[cuBLAS ERROR]: 13 matmul.cuh 216\n", "failed gpu_call 2");
    addLogRow("a chain in a thread",
              stepLines(10, 30) + "Exception in thread T:\n" + caught("KeyError: 1") + kWhileHandling + caught(shapes),
              "ended");
    addLogRow("a finalizer",
              stepLines(10, 30) + kTracebackHeader + frameAt("lib/util.py", 1, "_run_finalizers") + "OSError: busy\n",
              "ended");
    addLogRow("a traceback in a warning",
              stepLines(10, 30) + eachLineAfter("W0101 10:00:00 frame.py:8] ", caught(shapes)), "ended");
    addLogRow("the limit comes long after the death", kLauncherReport + QByteArray(kSlurmLimit), "failed aftermath 1");
    addLogRow("the limit comes long after a caught error",
              caught("KeyError: 1") + QByteArray("busy\n").repeated(50) + kSlurmLimit, "failed time_limit 55");
}

void addEndingRows() {
    const QByteArray steps = stepLines(10, 60);
    const QByteArray all = stepLines(10, 60, "/60");
    const QByteArray upload = frameAt("lib/huggingface_hub/hf_api.py", 1, "push_to_hub");
    addLogRow("the total", all, "finished");
    addLogRow("the last report before the total", stepLines(0, 50, "/60"), "finished");
    addLogRow("one report short", stepLines(10, 50, "/60"), "ended");
    addLogRow("the steps among its settings", "Namespace(lr=0.1, max_steps=60)\n" + steps, "finished");
    const QByteArray epochs =
        "Epoch [1][4/9] loss: 3.0\nEpoch [1][8/9] loss: 2.5\nEpoch [2][4/9] loss: 2.0\nEpoch [2][8/9] loss: 1.5\n";
    addLogRow("the epochs among its settings", "total_epochs = 2\n" + epochs, "finished");
    addLogRow("an epoch short", "total_epochs = 3\n" + epochs, "ended");
    addLogRow("MMEngine's last epoch",
              "max_epochs=2\nEpoch(train) [1][14/14]  loss: 0.5\nEpoch(train) [2][14/14]  loss: 0.4\n", "finished");
    addLogRow("Lightning stops early", "val_loss did not improve. Signaling Trainer to stop.\n", "finished");
    addLogRow("early stopping", stepLines(10, 60, "/900") + "Epoch 4: early stopping\n", "finished");
    addLogRow("results that come only once", steps + "Test accuracy: 0.9\n", "finished");
    addLogRow("results after each report", stepLines(10, 60).replace("\n", "\nTest accuracy: 0.9\n"), "ended");
    addLogRow("a closing line", steps + "12:00 INFO Training complete!\n", "finished");
    addLogRow("another rank's last step", stepLines(10, 50) + "Training complete\n" + stepLines(60, 60), "finished");
    addLogRow("an error that is announced",
              steps + "Training failed: shape mismatch\n" + caught("ValueError: shape mismatch"),
              "failed shapes 11 util.py:5");
    addLogRow("a promise", steps + "We will test when training is finished\n", "ended");
    addLogRow("a routine line", stepLines(10, 30) + "Training done.\n" + stepLines(40, 60) + "Training done.\n",
              "ended");
    addLogRow("a launcher's success", steps + "[launch.py:3:main] Process 7 exits successfully.\n", "finished");
    addLogRow("an orderly exit far from the total", stepLines(10, 60, "/900") + "wandb: Run summary:\n", "ended");
    addLogRow("a full bar", steps + "Test: 100%|#| 9/9 [00:09<00:00, 1.00it/s]\n", "finished");
    addLogRow("steps after a full bar", steps + "Test: 100%|#| 9/9 [00:09<00:00, 1.00it/s]\n" + stepLines(70, 70),
              "ended");
    addLogRow("a job script's echo", steps + uncaught("KeyError: 1") + "Training finished\n",
              "failed exception 10 train.py:9");
    addLogRow("DeepSpeed's interrupt", steps + "[launch.py:3] Main process received SIGINT, exiting\n", "stopped");
    const QByteArray killing = steps + "[launch.py:3] Killing subprocess 7\n";
    addLogRow("a launcher ends its ranks", killing, "stopped");
    addLogRow("because one has died", killing + "['python'] exits with return code = -9\n", "failed sigkill 8");
    addLogRow("an exception of C++", steps + "  what():  CUDA error: unspecified launch failure\n",
              "failed device_failure 7");
    addLogRow("an upload fails in a thread", all + "Exception in thread T:\n" + uncaught("OSError: no", upload),
              "finished upload 13");
    addLogRow("a crash after training", all + "Training complete\n" + uncaught("KeyError: 1"),
              "failed exception 11 train.py:9");
    addLogRow("a lost peer after training", steps + "Training complete\nncclRemoteError: gone\n", "finished peer 8");
    addLogRow("a failed upload", all + uncaught("requests.exceptions.HTTPError: 500", upload),
              "finished upload 12 train.py:9");
    addLogRow("a failed upload that was caught", all + "Failed to push to the hub: 401\n", "finished upload 7");
}

void addRelaunchRows() {
    const QByteArray first = "Reading the tokens of shard 1\n" + uncaught("KeyError: 1");
    const QByteArray second = uncaught("SyntaxError: bad");
    addLogRow("the same script dies again", first + second, "failed syntax 9 train.py:9");
    addLogRow("but these were ranks", first + second + kLauncherReport, "failed exception 5 train.py:9");
    addLogRow("the first line comes again",
              first + kLauncherReport + "Reading the tokens of shard 2\n" + second + kLauncherReport,
              "failed syntax 11 train.py:9");
    addLogRow("a launcher starts after a stop",
              uncaught("KeyboardInterrupt") + "Started a local Ray instance\n" + second, "failed syntax 9 train.py:9");
    addLogRow("a slower rank prints the first line",
              first + "Reading the tokens of shard 2\n" + kLauncherReport + uncaught("errors.ChildFailedError:"),
              "failed exception 5 train.py:9");
    addLogRow("a script that cannot be parsed",
              first + kLauncherReport + "  File \"fit.py\", line 3\nSyntaxError: bad\n", "failed syntax 8 fit.py:3");
    addLogRow("a repeated line alone", first + "Reading the tokens of shard 1\n", "failed exception 5 train.py:9");
    addLogRow("refused arguments after a success",
              stepLines(10, 60) + "Training complete\nfit: error: argument --lr: invalid value\n",
              "failed arguments 8");
    addLogRow("conda run",
              uncaught("KeyError: 1") + "ERROR conda.cli.main_run:execute(1): `conda run a` failed.\n" +
                  stepLines(10, 60),
              "failed exception 4 train.py:9");
}

class DiagnosisTest : public QObject {
    Q_OBJECT
private slots:
    void memoryAdviceTakesThePhaseFromTheFramesAndTheBatchFromNeoX() {
        const Sandbox sandbox;
        const QByteArray log =
            "------ arguments ------\n  batch_size ........ 16..........updated\n"
            "  num_layers ........ 2..........default\n---- end of arguments ----\n"
            "Evaluating:  50%|#  | 1/2 [00:01<00:01, 1.0it/s]\n" +
            uncaught("RuntimeError: CUDA out of memory.", frameAt("lib/torch/_tensor.py", 7, "backward"));
        const QString advice = adviceOf(sandbox.load({}, sandbox.write("train.log", log))->findings.value(0));
        QVERIFY2(advice.startsWith("The batch size is 16"), qPrintable(advice));
    }

    void dictsAreSpreadOverABarThatWasDrawnOnce() {
        const Sandbox sandbox;
        const QString log = sandbox.write("output.log", "  0%|   | 0/20 [00:00<?, ?it/s]\n"
                                                        "{'loss': 2.5, 'learning_rate': 0.1, 'epoch': 0.5}\n"
                                                        "{'loss': 1.5, 'learning_rate': 0.1, 'epoch': 1.0}\n"
                                                        "{'train_runtime': 9.0, 'train_loss': 2.0, 'epoch': 1.0}\n");
        const DetailPtr run = sandbox.load({}, log);
        QCOMPARE(run->step, 20);
        QCOMPARE(run->curves["train/loss"].line.valueAt(10), 2.5);
    }

    void judgesALog_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("expected");
        addTracebackRows();
        addEndingRows();
        addRelaunchRows();
    }
    void judgesALog() {
        QFETCH(const QByteArray, log);
        QTEST(diagnosisOf(log), "expected");

        const auto endOf = [&](QRandomGenerator* cuts) {
            LogLaunches parser(true);
            ProgressCollapser rows;
            for (std::string_view rest = view(log); !rest.empty();) {
                const std::string_view piece = rest.substr(0, cuts ? 1 + cuts->bounded(40U) : rest.size());
                rows.feed(piece, parser);
                rest.remove_prefix(piece.size());
            }
            rows.peek(parser);
            const ConsoleLaunch last = parser.finish().back().console();
            return std::tuple(last.serial, last.ending, last.cause, last.closing.has_value());
        };
        QRandomGenerator cuts(7);
        QVERIFY(endOf(&cuts) == endOf(nullptr));
    }

    void everyRuleOnExceptionsIsReachedByItsExample() {
        const QVariantMap groups = parseYamlMap(view(embeddedFile(":/exceptions.yaml"))).valueOr({});
        QCOMPARE(groups.size(), 2);
        QStringList missed;
        for (const QVariant& rule : groups["rules"].toList() + groups["guesses"].toList()) {
            QByteArray log = kTracebackHeader + frameAt("train.py", 1, "main");
            for (const QString& line : rule.toMap()["example"].toStringList()) {
                const bool isFrame = line.startsWith("lib/") || line.startsWith("own/");
                log += isFrame ? frameAt(line.section(':', 0, 0).toUtf8(), 1, line.section(':', 1).toUtf8()).chopped(11)
                               : QByteArray(line.toUtf8() + '\n');
            }
            if (const QString found = diagnosisOf(log); found.section(' ', 1, 1) != rule.toMap()["cause"])
                missed += rule.toMap()["example"].toStringList().last().left(40) + " gave " + found;
        }
        QVERIFY2(missed.isEmpty(), qPrintable(missed.join('\n')));
    }

    void adviceUsesTheRunsSettings_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QByteArray>("error");
        QTest::addColumn<QString>("advice");
        const QByteArray lack = "RuntimeError: CUDA out of memory. Tried to allocate 2.30 GiB.";
        QTest::newRow("a large batch")
            << R"("per_device_train_batch_size": 8, "gradient_checkpointing": false)"_ba << uncaught(lack)
            << "The failed allocation was 2.3 GiB. The batch size is 8: lower it, and accumulate gradients instead. "
               "Gradient checkpointing is off: turn it on.";
        QTest::newRow("a shared device")
            << R"("per_device_train_batch_size": 1, "max_length": 4096)"_ba
            << uncaught(lack +
                        " GPU 0 has a total capacity of 80.00 GiB of which 1.00 GiB is free, this process has 9.00 GiB")
            << "The failed allocation was 2.3 GiB. Other processes held 70.0 GiB of this device, so free it first or "
               "choose another. The batch size is already 1, so lower the length of 4,096 tokens, or shard the model.";
        QTest::newRow("an evaluation")
            << R"("per_device_eval_batch_size": 16)"_ba << uncaught(lack, frameAt("lib/t.py", 1, "evaluation_loop"))
            << "The failed allocation was 2.3 GiB. It was evaluating with a batch size of 16: lower that.";
        QTest::newRow("a NaN") << R"("learning_rate": 0.5)"_ba << uncaught("ValueError: Loss is NaN")
                               << "Lower the learning rate, or use bf16 instead of fp16. The learning rate is 0.5.";
    }
    void adviceUsesTheRunsSettings() {
        QFETCH(const QByteArray, settings);
        QFETCH(const QByteArray, error);
        const Sandbox sandbox;
        sandbox.write("run/args.json", R"({"swift_version": "4", )" + settings + '}');
        sandbox.write("run/runs/run.log", error);
        QTEST(adviceOf(sandbox.load("run")->findings.value(0)), "advice");
    }

    void adviceFitsTheStateInBothLanguages() {
        const Sandbox sandbox;
        Training().writeCheckpoint(sandbox, 40);
        sandbox.write("run/run.log", Training{.last = 50}.console() + '\n' + uncaught("SyntaxError: bad"));
        const DetailPtr run = sandbox.load("run");
        Finding finding = run->findings.value(0);
        QCOMPARE(adviceOf(finding), "Correct the line that the traceback shows. You can resume from step 40.");
        QVERIFY(reportOf(*run).contains("In your code: `train.py:9`"));
        finding.context.isAlive = true;
        setLanguage(Language::Chinese);
        const QString chinese = adviceOf(finding);
        setLanguage(Language::English);
        QCOMPARE(chinese, u"请修正调用栈指出的那一行。任务的其余进程仍在等待，请停止该任务。"_s);
    }
};

REGISTER_TEST(DiagnosisTest);

} // namespace
} // namespace tw::test

#include "diagnosis_test.moc"

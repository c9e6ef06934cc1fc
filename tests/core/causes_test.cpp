#include "base/language.h"
#include "engine/report.h"
#include "model/finding.h"
#include "runs/sources/log_launches.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>

namespace tw::test {
namespace {

constexpr auto kBegun = "\rTrain: 9%|#| 1/9 [00:01<00:01, 1.00it/s]\n";
constexpr auto kTimeout =
    "[E101] [Rank %1] Watchdog caught collective operation timeout: WorkNCCL(Timeout(ms)=600000)\n";

QByteArray raised(const QByteArray& exception, const QByteArray& label = {}) {
    return label + "Traceback (most recent call last):\n" + label + "  File \"a.py\", line 1, in <module>\n" + label +
           exception + '\n';
}

DetailPtr runOfLog(const Sandbox& sandbox, const QByteArray& log) {
    sandbox.write("run/run.log", kBegun + log);
    return sandbox.load("run");
}

class CausesTest : public QObject {
    Q_OBJECT
private slots:
    void everyExampleGivesItsSignature() {
        const Sandbox sandbox;
        for (const Signature& signature : signatures()) {
            QCOMPARE(signature.examples.isEmpty(), signature.texts.empty());
            QVERIFY2(
                u"memory disk config environment data code checkpoint hub communication hardware numerics outside"_s
                    .split(' ')
                    .contains(signature.category),
                qPrintable(signature.name));
            for (const QString& example : signature.examples) {
                const DetailPtr run = runOfLog(sandbox, example.toUtf8() + '\n');
                const Finding finding = run->findings.value(0);
                QVERIFY2(run->state() == State::Failed, qPrintable(example));
                QVERIFY2(finding.cause.signature == &signature, qPrintable(example));
                QCOMPARE(finding.cause.line, 2);
                QCOMPARE(finding.kind(), signature.kind);
            }
        }
    }

    void namesTheFirstRealCause_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("expected"); // Signature, line and rank.
        const QByteArray timeout = QString(kTimeout).arg(0).toUtf8();
        const QByteArray limit = "*** JOB 7 CANCELLED AT noon DUE TO TIME LIMIT ***\n";
        const QByteArray killed = "failed (exitcode: -9) local_rank: 3 (pid: 77)\n";
        const QByteArray childFailed = raised("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ");
        QTest::newRow("unknown exception") << raised("mylib.Unsupported: no") << "exception 4 -1";
        QTest::newRow("no message") << raised("StopIteration", "[rank2]: ") + childFailed << "exception 4 2";
        QTest::newRow("as a list")
            << "4: ['Traceback (most recent call last):\\n', '  File a\\n', 'KeyError: 1\\n']\n"_ba
            << "exception 2 4";
        QTest::newRow("the victim speaks first") << timeout + raised("ValueError: x", "[rank1]: ") << "exception 5 1";
        QTest::newRow("specific beats unknown")
            << raised("KeyError: 1", "[rank0]: ") + raised("RuntimeError: CUDA out of memory", "[rank1]: ")
            << "cuda_oom 7 1";
        QTest::newRow("the earlier of two") << raised("OSError: [Errno 28] No space left on device") +
                                                   raised("RuntimeError: CUDA out of memory") + childFailed
                                            << "disk_full 4 -1";
        QTest::newRow("a timeout alone") << timeout + "Fatal Python error: Aborted\n" + childFailed +
                                                "  exitcode  : -9 (pid: 7)\n"
                                         << "nccl_timeout 2 0";
        QTest::newRow("killed") << raised("RuntimeError: Connection closed by peer", "[rank0]: ") + killed + childFailed
                                << "sigkill 5 3";
        QTest::newRow("the kernel did it") << killed + "Detected 1 oom_kill event\n"
                                           << "oom_kill 3 -1";
        QTest::newRow("the limit explains what follows")
            << limit + raised("RuntimeError: CUDA out of memory") << "time_limit 2 -1";
        QTest::newRow("but not what came before") << raised("ValueError: x") + limit << "exception 4 -1";
        QTest::newRow("the signal comes first") << "Received 15 death signal\n" + limit << "time_limit 3 -1";
        QTest::newRow("source code")
            << "Traceback (most recent call last):\n    raise Error('CUDA out of memory')\nValueError: x\n"_ba
            << "exception 4 -1";
        QTest::newRow("an assertion's source")
            << "Traceback (most recent call last):\n  File \"a\"\n    assert 'CUDA out of memory' in x\nAssertionError\n"_ba
            << "exception 5 -1";
        QTest::newRow("NCCL's view of a kill")
            << raised("torch.distributed.DistBackendError: NCCL error in x", "[rank0]: ") + killed << "sigkill 5 3";
        const QByteArray loading = "\rLoading checkpoint shards: 50%|#| 1/2 [00:01<00:01, 1.00it/s]\n";
        const QByteArray catalog = raised("RuntimeError: CUDA out of memory");
        QTest::newRow("a relaunch dies while loading") << limit + loading + catalog << "cuda_oom 6 -1";
        QTest::newRow("Megatron's relaunch")
            << "[after training is done] datetime: x\n------------------------ arguments ------------------------\n" +
                   raised("KeyError: 1")
            << "exception 6 -1";
        QTest::newRow("the last save") << "Training completed. Do not forget to share\n" +
                                              raised("OSError: No space left on device")
                                       << "disk_full 5 -1";
        QTest::newRow("NFS's leftovers") << raised("OSError: [Errno 16] Device or resource busy: '.nfs01'") + limit
                                         << "time_limit 5 -1";
        QTest::newRow("an ignored one first")
            << "Exception ignored in: <f>\n" + raised("OSError: No space left on device") + raised("ValueError: x")
            << "exception 8 -1";
        QTest::newRow("chained on a rank")
            << raised("KeyError: 1", "[rank1]: ") +
                   "[rank0]: chatter\n[rank0]: chatter\n[rank1]: During handling of the above exception\n" +
                   raised("TypeError: 2", "[rank1]: ")
            << "exception 10 1";
    }
    void namesTheFirstRealCause() {
        QFETCH(QByteArray, log);
        QFETCH(QString, expected);
        const Cause cause = runOfLog(Sandbox(), log)->findings.value(0).cause;
        QVERIFY(cause.signature);
        QCOMPARE(u"%1 %2 %3"_s.arg(cause.signature->name).arg(cause.line).arg(cause.rank.value_or(-1)), expected);
    }

    void lookAlikesRaiseNothing_data() {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768",
              "[ERROR:swift] There are error run git command.",
              "ddp_timeout=18000000, ignore_args_error=True, logging_nan_inf_filter=True",
              "Lower it to avoid out-of-memory errors", "2 pytorch allocator cache flushes since last step",
              "n1:7:7 [0] NCCL INFO Init COMPLETE", "[W NNPACK.cpp:64] Could not initialize NNPACK!",
              "Warning: the operator will fall back to run on the CPU",
              "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.",
              "destroy_process_group() was not called before program exit",
              "E0000 cuda_dnn.cc:8310] Unable to register cuDNN factory",
              "[INFO:swift] [INPUT] RuntimeError: CUDA out of memory", "│ Why Segmentation fault? │",
              "Response: CUDA out of memory means that", "[rank0]: {'completion': 'No space left on device'}",
              "image.py:13: UserWarning: Failed to load image extension: Error undefined symbol: _ZN3c10",
              "[W socket.cpp:426] WARNING The server socket has failed to listen on [::]:29500"})
            QTest::newRow(line) << line;
    }
    void lookAlikesRaiseNothing() {
        QFETCH(QString, line);
        const DetailPtr run = runOfLog(Sandbox(), line.toUtf8() + '\n');
        QCOMPARE(run->state(), State::Ended);
        QVERIFY(run->findings.isEmpty());
    }

    void groupsRankErrorsAndSuspectsTheSilentRank() {
        QByteArray log;
        for (const int rank : {0, 1, 3, 4})
            log += QString(kTimeout).arg(rank).toUtf8();
        const Findings findings = runOfLog(Sandbox(), log)->findings;
        QCOMPARE(findings.size(), 1);
        QCOMPARE(
            falloutOf(findings.first()),
            "Ranks 0-1, 3-4 reported the same. The hang began 10 min before this line. Suspect rank 2, which did not report it.");
    }

    void saysThatItWasEvaluating() {
        const Finding finding = runOfLog(Sandbox(), "\rVal: 9%|#| 1/5 [00:01<00:01, 1.00it/s]\n" +
                                                        raised("RuntimeError: CUDA out of memory", "[rank3]: "))
                                    ->findings.value(0);
        QCOMPARE(headlineOf(finding), "Out of GPU memory · rank 3 · during evaluation · step 1");
    }

    void anErrorAfterTheEndIsOnlyNoted() {
        const DetailPtr run =
            runOfLog(Sandbox(), "[INFO:swift] End time of running main\n" + QString(kTimeout).arg(0).toUtf8());
        QCOMPARE(run->state(), State::Finished);
        QVERIFY(run->findings.size() == 1);
        QVERIFY(run->findings.first().level == Finding::Info);
    }

    void aCollapsedLossScaleIsAnError() {
        const QByteArray overflow = "OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 1, reducing to 1\n";
        QVERIFY(runOfLog(Sandbox(), overflow.repeated(9))->findings.isEmpty());
        QCOMPARE(runOfLog(Sandbox(), overflow.repeated(10))->findings.value(0).kind(), "loss_scale");
    }

    void webhooksAndBareKeysAreMasked() {
        const QString report = reportOf(*runOfLog(
            Sandbox(),
            raised(
                "OSError: https://hooks.slack.com/services/T0/B0/SECRET https://open.feishu.cn/open-apis/bot/v2/hook/SECRET login(key='SECRET0123456789012345678901234567890123')")));
        QVERIFY2(report.contains("hooks.slack.com"), qPrintable(report));
        QVERIFY2(!report.contains("SECRET"), qPrintable(report));
    }

    void aSecretAtTheCutIsMasked() {
        const QByteArray line = "OSError: " + QByteArray(960, '.') + " https://alice:SECRETSECRETSECRETSECRET@host";
        const QString report = reportOf(*runOfLog(Sandbox(), raised(line)));
        QVERIFY2(report.contains("alice:***@host"), qPrintable(report));
        QVERIFY2(!report.contains("SECRET"), qPrintable(report));
    }

    void causesAreFoundBehindEveryLauncherLabel_data() {
        QTest::addColumn<QByteArray>("label");
        for (const QByteArray label : {"", "3: ", " 3: ", "[default3]:", "[rank3]: ", "worker-3: ", "gpu.lab-3: ",
                                       "[1,3]<stdout>:", "[1,3]<stderr>:", "(Worker pid=7) "})
            QTest::newRow("after " + label) << label;
    }
    void causesAreFoundBehindEveryLauncherLabel() {
        QFETCH(const QByteArray, label);
        const Sandbox sandbox;
        sandbox.write("run/run.log",
                      label + "Train:  50%|#| 5/10 [00:01<00:01, 1.00it/s]\n" + raised("KeyError: 3", label));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->step, 5);
        QCOMPARE(run->findings.value(0).cause.text, QString(label + "KeyError: 3").trimmed());
    }

    void onlyTheLastLaunchesAreKept() {
        LogLaunches evidence;
        ProgressCollapser folder;
        for (int launch = 1; launch <= 1500; ++launch)
            folder.feed("[INFO:swift] output_dir: /out/v" + std::to_string(launch) + '\n', evidence);
        const Launches launches = evidence.finish();
        QCOMPARE(launches.size(), size_t(1000));
        QCOMPARE(launches.back().log.value_or(ConsoleLaunch()).outputDir, "/out/v1500");
    }

    void theOtherStreamIsReadToo() {
        const Sandbox sandbox;
        const QString errors = sandbox.write("7.err", raised("ValueError: x"));
        const DetailPtr run = RunReader(sandbox.host).load(contextFor({}, sandbox.write("7.out", kBegun)));
        QCOMPARE(run->findings.value(0).file, errors);
        QCOMPARE(run->shownLog, errors);
    }

    void aReportQuotesSafelyInEitherLanguage() {
        const DetailPtr run =
            runOfLog(Sandbox(), raised("RuntimeError: CUDA out of memory ``` hub_token=hf_0123456789abcdefghijSECRET"));
        QVERIFY(reportOf(*run).contains("## Cause: Out of GPU memory"));
        QVERIFY(reportOf(*run).contains("````\nTraceback (most recent call last):\n  File"));
        QVERIFY(!reportOf(*run).contains("SECRET"));
        setLanguage(Language::Chinese);
        const QString chinese = reportOf(*run);
        setLanguage(Language::English);
        QVERIFY(chinese.contains(u"原因：显存不足"));
    }
};

REGISTER_TEST(CausesTest);

} // namespace
} // namespace tw::test

#include "causes_test.moc"

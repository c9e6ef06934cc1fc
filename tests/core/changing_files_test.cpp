// What happens to files while they are followed. The reports are those that people filed against other monitors.
#include "runs/log/log_index.h"
#include "support/command_line_run.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

void overwrite(const QString& path, qint64 offset, const QByteArray& bytes) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite));
    QVERIFY(file.seek(offset));
    QVERIFY(file.write(bytes) == bytes.size());
}

/// The system's clock for files ticks coarsely. Waits until a write gives the file another change time than it has.
void waitForFileClock(const Sandbox& sandbox, const QString& path) {
    const auto changeTimeOf = [&](const QString& file) { return sandbox.host->stat(file).valueOr({}).changedNs; };
    QTRY_VERIFY(changeTimeOf(sandbox.append("tick", ".")) > changeTimeOf(path));
}

/// One file that is appended to, cut, replaced, and shown with zeros in the place of bytes that arrive later.
struct RestlessFile {
    QString name;
    std::function<QByteArray(int)> content;
    QByteArray unwritten = {};
    QList<std::pair<qint64, QByteArray>> late = {};

    void change(const Sandbox& sandbox, int action, int amount) {
        const QString path = sandbox.path(name);
        const qint64 size = QFileInfo(path).size();
        while (unwritten.size() < 4000)
            unwritten += content(amount);
        const QByteArray bytes = unwritten.left(amount % 4 == 0 ? amount * 12 : amount);
        unwritten.remove(0, action >= 4 ? bytes.size() : 0);
        if (action < 4 && action != 3)
            late.clear();
        if (action == 0) {
            QFile::resize(path, size * amount / 256);
        } else if (action == 1) {
            amount % 2 == 0 ? void(QFile::remove(path)) : void(sandbox.write(name, content(amount)));
        } else if (action == 2) {
            sandbox.replace(name, (amount % 2 == 0 ? readFile(path) : QByteArray()) + content(amount));
        } else if (action == 3) {
            for (const auto& [offset, arrived] : std::exchange(late, {}))
                overwrite(path, offset, arrived);
        } else if (action == 4 && late.size() < 3 && bytes.size() >= 8) {
            late.append({size, bytes});
            sandbox.append(name, QByteArray(bytes.size(), 0));
        } else {
            sandbox.append(name, bytes);
        }
    }
};

/// A run of ten steps that is being followed.
struct Followed {
    Followed() {
        sandbox.write(kEventFile, lossRecords(1, 10));
        (void)look();
    }
    DetailPtr look() { return reader.load(contextFor(sandbox.path("run"))); }
    Curve loss() { return look()->curves["train/loss"]; }

    Sandbox sandbox;
    RunReader reader{sandbox.host};
};

class ChangingFilesTest : public QObject {
    Q_OBJECT
private slots:
    void followingEqualsOpeningAfresh() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&](const std::vector<std::tuple<quint8, quint8, quint8, bool>>& actions) {
            QDir(sandbox.path("run")).removeRecursively();
            sandbox.write("run/args.json",
                          readFile(dataPath("runs/swift-dpo/") + QDir(dataPath("runs/swift-dpo")).entryList({"v*"})[0] +
                                   "/args.json"));
            int value = 0;
            const auto events = [&](int amount) {
                return lossRecords(amount % 16, amount % 16 + 5, float(++value), 1750000000 + amount);
            };
            const auto rows = [&](int amount) {
                return u"{\"loss\": %1, \"global_step/max_steps\": \"%2/99\"}\n"_s.arg(++value)
                    .arg(amount % 30)
                    .toUtf8();
            };
            const auto log = [&](int amount) {
                return QString('\r' + drawing("Train", amount % 30, 99) + u"保存 %1\n"_s.arg(++value)).toUtf8();
            };
            const QString eventFile = "run/runs/" + baseName(kEventFile);
            std::array<RestlessFile, 4> files{{{eventFile + '0', events},
                                               {eventFile + '1', events},
                                               {"run/logging.jsonl", rows},
                                               {"run/run.log", log}}};
            RunReader reader(sandbox.host);
            LogIndex index(sandbox.host, sandbox.path("run/run.log"));
            for (const auto& [file, action, amount, isLookedAt] : actions) {
                files[file % files.size()].change(sandbox, action % 9, amount);
                if (!isLookedAt)
                    continue;
                const DetailPtr followed = reader.load(contextFor(sandbox.path("run")));
                const DetailPtr fresh = sandbox.load("run");
                RC_ASSERT(dump(followed->curves).toStdString() == dump(fresh->curves).toStdString());
                RC_ASSERT(followed->problems == fresh->problems);
                RC_ASSERT(followed->step == fresh->step);
                index.advance(kGiB);
                if (!QFile::exists(index.path()))
                    continue;
                const LogText whole = sandbox.logOf(readFile(index.path()));
                RC_ASSERT(index.text().lastLine == whole.lastLine);
                RC_ASSERT(collapseRange(index.text(), 0, kGiB).rows == collapseRange(whole, 0, kGiB).rows);
            }
        }));
    }
    void aSecondWriterDoesNotFreezeTheFirst() {
        Followed run;
        run.sandbox.write("run/events.out.tfevents.1750000005.far-node.42.0", encode::versionRecord(1750000005));
        QCOMPARE(run.loss().line.size(), 10);
        run.sandbox.append(kEventFile, lossRecords(11, 20));
        QCOMPARE(run.loss().line.size(), 20);
    }
    void aSyncedCopyDoublesNothing() {
        Followed run;
        run.sandbox.write("run/." + baseName(kEventFile) + ".Xy12ab", lossRecords(1, 15));
        QCOMPARE(run.loss().line.size(), 10);
        run.sandbox.replace(kEventFile, lossRecords(1, 20));
        QVERIFY(run.loss().line.size() == 20);
        QVERIFY(run.loss().setAside().empty());
    }
    void zerosThatAreFilledInLeaveNoWarning() {
        Followed run;
        run.sandbox.append(kEventFile, QByteArray(lossRecords(11, 20).size(), 0));
        QCOMPARE(run.loss().line.size(), 10);
        overwrite(run.sandbox.path(kEventFile), lossRecords(1, 10).size(), lossRecords(11, 20));
        QVERIFY(run.loss().line.size() == 20);
        QVERIFY(run.look()->problems.isEmpty());
    }
    void zerosAtTheEndOfALogCostNoSecondReading() {
        const Sandbox sandbox;
        const QByteArray lines = QByteArray("line\n").repeated(100'000);
        LogIndex index(sandbox.host, sandbox.write("a.log", lines + QByteArray(10, 0)));
        index.advance(kGiB);
        overwrite(index.path(), lines.size(), "late\nlate\n");
        sandbox.host->bytesRead = 0;
        QVERIFY(index.advance(kGiB));
        QVERIFY(sandbox.host->bytesRead < 8 * kKiB);
        QCOMPARE(index.text().lastLine, 100'003);
    }
    void aModificationTimeThatStandsStillHidesNothing() {
        Followed run;
        QFile file(run.sandbox.path(kEventFile));
        const QDateTime before = file.fileTime(QFile::FileModificationTime);
        for (const QByteArray& bytes :
             {lossRecords(1, 20), lossRecords(1, 20, 7)}) { // Longer; then as long, but other.
            waitForFileClock(run.sandbox, file.fileName());
            overwrite(file.fileName(), 0, bytes);
            QVERIFY(file.open(QIODevice::ReadOnly));
            QVERIFY(file.setFileTime(before, QFile::FileModificationTime));
            file.close();
            QCOMPARE(dump(run.look()->curves), dump(run.sandbox.load("run")->curves));
        }
        QCOMPARE(dump(run.loss().line).count(":7"), 20);
    }
    void anEditInTheMiddleIsNoticed() {
        Followed run;
        run.sandbox.append(kEventFile, lossRecords(11, 1000));
        QCOMPARE(run.loss().line.extent().max, 1.0);
        waitForFileClock(run.sandbox, run.sandbox.path(kEventFile));
        overwrite(run.sandbox.path(kEventFile), lossRecords(1, 499).size(), lossRecords(500, 500, 50));
        QCOMPARE(run.loss().line.extent().max, 50.0);
    }
    void clearedLogsLeaveNoOldCurve() {
        Followed run;
        run.sandbox.write(kEventFile, lossRecords(1, 3, 2));
        QCOMPARE(dump(run.look()->curves), "train/loss = 1:2 2:2 3:2 | \n");
        QVERIFY(QFile::remove(run.sandbox.path(kEventFile)));
        run.sandbox.write("run/events.out.tfevents.1750000900.far-node.43.0",
                          encode::scalarRecord(1750000901, 1, "new", 5));
        QCOMPARE(dump(run.look()->curves), "new = 1:5 | \n");
    }
    void imagesAreReadInSmallPiecesAndNotKept() {
        if (kIsSanitized)
            QSKIP("The sanitizer reserves more memory than the limit allows.");
        using namespace encode;
        const Sandbox sandbox;
        const QByteArray image = record(
            encode::event(1, 1, field(5, field(1, field(1, "picture") + field(4, field(4, QByteArray(kMiB, 'p')))))));
        for (int step = 1; step <= 200; ++step)
            sandbox.append(kEventFile, image + lossRecords(step, step));
        const CommandLineRun run = // It could not start with the file in memory.
            runCommandLineUnder("ulimit -d 100000", {"scalars", sandbox.path("run"), "--csv"});
        QCOMPARE(run.errors, "");
        QCOMPARE(run.output.count('\n'), 201);
    }
    void twoThousandRunsNeedFewDescriptors() {
        const Sandbox sandbox;
        for (int run = 0; run < 2000; ++run)
            sandbox.write(u"sweep/%1/"_s.arg(run) + baseName(kEventFile), lossRecords(1, 20));
        const CommandLineRun run = runCommandLineUnder("ulimit -n 256", {"runs", sandbox.path("sweep"), "--json"});
        QCOMPARE(run.output.count("\"step\": 20,"), 2000);
    }
    void anExportHasEveryPoint() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 14'000));
        QCOMPARE(runCommandLine({"scalars", sandbox.path("run"), "--csv"}).output.count('\n'), 14'001);
    }
};

REGISTER_TEST(ChangingFilesTest);

} // namespace
} // namespace tw::test

#include "changing_files_test.moc"

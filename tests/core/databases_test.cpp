// The SQLite databases of MLflow, Trackio and SwanLab.
#include "discovery/task_finder.h"
#include "engine/attaching.h"
#include "engine/run_lookup.h"
#include "formats/databases/database_run_parser.h"
#include "formats/databases/database_runs.h"
#include "formats/sqlite/write_ahead_log.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"

#include <sqlite3.h>

namespace tw::test {
namespace {

constexpr auto kMlflowTables = R"(
    CREATE TABLE runs(run_uuid PRIMARY KEY, name, status, start_time, lifecycle_stage);
    CREATE TABLE params(run_uuid, key, value);
    CREATE TABLE tags(run_uuid, key, value);
    CREATE TABLE metrics(run_uuid, key, value, step, timestamp, is_nan);
    CREATE INDEX by_run ON metrics(run_uuid, key, step);)";
constexpr auto kTrackioTables = R"(PRAGMA journal_mode = WAL;
    CREATE TABLE configs(run_id, run_name, config, created_at);
    CREATE TABLE system_metrics(run_id, run_name, timestamp, metrics);
    CREATE TABLE metrics(run_id, run_name, timestamp, step, metrics);)";
constexpr qint64 kLoggedMs = 1'750'000'000'000;

/// A logger's connection to its database.
class LoggerConnection {
public:
    LoggerConnection(const Sandbox& sandbox, const QString& name, const QString& tables = kMlflowTables)
        : path(sandbox.write(name, {})) {
        sqlite3_open(path.toUtf8().constData(), &m_connection);
        run("PRAGMA synchronous = OFF;" + tables);
    }
    ~LoggerConnection() { sqlite3_close(m_connection); }
    Q_DISABLE_COPY_MOVE(LoggerConnection)

    /// A backquote stands for a double quote.
    void run(QString sql) const {
        if (sqlite3_exec(m_connection, sql.replace('`', '"').toUtf8().constData(), nullptr, nullptr, nullptr) !=
            SQLITE_OK)
            qFatal("%s", sqlite3_errmsg(m_connection));
    }
    // These write MLflow's tables.
    void begin(const QString& id, const QString& name, qint64 startMs = kLoggedMs,
               const QString& script = "train.py") const {
        run(u"INSERT INTO runs VALUES('%1', '%2', 'RUNNING', %3, 'active');"
            "INSERT INTO tags VALUES('%1', 'mlflow.source.name', '%4')"_s.arg(id, name, QString::number(startMs),
                                                                              script));
    }
    /// The loss at each step is the step.
    void log(const QString& id, qint64 first, qint64 last, qint64 startMs = kLoggedMs) const {
        run(u"WITH RECURSIVE steps(n) AS (SELECT %2 UNION ALL SELECT n + 1 FROM steps WHERE n < %3) "
            "INSERT INTO metrics SELECT '%1', 'loss', n, n, %4 + n, 0 FROM steps"_s.arg(id)
                .arg(first)
                .arg(last)
                .arg(startMs));
    }

    const QString path;

private:
    sqlite3* m_connection = nullptr;
};

QString pointsTextOf(const RunDetail& run) {
    QStringList lines;
    for (const auto& [tag, curve] : run.curves.asKeyValueRange()) {
        QString& line = lines.emplaceBack(tag);
        curve.line.forEach([&](const Point& point) { line += u" %1:%2"_s.arg(point.step).arg(point.value); });
    }
    return lines.join(", ");
}

QString settingsTextOf(const RunDetail& run) {
    QStringList settings;
    for (const Argument& argument : run.arguments)
        settings += argument.name + '=' + argument.value.toString();
    settings.sort();
    return settings.join(' ');
}

/// Lets a writer commit between any two reads of the database.
class InterruptedHost : public SandboxHost {
public:
    using SandboxHost::SandboxHost;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override {
        beforeRead();
        return SandboxHost::read(path, offset, into);
    }
    std::function<void()> beforeRead;
};

class DatabasesTest : public QObject {
    Q_OBJECT
private slots:
    void readsAnMlflowRun() {
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        mlflow.begin("a", "one");
        mlflow.log("a", 1, 2);
        mlflow.run("INSERT INTO metrics VALUES('a', 'x', 0, 1, 0, 1), ('a', 'x', -1.7976931348623157e308, 2, 0, 0);"
                   "INSERT INTO params VALUES('a', 'max_steps', '9'), ('a', 'hub_token', 'hidden-value-123')");
        RunReader reader(sandbox.host);
        DetailPtr run = reader.load(contextFor(mlflow.path + "#a"));
        QCOMPARE(pointsTextOf(*run), "loss 1:1 2:2, x 1:nan 2:-inf");
        QVERIFY(settingsTextOf(*run).endsWith("max_steps=9") && !settingsTextOf(*run).contains("hidden"));
        QCOMPARE(run->maxSteps, 9);
        QCOMPARE(run->state(), State::Ended);
        mlflow.run("UPDATE runs SET status = 'FAILED', name = 'two';"
                   "INSERT INTO params VALUES('a', 'per_device_train_batch_size', '1')");
        run = reader.load(contextFor(mlflow.path + "#a"));
        QCOMPARE(run->state(), State::Failed);
        QCOMPARE(run->name, "two");
        QCOMPARE(run->address(), mlflow.path + "#two");
        QCOMPARE(run->curves.firstKey(), "train/loss");
    }

    void choosesTrackiosSteps_data() {
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("points");
        QTest::addColumn<bool>("hasTotal");
        QTest::newRow("the Trainer") << "0 {`loss`:2,`train/global_step`:5};1 {`b`:1}"
                                     << "b 5:1, loss 5:2" << true;
        QTest::newRow("given") << "10 {`loss`:`NaN`,`note`:`3`,`a`:{`b`:1}}"
                               << "a.b 10:1, loss 10:nan" << true;
        QTest::newRow("a key") << "0 {`loss`:2,`__step`:7}"
                               << "loss 7:2" << true;
        QTest::newRow("counted") << "0 {`loss`:2,`i`:{`_type`:`trackio.image`,`w`:3}};1 {`loss`:1}"
                                 << "loss 0:2 1:1" << false;
    }
    void choosesTrackiosSteps() {
        QFETCH(QString, rows);
        QFETCH(QString, points);
        QFETCH(bool, hasTotal);
        const Sandbox sandbox;
        const LoggerConnection trackio(sandbox, "trackio/a.db", kTrackioTables);
        trackio.run(
            "INSERT INTO configs VALUES('a', 'one', '{`max_steps`:20,`_Username`:`me`}', '2025-01-01T00:00:00Z')");
        for (const QString& row : rows.split(';'))
            trackio.run(
                u"INSERT INTO metrics VALUES('a', 'one', '2025-01-01T01:00:01.5+01:00', %1, CAST('%2' AS BLOB))"_s.arg(
                    row.section(' ', 0, 0), row.section(' ', 1)));
        const QList<FileInfo> before = *sandbox.host->list(sandbox.path("trackio"));
        const DetailPtr run = sandbox.load(trackio.path + "#a");
        QCOMPARE(pointsTextOf(*run), points); // They are all in the write-ahead log.
        QCOMPARE(run->maxSteps.has_value(), hasTotal);
        QCOMPARE(run->updatedMs, 1'735'689'601'500);
        QCOMPARE(settingsTextOf(*run), "max_steps=20");
        QVERIFY(*sandbox.host->list(sandbox.path("trackio")) == before);
    }

    void readsAnOldTrackioAndNamesItsBadRow() {
        const Sandbox sandbox;
        const LoggerConnection trackio(
            sandbox, "a.db",
            "CREATE TABLE metrics(run_name, timestamp, step, metrics);"
            "INSERT INTO metrics VALUES('a/b', '', 1, '{`loss`:3}'), ('a/b', '', 2, '{'), ('a/b', '', 3, '{`loss`:1}')");
        const DetailPtr run = sandbox.load(runAt(*sandbox.host, trackio.path + "#a/b", {})->folder);
        QCOMPARE(pointsTextOf(*run), "loss 1:3 3:1");
        QCOMPARE(run->address(), trackio.path + "#a%2Fb");
        QVERIFY(run->problems == (Problems{{Problem::BadTableRows, trackio.path, "metrics", 2, 1}}));
    }

    void readsOldSwanlabFolders_data() {
        QTest::addColumn<QString>("tag");
        QTest::addColumn<QString>("folder");
        QTest::newRow("numbered") << "CREATE TABLE tag AS SELECT 1 experiment_id, 'a/loss' name, '7' folder"
                                  << "7";
        QTest::newRow("named") << "CREATE TABLE tag AS SELECT 1 experiment_id, 'a/loss' name"
                               << "a%2Floss";
    }
    void readsOldSwanlabFolders() {
        QFETCH(QString, tag);
        QFETCH(QString, folder);
        const Sandbox sandbox;
        const QString launch = "swanlog/run-20250101_000000-a3b1799d";
        const LoggerConnection swanlab(sandbox, "swanlog/runs.swanlab", tag);
        swanlab.run(u"CREATE TABLE experiment AS SELECT 1 id, '%1' run_id, 'one' name, -1 status, '' create_time"_s.arg(
            baseName(launch)));
        for (const QByteArray step : {"1000", "2000", "10000"})
            sandbox.write(launch + "/logs/" + folder + '/' + step + ".log", R"({"data": 2, "index": )" + step + "}\n");
        sandbox.write(launch + "/logs/" + folder + "/11000.json", R"({"data": [{"data": 1, "index": 11000}]})");
        sandbox.write(launch + "/files/config.yaml", "lr: {value: 0.5}");
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders, QStringList{sandbox.path(launch)});
        const DetailPtr run = sandbox.load(sandbox.path(launch));
        QCOMPARE(pointsTextOf(*run), "a/loss 1000:2 2000:2 10000:2 11000:1");
        QCOMPARE(settingsTextOf(*run), "lr=0.5");
        QCOMPARE(run->name, "one");
        QCOMPARE(run->state(), State::Failed);
    }

    void namesARunByItsNameOrId() {
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        const LoggerConnection other(sandbox, "notes.db", "CREATE TABLE metrics(a)");
        sandbox.write("Thumbs.db", "no database");
        for (qint64 start = kLoggedMs; const QString run : {"d twin", "c twin", "b 2", "a gone"})
            mlflow.begin(run.left(1), run.mid(2), ++start);
        mlflow.run("UPDATE runs SET lifecycle_stage = 'deleted' WHERE name = 'gone'");
        const auto idsOf = [&](const QString& typed) {
            const NamedRuns named = lookUpRuns(sandbox.host, typed, {});
            QString ids;
            for (const RunContext& run : named.runs)
                ids += run.record.location.path().section('#', 1);
            return named.problems.isEmpty() ? ids : describe(named.problems.last());
        };
        QCOMPARE(idsOf(sandbox.path()), "dcb");
        QCOMPARE(idsOf(mlflow.path), "dcb");
        QCOMPARE(idsOf(mlflow.path + "#twin") + idsOf(mlflow.path + "#d") + idsOf(mlflow.path + "#2"), "cdb");
        QCOMPARE(idsOf(mlflow.path + "#gone"), describe({Problem::NoSuchRun, mlflow.path, "gone"}));
        QCOMPARE(attachmentOf(*sandbox.host, {}, mlflow.path + "#2", {})->runPath, mlflow.path + "#b");
        QCOMPARE(attachmentOf(*sandbox.host, {}, mlflow.path, {}).problem().kind, Problem::SeveralFoldersFit);
        const QByteArray listed = runCommandLine({"runs", mlflow.path}).output;
        QVERIFY(listed.contains("db#d\n") && listed.contains("db#c\n") && listed.contains("db#2\n"));
        QCOMPARE(runCommandLine({"compare", mlflow.path + "#d", mlflow.path + "#2"}).status, 0);
    }

    void joinsAnMlflowRunWithItsTrainersFolder() {
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        const qint64 startMs = sandbox.host->nowMs() - 5000;
        sandbox.writeCheckpoint("out/checkpoint-2");
        mlflow.begin("a", "one", startMs);
        mlflow.log("a", 1, 3, startMs);
        mlflow.run("INSERT INTO params VALUES('a', 'output_dir', './out')");
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders, QStringList{sandbox.path("out")});
        QCOMPARE(sandbox.load(sandbox.path("out"))->curves["loss"].line.size(), 3);
    }

    void followingGivesWhatWasCommitted() {
        QVERIFY(rc::check([](std::vector<quint8> acts, bool hasLog) {
            acts.resize(qMin<size_t>(acts.size(), 16));
            const Sandbox sandbox;
            const LoggerConnection mlflow(
                sandbox, "mlflow.db",
                u"PRAGMA page_size = 512; PRAGMA journal_mode = %1;"_s.arg(hasLog ? "WAL" : "DELETE") + kMlflowTables);
            mlflow.begin("a", "one");
            const auto host = std::make_shared<InterruptedHost>(sandbox.path());
            qint64 steps = 0;
            size_t turn = 0;
            host->beforeRead = [&] {
                const int act = turn < acts.size() ? acts[turn++] : 0;
                if (act % 8 == 1) {
                    mlflow.run("PRAGMA wal_checkpoint(RESTART)");
                } else if (act % 8 == 2) {
                    mlflow.log("b", 1, act);
                } else if (act > 0) {
                    mlflow.log("a", steps + 1, steps + act);
                    steps += act;
                }
            };
            DatabaseRunParser parser(mlflow.path + "#a");
            for (size_t seen = acts.size() + 1; std::exchange(seen, turn) != turn || turn < acts.size();) {
                if (turn % 3 == 0) // SQLite then uses the last rowids again.
                    mlflow.run("DELETE FROM metrics WHERE run_uuid = 'b'");
                host->beforeRead();
                RC_ASSERT(bool(databaseRunAt(*host, mlflow.path + "#a")));
                qint64 budget = kGiB;
                parser.fetchRows(*host, budget);
                RC_ASSERT(parser.problemsOf({}).isEmpty());
            }
            RC_ASSERT(parser.records({}).launches.back().line("loss").size() == steps);
        }));
    }

    void theLogGivesOnlyWholeTransactionsWhereverItIsCut() {
        const Sandbox sandbox;
        const LoggerConnection writer(sandbox, "a.db",
                                      "PRAGMA page_size = 512; PRAGMA journal_mode = WAL;"_L1 + kMlflowTables);
        const qint64 firstEnd = QFileInfo(writer.path + "-wal").size();
        writer.log("a", 1, 200);
        const QByteArray bytes = readFile(writer.path + "-wal");
        const auto readUpTo = [](const QByteArray& file, const QList<qint64>& ends) {
            WriteAheadLog log;
            log.takeHeader(file.left(WriteAheadLog::kHeaderSize));
            for (const qint64 end : ends)
                log.takeFrames(file.left(end).mid(log.position()));
            return log;
        };
        QCOMPARE(readUpTo(bytes, {bytes.size()}).position(), bytes.size());
        QVERIFY(rc::check([&] {
            const qint64 cut = *rc::gen::inRange<qint64>(firstEnd, bytes.size());
            QByteArray damaged = bytes;
            damaged[cut] = char(~damaged[cut]);
            RC_ASSERT(readUpTo(bytes, {cut / 2, cut, bytes.size()}) == readUpTo(bytes, {bytes.size()}));
            RC_ASSERT(readUpTo(bytes, {cut}) == readUpTo(bytes, {firstEnd}));
            RC_ASSERT(readUpTo(damaged, {bytes.size()}) == readUpTo(bytes, {firstEnd}));
        }));
    }

    void anUpdateCostsWhatIsNewAlsoOverSsh() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        mlflow.begin("a", "one");
        mlflow.log("a", 1, 60'000);
        const auto host = Sshd::connect();
        RunReader reader(host);
        const auto lastStep = [&] { return reader.load(contextFor(mlflow.path + "#a"))->step; };
        QCOMPARE(lastStep(), 60'000);
        const qint64 before = host->traffic().bytes;
        mlflow.log("a", 60'001, 60'010);
        QTRY_COMPARE(lastStep(), 60'010);
        QCOMPARE_LT(host->traffic().bytes - before, QFileInfo(mlflow.path).size() / 4);
    }

    void aDamagedDatabaseGivesWhatIsReadable() {
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "whole/mlflow.db", kMlflowTables + u"DROP INDEX by_run"_s);
        mlflow.begin("a", "one");
        mlflow.log("a", 1, 3000);
        const QByteArray whole = readFile(mlflow.path);
        const QString holed =
            sandbox.write("holed.db", QByteArray(whole).replace(48 * kKiB, 4096, QByteArray(4096, 'x')));
        const QString cut = sandbox.write("cut.db", whole.left(whole.size() - 4096));
        for (const QString& file : {holed, cut}) {
            const DetailPtr run = sandbox.load(file + "#a");
            const qint64 points = run->curves["loss"].line.size();
            QVERIFY(points > 2800 && points < 3000);
            QCOMPARE(run->step == 3000, file == holed);
            QCOMPARE(run->problems.size(), 1);
            QVERIFY(run->problems[0].kind == Problem::BadDatabase && run->problems[0].path == file);
        }
        const QString text = sandbox.write("text/mlflow.db", QByteArray(5000, 'x'));
        QCOMPARE(findRuns(*sandbox.host, parentOf(text)).problems.value(0).path, text);
    }

    void aDatabasesViewsAreNotRun() {
        const Sandbox sandbox;
        const LoggerConnection endless(
            sandbox, "a.db",
            "CREATE VIEW metrics(run_name, timestamp, step, metrics, rowid) AS "
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT 'a', '', i, '{}', i FROM n");
        QVERIFY(findRuns(*sandbox.host, sandbox.path()).folders.isEmpty());
    }

    void tiesEachJobToItsOwnRun_data() {
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("runs"); // Each is its id, script and setting `lr`.
        QTest::addColumn<QString>("ties");
        QTest::newRow("scripts") << "other.py"
                                 << "a /x/train.py 5,b other.py 5"
                                 << "a b";
        QTest::newRow("flags") << "train.py --lr 2"
                               << "b train.py 2,a train.py 1"
                               << "a b";
        QTest::newRow("twins") << "train.py --lr 1"
                               << "a train.py 1,b train.py 1"
                               << "? ?";
        QTest::newRow("another machine's twin") << "other.py"
                                                << "a train.py 1,b train.py 1"
                                                << "? ";
        QTest::newRow("another script's run") << "other.py"
                                              << "a third.py 1"
                                              << " ";
    }
    void tiesEachJobToItsOwnRun() {
        QFETCH(QString, second);
        QFETCH(QString, runs);
        QFETCH(QString, ties);
        SKIP_IF(!kIsLinux && ties.contains('?'),
                "An untied job is known by a thread that PyTorch names only on Linux.");
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        const Job one(sandbox, plainScript("train.py --lr 1", "autograd"));
        const Job two(sandbox, plainScript(second, "autograd"));
        const qint64 startMs = two.processes().first().startedMs + 1;
        mlflow.begin("older", "older", startMs - 3'600'000);
        for (qint64 step = 0; step < 60; ++step) // It never pauses.
            mlflow.log("older", step, step, startMs - (59 - step) * 1000);
        for (const QString& run : runs.split(',')) {
            mlflow.begin(run.left(1), {}, startMs, run.section(' ', 1, 1));
            mlflow.log(run.left(1), 1, 3, startMs);
            mlflow.run(u"INSERT INTO params VALUES('%1', 'lr', '%2')"_s.arg(run.left(1), run.right(1)));
        }
        QStringList found;
        for (const Job* job : {&one, &two}) {
            const Task task = job->findTask().value_or(Task());
            const bool isAsked = std::ranges::count(task.problems, Problem::SeveralFoldersFit, &Problem::kind) > 0;
            QCOMPARE(task.isFolderGuessed, !task.runDir.isEmpty()); // So no guard acts on it.
            found += isAsked ? "?" : task.runDir.section('#', 1);
        }
        QCOMPARE(found.join(' '), ties);
    }

    void tiesAJobToTheRunThatItResumes() {
        const Sandbox sandbox;
        const LoggerConnection mlflow(sandbox, "mlflow.db");
        const Job job(sandbox, plainScript("train.py", "autograd"));
        const qint64 startMs = job.processes().first().startedMs;
        mlflow.begin("a", "one", startMs - 60'000);
        mlflow.log("a", 1, 3, startMs - 60'000);
        QCOMPARE(job.findTask().value_or(Task()).runDir, QString());
        mlflow.log("a", 4, 5, startMs);
        QCOMPARE(job.findTask().value_or(Task()).runDir, mlflow.path + "#a");
    }

    void findsASilentJobByItsTrackioRun() {
        const Sandbox sandbox;
        const LoggerConnection trackio(sandbox, ".hub/trackio/a.db", kTrackioTables);
        JobOptions options = plainScript("train.py --key value --lr 2", "nothing");
        options.variables.insert("HF_HOME", sandbox.path(".hub"));
        const Job job(sandbox, options);
        QVERIFY(!job.findTask());
        const QString time = QDateTime::currentDateTimeUtc().addSecs(2).toString(Qt::ISODateWithMs);
        for (const QString id : {"1", "2"})
            trackio.run(
                u"INSERT INTO configs VALUES('%1', 'n', '{`_Command`:`python train.py --key REDACTED --lr %1`}', '%2');"
                "INSERT INTO metrics VALUES('%1', 'n', '%2', 5, '{`loss`:1}')"_s.arg(id, time));
        QCOMPARE(job.findTask().value_or(Task()).runDir, trackio.path + "#2");
    }
};

REGISTER_TEST(DatabasesTest);

} // namespace
} // namespace tw::test

#include "databases_test.moc"

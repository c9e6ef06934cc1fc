#include "support/fake_tool.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"

#include <QCoreApplication>
#include <QLoggingCategory>
#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <csignal>
#include <ctime>
#include <filesystem>

namespace tw::test {
namespace {

// The contract of Host, which every implementation must keep.

class HostTest : public QObject {
    Q_OBJECT

    [[nodiscard]] const Host& host() const { return *m_host; }

    std::optional<Sshd> m_server;
    HostPtr m_host;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("place");
        QTest::newRow("local") << QString();
        if (!kIsLinux) // In the other rows this machine plays a Linux server.
            return;
        QTest::newRow("ssh") << "box";
        QTest::newRow("busybox") << "docker/small";
    }
    void initTestCase() {
        if (!kIsLinux)
            return;
        const Sshd& server = m_server.emplace();
        // An engine whose containers are this machine, with only BusyBox's shell and utilities.
        QVERIFY(QDir().mkpath(server.path("small")));
        QCOMPARE(QProcess::execute("sh", {"-c", "$(command -v busybox) --install -s " + server.path("small")}), 0);
        server.addProgram("docker", "shift 3; PATH=" + server.path("small").toUtf8() + " exec \"$@\"");
    }
    void init() {
        QFETCH_GLOBAL(const QString, place);
        const std::optional<HostSpec> far = HostSpec::parse(place);
        m_host = far ? HostPtr(std::make_shared<RemoteHost>(*far)) : std::make_shared<LocalHost>();
        QCOMPARE(m_host->reach().value_or(Outage()).reason, QString());
    }
    void cleanupTestCase() { m_server.reset(); }
    void knowsItsMachineAndUser() {
        QCOMPARE(host().machineName(), QSysInfo::machineHostName());
        QCOMPARE(host().currentUser(), LocalHost().currentUser());
        QVERIFY(host().freeBytes(QDir::tempPath()) > 0);
        if (kIsLinux)
            QCOMPARE(host().freeBytes("/proc"), std::nullopt);
        QCOMPARE(host().freeBytes("/no such folder"), std::nullopt);
    }
    void keepsAnyNameAsText() {
        const Sandbox sandbox;
        QStringList names{"$(touch ran)", "%PATH% & ^!", "-rf", "..a", ".hidden", "`touch ran`", "空 格"};
        if (!kIsWindows)
            names += {"*", "a\nb\n", "back\\n", "it's \"so\"", "空 格 "};
        names.sort();
        QStringList paths;
        for (const QString& name : names)
            paths += sandbox.write("in;it/" + name, name.toUtf8());
        if (kCanMakeLinks)
            QVERIFY(QFile::link("nowhere", sandbox.path("in;it/dangling")));
        const QList<FileInfo> entries = host().list(sandbox.path("in;it")).valueOr({});
        QCOMPARE(entries.size(), names.size());
        for (qsizetype index = 0; index < names.size(); ++index) {
            const FileInfo local = LocalHost().stat(paths[index]).valueOr({});
            QCOMPARE(entries[index].path, paths[index]);
            QVERIFY(entries[index].isSameFile(local));
            QVERIFY(entries[index].modifiedMs / 1000 == local.modifiedMs / 1000);
            QCOMPARE(host().readWhole(paths[index], 100).valueOr({}), names[index].toUtf8());
            QCOMPARE(host().canonical(paths[index]), paths[index]);
        }
        QCOMPARE(host().list(paths[0]).problem().kind, Problem::Missing);
        QCOMPARE(host().stat({}).problem().kind, Problem::Missing);
        QVERIFY(host().list(QDir::rootPath())->size() > 3);
        QVERIFY(host().has(QDir::rootPath(), FileInfo::Folder));
        QVERIFY(!QFile::exists("/ran"));
        QVERIFY(!QFile::exists("ran"));
    }
    void readsAndCountsAnyBytes() {
        const Sandbox sandbox;
        QByteArray bytes(5 * kMiB, Qt::Uninitialized);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32*>(bytes.data()), bytes.size() / 4);
        const QString file = sandbox.write("a", bytes);
        QVERIFY(host().readRange(file, 3, 6 * kMiB).valueOr({}) == bytes.mid(3));
        QCOMPARE(host().readSpans(file, {{7, 2}, {0, 0}, {6 * kMiB, 5}}).valueOr({}),
                 (QList<QByteArray>{bytes.mid(7, 2), {}, {}}));
        const qint64 edge = bytes.indexOf('\n', 2000);
        for (const qint64 block : {edge, edge + 1}) {
            QList<qint64> counts;
            for (const qint64 end : {block, 2 * block, 2 * block + 10})
                counts += bytes.mid(10, end - 10).count('\n');
            QCOMPARE(host().countLinesByBlock(file, {10, 2 * block}, block).valueOr({}), counts);
        }
        QCOMPARE(host().countLinesByBlock(file, {0, 6 * kMiB}, 6 * kMiB).valueOr({}), QList<qint64>{bytes.count('\n')});
    }
    void signalsOnlyTheProcessThatWasMeant() {
        const Sandbox sandbox;
        QProcess child;
        child.start(installFakeTool(sandbox, "sleeper", {{"*", QJsonObject{{"seconds", 60}}}}), QStringList());
        QVERIFY(child.waitForStarted());
        const ProcessId id = host().processes()->process(child.processId()).value_or(Process()).id;
        QCOMPARE(host().processes()->signal({id.pid, id.startTicks + 1, id.host}, Signal::Force), Delivery::Gone);
        QCOMPARE(host().processes()->signal({id.pid, id.startTicks, id.host + 1}, Signal::Force), Delivery::Refused);
        QCOMPARE(host().processes()->signal({0, 0, id.host}, Signal::Force), Delivery::Refused);
        if (kIsWindows) {
            QVERIFY(host().processes()->process(id.pid));
            QCOMPARE(host().processes()->signal(id, Signal::Force), Delivery::Sent);
            QVERIFY(child.waitForFinished());
        } else {
            QVERIFY(suspend(id.pid));
            // It could not be suspended if one of those signals had reached it.
            QTRY_COMPARE(host().processes()->usage(id).value_or(ProcessUsage()).activity, ProcessUsage::Suspended);
            QCOMPARE(host().processes()->signal(id, Signal::Polite), Delivery::Sent);
            QVERIFY(child.waitForFinished());
            QCOMPARE(child.exitCode(), SIGTERM);
        }
        QCOMPARE(host().processes()->signal(id, Signal::Force), Delivery::Gone);
    }
    void readsRangesAndCountsLines() {
        const Sandbox sandbox;
        const QString file = sandbox.write("a", "one\ntwo\nthree");
        QCOMPARE(host().readRange(file, 4, 100).valueOr({}), "two\nthree");
        QCOMPARE(host().countLinesByBlock(file, {0, 5}, kMiB).valueOr({}), QList<qint64>{1});
        QCOMPARE(host().readWhole(file, 3).problem().kind, Problem::TooLarge);
        const auto infos = host().statAll({file, sandbox.path("none")});
        QCOMPARE(infos[0]->size, 13);
        QCOMPARE(infos[1].problem(), (Problem{Problem::Missing, sandbox.path("none")}));
    }
    void neverOpensAPipe() {
        SKIP_ON_WINDOWS("A folder there holds no pipes.");
        const Sandbox sandbox;
        QCOMPARE(QProcess::execute("mkfifo", {sandbox.path("pipe")}), 0);
        QCOMPARE(host().stat(sandbox.path("pipe"))->kind, FileInfo::Other);
        QCOMPARE(host().readRange(sandbox.path("pipe"), 0, 1).problem().kind, Problem::NotRegular);
    }
    void aNameThatIsNotUtf8HidesNoOtherFile() {
        SKIP_UNLESS_LINUX("The other systems allow no such name.");
        const Sandbox sandbox;
        const QByteArray name = sandbox.path().toUtf8() + "/\xD1\xB5\xC1\xB7";
        const QString other = sandbox.write("a", "text");
        QVERIFY(std::filesystem::create_directory(name.constData()));
        const QList<FileInfo> entries = host().list(sandbox.path()).valueOr({});
        QCOMPARE(std::remove(name.constData()), 0);
        QCOMPARE(entries.size(), 2);
        QCOMPARE(entries.first().path, other);
    }
    void givesOneFileOneName() {
        SKIP_IF(!kCanMakeLinks, "It needs symbolic links.");
        const Sandbox sandbox;
        QVERIFY(QFile::link(parentOf(sandbox.write("real/a", {})), sandbox.path("link")));
        QCOMPARE(host().canonical(sandbox.path() + "/link/./new/"), sandbox.path("real/new"));
        QVERIFY(QFile::link("loop", sandbox.path("real/loop")));
        QCOMPARE(host().canonical(sandbox.path("link/loop")), sandbox.path("real/loop"));
        const QString halfCharacter = QString(QChar(0xD83D)) + 'a';
        QCOMPARE(host().canonical(sandbox.path("link/" + halfCharacter)), sandbox.path("real/" + halfCharacter));
    }
    void knowsAProcessAndOneThatIsGone() {
        const Process self = host().processes()->process(QCoreApplication::applicationPid()).value_or(Process());
        QVERIFY(self.argv.contains("host_test"));
        QVERIFY(qAbs(self.startedMs - QDateTime::currentMSecsSinceEpoch()) < 300'000);
        QCOMPARE(host().processes()->inspect(self).workingFolder, QDir::current().canonicalPath());
        Process gone;
        gone.id.pid = 999'999'999;
        QVERIFY(!host().processes()->process(gone.id.pid));
        QVERIFY(!host().processes()->inspect(gone).isReadable);
        QCOMPARE(host().processes()->outputOf(gone, {}).kind, Output::Unknown);
    }
    void findsTheFilesThatAreOpenForWriting() {
        SKIP_ON_WINDOWS("Only the handles of Python, shells and tee are searched there.");
        const Sandbox folder;
        QFile written(folder.path("being written 训练"));
        QFile read(folder.path("being read"));
        QVERIFY(read.open(QIODevice::WriteOnly));
        read.close();
        QVERIFY(written.open(QIODevice::WriteOnly));
        QVERIFY(read.open(QIODevice::ReadOnly));
        const QSet<QString> open = host().processes()->filesOpenForWriting(std::chrono::seconds(0));
        QVERIFY(open.contains(written.fileName()));
        QVERIFY(!open.contains(read.fileName()));
        written.close();
        QVERIFY(host().processes()->filesOpenForWriting(std::chrono::hours(1)).contains(written.fileName()));
        QVERIFY(!host().processes()->filesOpenForWriting(std::chrono::seconds(0)).contains(written.fileName()));
    }
    void knowsTheLibrariesOfAProcess() {
        const Process self = host().processes()->process(QCoreApplication::applicationPid()).value_or(Process());
        QVERIFY(host().processes()->hasLoaded(self, {"libtorch", kIsMac ? "QtCore" : "Qt6Core"}));
        QVERIFY(!host().processes()->hasLoaded(self, {"libtorch", "jaxlib"}));
    }
    void seesWhatAProcessWrites() {
        const Process self = host().processes()->process(QCoreApplication::applicationPid()).value_or(Process());
        const Sandbox files;
        QFile written(files.write(kIsWindows ? "written" : "written -> x", QByteArray(5000, 'x')));
        QFile read(files.write("read", {}));
        QVERIFY(written.open(QIODevice::Append) && read.open(QIODevice::ReadOnly));
        const ProcessActivity activity = host().processes()->activityOf(self);
        QVERIFY(activity.writtenFiles.contains(written.fileName()));
        QVERIFY(!activity.writtenFiles.contains(read.fileName()));
        if (!kIsWindows) // Wine counts no bytes.
            QVERIFY(kIsMac ? !activity.writtenBytes : activity.writtenBytes >= 5000);
        if (kIsLinux)
            QVERIFY(activity.threadNames.contains(readFile("/proc/self/comm").trimmed()));
    }
    void measuresAProcess() {
        const ProcessId self = host().processes()->process(QCoreApplication::applicationPid()).value_or(Process()).id;
        const ProcessUsage before = host().processes()->usage(self).value_or(ProcessUsage());
        const std::clock_t start = std::clock();
        const QByteArray ballast(64 * kMiB, 'x');
        while (std::clock() - start < CLOCKS_PER_SEC / 5) {
        }
        const ProcessUsage after = host().processes()->usage(self).value_or(ProcessUsage());
        if (!kIsWindows) // There std::clock counts the time on the wall.
            QVERIFY(qAbs(after.cpuSeconds - before.cpuSeconds - double(std::clock() - start) / CLOCKS_PER_SEC) < 0.08);
        QVERIFY(after.cpuSeconds > before.cpuSeconds);
        QVERIFY(qAbs(after.residentBytes - before.residentBytes - ballast.size()) < 24 * kMiB);
        QVERIFY(!host().processes()->usage({self.pid, self.startTicks + 1}));
        const HostMemory memory = host().processes()->memory().value_or(HostMemory());
        QVERIFY(memory.availableBytes > ballast.size());
        QVERIFY(memory.availableBytes < memory.totalBytes);
    }
    void seesThatAProcessIsSuspended() {
        SKIP_ON_WINDOWS("No key or signal suspends a process there.");
        QProcess child;
        child.start("sleep", {"60"});
        QVERIFY(child.waitForStarted());
        const ProcessId id = host().processes()->process(child.processId()).value_or(Process()).id;
        QVERIFY(suspend(id.pid));
        QTRY_COMPARE(host().processes()->usage(id).value_or(ProcessUsage()).activity, ProcessUsage::Suspended);
        child.kill();
        QVERIFY(child.waitForFinished());
        QVERIFY(!host().processes()->usage(id));
    }
    void tellsHowAProgramEnded() {
        const Sandbox sandbox;
        const QString program = installFakeTool(sandbox, "a tool",
                                                {{"%PATH% \"$HOME\" & 训练|*", QJsonObject{{"output", "yes\n"}}},
                                                 {"stay", QJsonObject{{"seconds", 60}}},
                                                 {"*", QJsonObject{{"errors", "no\n"}, {"status", 3}}}});
        const CommandResult done =
            host().commands()->run({program, "%PATH% \"$HOME\" & 训练", "*"}, std::chrono::seconds(20));
        QCOMPARE(done.outcome, CommandResult::Succeeded);
        QCOMPARE(done.output, "yes\n");
        const CommandResult failed = host().commands()->run({program}, std::chrono::seconds(20));
        QCOMPARE(failed.outcome, CommandResult::Failed);
        QCOMPARE(failed.output, "no\n");
        QCOMPARE(host().commands()->run({"no-such-program"}, std::chrono::seconds(20)).outcome,
                 CommandResult::NotStarted);
        if (kIsWindows) // The other systems have a fuller test of this below.
            QCOMPARE(host().commands()->run({program, "stay"}, std::chrono::seconds(1)).outcome,
                     CommandResult::TimedOut);
    }
    void runsACommand() {
        SKIP_ON_WINDOWS("It needs the programs of POSIX.");
        const std::chrono::seconds limit(20);
        QCOMPARE(host().commands()->run({"echo", "$HOME; *"}, limit).output, "$HOME; *\n");
        QCOMPARE(host().commands()->run({"cat"}, limit).outcome, CommandResult::Succeeded);
        const CommandResult failed = host().commands()->run({"sh", "-c", "echo no >&2; exit 3"}, limit);
        QCOMPARE(failed.outcome, CommandResult::Failed);
        QCOMPARE(failed.output, "no\n");
        QCOMPARE(host().commands()->run({"head", "-c", "40000000", "/dev/zero"}, limit).output.size(), 32 * kMiB);
    }
    void logsACommandThatFailsWithoutItsSecrets() {
        QLoggingCategory::setFilterRules("trainwatch.hosts.debug=true");
        const auto restore = qScopeGuard([] { QLoggingCategory::setFilterRules({}); });
        QTest::ignoreMessage(QtDebugMsg,
                             QRegularExpression(R"(^A command failed on .+ - .*false\S* --api_key \*\*\*$)"));
        const Sandbox sandbox;
        const QString failing = installFakeTool(sandbox, "false", {{"*", QJsonObject{{"status", 1}}}});
        (void)host().commands()->run({failing, "--api_key", "abcd1234efgh"}, std::chrono::seconds(20));
    }
    void endsACommandThatTakesTooLongWithItsChildren() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const CommandResult result =
            host().commands()->run({"sh", "-c", "sleep 60 & echo $!; wait"}, std::chrono::seconds(1));
        QCOMPARE(result.outcome, CommandResult::TimedOut);
        const qint64 child = result.output.trimmed().toLongLong();
        QVERIFY(child > 0);
        QTRY_VERIFY(!host().processes()->process(child));
    }
};

REGISTER_TEST(HostTest);

} // namespace
} // namespace tw::test

#include "host_test.moc"

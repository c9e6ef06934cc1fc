#include "support/registry.h"
#include "widgets/driver.h"

#include <csignal>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw::test {
namespace {

/// While it lives, no file can grow past that size.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        ::getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() { ::setrlimit(RLIMIT_FSIZE, &m_before); }
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    rlimit m_before{};
};

Preferences withHost(Preferences preferences, const QString& host) {
    preferences.hosts += host;
    return preferences;
}

class StoredFilesTest : public QObject {
    Q_OBJECT
private slots:
    void onlyAChosenWeightKeepsTheMovingAverage() {
        const Sandbox sandbox;
        const auto fileWith = [&](const QByteArray& keys) {
            return sandbox.write(QString::fromLatin1(keys.toHex()), "[General]\nversion=1\n" + keys);
        };
        QCOMPARE(Preferences::load(fileWith("smoothing=0.9\n")).plots.smoothing, std::nullopt);
        QCOMPARE(Preferences::load(fileWith("smoothing=0\n")).plots.smoothing, 0);
        const QString path = fileWith("smoothing=0.5\n");
        QCOMPARE(Preferences::load(path).plots.smoothing, 0.5);
        for (const std::optional<double> weight : std::vector<std::optional<double>>{0.9, std::nullopt, 0.0, 0.6}) {
            const Preferences before = Preferences::load(path);
            Preferences now = before;
            now.plots.smoothing = weight;
            QVERIFY(now.save(path, before).isSaved);
            QCOMPARE(Preferences::load(path).plots.smoothing, weight);
        }
    }
    void aFullDiskLosesNothing() {
        const Sandbox sandbox;
        const QStringList names{"settings-1.ini", "runs-1.json", "notifications-1.json"};
        for (const QString& name : names)
            sandbox.write(name, readFile(dataPath("stored/" + name)));
        for (const rlim_t room : {0, 70, 120}) {
            const FullDisk disk(room);
            QVERIFY(!withHost({}, QString(200, 'h')).save(sandbox.path(names[0]), {}).isSaved);
            const auto remember = [](RunCatalog& catalog) { catalog.remember(RunLocation{"/new", {}}); };
            QCOMPARE(RunStore(sandbox.path(names[1])).update({remember}).problems.value(0).kind, Problem::NotWritten);
            QVERIFY(!NotifyStore(sandbox.path(names[2]))
                         .save({true, {{"https://a.invalid/" + QString(200, 'x')}}})
                         .isSaved);
        }
        for (const QString& name : names)
            QCOMPARE(readFile(sandbox.path(name)), readFile(dataPath("stored/" + name)));
        QCOMPARE(QDir(sandbox.path()).entryList(QDir::Files).size(), 3);
    }
    void aKillDuringASaveLosesNothing() {
        const Sandbox sandbox;
        const QStringList names{"settings-1.ini", "runs-1.json"};
        for (const QString& name : names)
            sandbox.write(name, readFile(dataPath("stored/" + name)));
        const auto save = [&](const QString& name, const QString& mark) {
            const QString path = sandbox.path(name);
            return name == names[0] ? withHost({}, mark).save(path, {}).isSaved
                                    : RunStore(path)
                                          .update({[&](RunCatalog& catalog) {
                                              catalog.remember(RunLocation{mark, {}});
                                          }})
                                          .problems.isEmpty();
        };
        for (const QString& name : names) {
            const pid_t child = ::fork();
            if (child == 0) { // It is killed in the middle of writing: its lock fits the limit, and its file does not.
                const FullDisk disk(200);
                std::signal(SIGXFSZ, [](int) { ::raise(SIGKILL); });
                ::_exit(save(name, QString(300, '/')) ? 0 : 1);
            }
            int status = 0;
            QVERIFY(::waitpid(child, &status, 0) == child);
            QVERIFY(WIFSIGNALED(status));
            QCOMPARE(readFile(sandbox.path(name)), readFile(dataPath("stored/" + name)));
            QVERIFY(save(name, "/next"));
            QVERIFY(readFile(sandbox.path(name)).contains("/next"));
        }
    }
    void whatCouldNotBeSavedIsSavedLater() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        Driver user(sandbox);
        QTRY_VERIFY(user.window.hasLoaded());
        {
            const FullDisk disk(0);
            user.find<Actions>()->otherUsers->trigger();
            user.window.opener()->open(sandbox.path("run"));
            QTRY_VERIFY(user.find<Banner>("notice")->isVisible());
            QVERIFY(user.waitUntilShown());
        }
        user.window.savePreferences();
        QTRY_VERIFY(Preferences::load(sandbox.path("state/settings.ini")).showsOtherUsers);
        QTRY_VERIFY(RunStore(sandbox.path("state/runs.json")).load().catalog.runs.contains(sandbox.path("run")));
    }
    void damagedSettingsAreSetAside_data() {
        QTest::addColumn<QByteArray>("damage");
        QTest::newRow("zeros") << QByteArray(512, 0);
        QTest::newRow("cut") << QByteArray("[comparis");
        QTest::newRow("prose") << QByteArray("no setting at all\n");
    }
    void damagedSettingsAreSetAside() {
        QFETCH(const QByteArray, damage);
        const Sandbox sandbox;
        const QByteArray bytes = "[General]\nversion=1\ntensorboard=/opt/tb\n" + damage;
        const QString path = sandbox.write("state/settings.ini", bytes);
        Driver user(sandbox);
        QTRY_VERIFY(user.find<Banner>("notice")->text().contains("line 4"));
        user.window.savePreferences();
        QTRY_VERIFY(user.find<Banner>("notice")->text().contains("settings.ini.damaged-"));
        QCOMPARE(readFile(QDir(parentOf(path)).entryInfoList({"*.damaged-*"}).value(0).filePath()), bytes);
        QCOMPARE(Preferences::load(path).tensorBoardProgram, "/opt/tb");
        QVERIFY(!Preferences::load(path).problem);
    }
    void settingsFromAnEditorAreNoDamage() {
        const Sandbox sandbox;
        const Preferences read =
            Preferences::load(sandbox.write("a.ini", "\xEF\xBB\xBF[General]\r\n; mine\r\n\r\nhosts = a, \\\r\nb\r\n"));
        QVERIFY(!read.problem);
        QCOMPARE(read.hosts, (QStringList{"a", "b"}));
    }
    void newerSettingsAreReadButNeverWritten() {
        const Sandbox sandbox;
        const QByteArray bytes = "[General]\nversion=2\ntheme=dark\n[pins]\nfuture=1\n";
        const Preferences read = Preferences::load(sandbox.write("a.ini", bytes));
        QCOMPARE(read.theme, ThemeChoice::Dark);
        QCOMPARE(withHost(read, "a").save(sandbox.path("a.ini"), read).problem.value_or(Problem()).kind,
                 Problem::StoreNewer);
        QCOMPARE(readFile(sandbox.path("a.ini")), bytes);
    }
    void aPipeInPlaceOfAStoredFileBlocksNothing() {
        const Sandbox sandbox;
        const QString path = sandbox.path("pipe");
        QCOMPARE(::mkfifo(path.toUtf8().constData(), 0600), 0);
        QCOMPARE(Preferences::load(path).problem.value_or(Problem()).kind, Problem::NotRegular);
        QVERIFY(!Preferences().save(path, {}).isSaved);
        QCOMPARE(RunStore(path).load().problems.value(0).kind, Problem::NotRegular);
    }
};

REGISTER_TEST(StoredFilesTest);

} // namespace
} // namespace tw::test

#include "stored_files_test.moc"

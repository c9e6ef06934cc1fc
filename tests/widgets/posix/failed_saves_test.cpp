// Stored files on a full disk, in a program that is killed, and with a pipe in their place.

#include "support/posix/full_disk.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <csignal>

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw::test {
namespace {

Preferences preferencesWithHost(const QString& host) {
    Preferences preferences;
    preferences.hosts += host;
    return preferences;
}

class FailedSavesTest : public QObject {
    Q_OBJECT
private slots:
    void aFullDiskLosesNothing() {
        const Sandbox sandbox;
        const QStringList names{"settings-1.ini", "runs-1.json", "notifications-1.json"};
        for (const QString& name : names)
            sandbox.write(name, readFile(dataPath("stored/" + name)));
        for (const rlim_t room : {0, 70, 120}) {
            const FullDisk disk(room);
            QVERIFY(!preferencesWithHost(QString(200, 'h')).save(sandbox.path(names[0]), {}).isSaved);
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
            return name == names[0] ? preferencesWithHost(mark).save(path, {}).isSaved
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
    void aPipeInPlaceOfAStoredFileBlocksNothing() {
        const Sandbox sandbox;
        const QString path = sandbox.path("pipe");
        QCOMPARE(::mkfifo(path.toUtf8().constData(), 0600), 0);
        QCOMPARE(Preferences::load(path).problem.value_or(Problem()).kind, Problem::NotRegular);
        QVERIFY(!Preferences().save(path, {}).isSaved);
        QCOMPARE(RunStore(path).load().problems.value(0).kind, Problem::NotRegular);
    }
};

REGISTER_TEST(FailedSavesTest);

} // namespace
} // namespace tw::test

#include "failed_saves_test.moc"

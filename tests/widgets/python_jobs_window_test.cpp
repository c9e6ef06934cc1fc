#include "jobs/task_picker.h"
#include "shell/stop_dialog.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QAbstractItemView>
#include <QFileDialog>

namespace tw::test {
namespace {

void triggerAction(const Driver& user, const QString& actionText) {
    for (QAction* action : user.window.findChildren<QAction*>()) {
        if (action->text().remove(u'&') == actionText)
            action->trigger();
    }
}

/// Triggers the menu's action, and picks the path in the dialog that it opens.
void attachThrough(const Driver& user, const QString& actionText, const QString& path) {
    triggerAction(user, actionText);
    auto* dialog = user.find<QFileDialog>();
    emit dialog->fileSelected(path);
    delete dialog;
}

class PythonJobsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void anOtherJobIsWatchedOnceItIsPicked() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("infer.py", "bar"));
        const Driver user(sandbox);
        auto* picker = user.find<TaskPicker>();
        QTRY_COMPARE(picker->count(), 1);
        QVERIFY(user.engine.tasks().isEmpty() && user.engine.snapshots().isEmpty());
        emit picker->activated(0);
        QTRY_COMPARE(user.text("runName"), u"infer.py · "_s + baseName(job.log()));
        QCOMPARE(picker->currentIndex(), 0);
        QVERIFY(user.engine.otherJobs().isEmpty());
    }

    void aPrintLoopEndsWithItsExitStatus() {
        SKIP_ON_WINDOWS("It starts the job through a POSIX shell.");
        const Sandbox sandbox;
        JobOptions options = plainScript("train.py", "loop");
        options.shell = R"("$@" & exec sleep 100)"; // Never collects the status, so that every kernel tells it.
        const Job job(sandbox, options);
        const Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Running");
        QTRY_VERIFY(user.engine.snapshots().first()->loss);
        sandbox.write("exit", "3");
        QTRY_COMPARE(user.state(), "Failed");
        QCOMPARE(user.engine.snapshots().keys(), RunIds{localId(job.log())});
        QCOMPARE(user.engine.snapshots().first()->status.exit.code, 3);
    }

    void anAttachedFolderReplacesTheBareLog() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "loop"));
        const Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Running");
        QDir().mkpath(sandbox.path("empty so far"));
        attachThrough(user, u"Attach folder…"_s, sandbox.path("empty so far"));
        QTRY_COMPARE(user.text("runName"), "empty so far");
        QCOMPARE(user.engine.snapshots().keys(), RunIds{localId(sandbox.path("empty so far"))});
        QCOMPARE(user.engine.snapshots().first()->logFile, job.log());
    }

    void aLogCanBeAttachedToARunThatIsOver() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        const QString log = sandbox.write("elsewhere/console.txt", "its own words\n");
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        attachThrough(user, u"Attach log…"_s, log);
        QTRY_COMPARE(user.engine.snapshots().first()->logFile, log);
        QTRY_COMPARE(
            RunStore(sandbox.path("state/runs.json")).load().catalog.runs.value(sandbox.path("run")).location.logFile,
            log);
    }

    void aGuardAsksToConfirmAGuessedFolder() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "trainer", "out"));
        const Driver user(sandbox);
        QTRY_COMPARE(user.text("runName"), "out");
        triggerAction(user, u"Stop it on a NaN or zero loss"_s);
        auto* banner = user.find<Banner>("pendingStop");
        QTRY_VERIFY(banner->isVisible() && banner->text().contains("only a guess"));
        emit banner->actionClicked();
        QTRY_VERIFY(!banner->isVisible());
        QVERIFY(user.engine.guardOf(user.engine.tasks().value(0).id).isArmed());
    }

    void stopSaysThatItEndsAKernel() {
        const Sandbox sandbox;
        const Job kernel(sandbox, plainScript("-m ipykernel_launcher -f k.json", "autograd compute"));
        const Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Running");
        user.click("stop");
        QVERIFY(std::ranges::any_of(user.find<StopDialog>()->findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("ends the notebook's kernel");
        }));
    }
};

REGISTER_TEST(PythonJobsWindowTest);

} // namespace
} // namespace tw::test

#include "python_jobs_window_test.moc"

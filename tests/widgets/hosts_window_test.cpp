#include "jobs/task_picker.h"
#include "settings/folder_picker.h"
#include "settings/hosts_dialog.h"
#include "settings/ssh_question.h"
#include "shell/stop_dialog.h"
#include "support/cluster.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "widgets/driver.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTreeWidget>

namespace tw::test {
namespace {

class HostsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void addsAHostPicksAFolderAndKeepsBoth() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 30));
        {
            const Driver user(sandbox);
            user.click("hosts");
            auto* alias = user.find<QComboBox>("hostAlias");
            QTest::keyClicks(alias, "-oProxyCommand=x");
            user.click("addHost");
            QVERIFY(user.find<Banner>("hostMistake")->isVisible());
            QVERIFY(server.attempts() == 0);
            alias->setEditText("box");
            user.click("addHost");
            QCOMPARE(alias->lineEdit()->selectedText(), "box");
            QTRY_VERIFY(user.find<QPushButton>("browseHost")->isEnabled());
            user.click("browseHost");
            auto* path = user.find<QLineEdit>("remotePath");
            QTRY_COMPARE(path->text(), parentOf(server.path("x")));
            path->setText(sandbox.path());
            QTest::keyClick(path, Qt::Key_Return);
            auto* entries = user.find<QListWidget>("remoteEntries");
            QTRY_COMPARE(entries->item(0)->text(), "run/");
            entries->setCurrentRow(0);
            user.click("openRemote");
            QTRY_COMPARE(user.text("stepFigure"), "Step 30");
            QCOMPARE(user.find<QToolButton>("runPath")->accessibleName(), "Logging folder: box:" + sandbox.path("run"));
            QVERIFY(!user.find<QPushButton>("tensorBoard")->isEnabled());
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).hosts, QStringList{"box"});
            QCOMPARE(server.logins(), 1);
            QTRY_VERIFY(readFile(sandbox.path("state/hosts/box.json")).contains("\"ending\": \"ended\""));
        }
        server.setDown(true);
        const Driver user(sandbox);
        user.clickRun("run");
        QTRY_COMPARE(user.state(), "Ended");
        QVERIFY(user.text("verdictEvidence").startsWith("box has been unreachable since"));
        QVERIFY(!user.find<QPushButton>("stop")->isEnabled());
        QCOMPARE(user.find<QToolButton>("hosts")->text(), "1 of 2 hosts");
        user.click("hosts");
        user.click("removeHost");
        QTRY_COMPARE(user.find<QAbstractItemView>("runList")->model()->rowCount(), 0);
        QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).hosts, QStringList());
    }
    void keepsTheCurvesWhileLostAndThenStopsTheJob() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox);
        Driver user(sandbox);
        user.window.opener()->open("box:" + job.findTask().value_or(Task()).runDir);
        QTRY_VERIFY(user.pickedTask().contains(u" · box · "));
        QTRY_VERIFY(user.find<QToolButton>("runPath")->accessibleName().contains("box:" + sandbox.path()));
        QTRY_VERIFY(!user.find<LogView>()->shownRows().join("").isEmpty());
        server.setDown(true);
        QTRY_COMPARE(user.state(), "Unreachable");
        QCOMPARE(user.text("verdictWord"), "Unknown");
        QVERIFY(user.text("verdictEvidence").startsWith("box has been unreachable since"));
        QVERIFY(user.chart()->lines().first().curve.line.size() > 0);
        QVERIFY(!user.find<LogView>()->shownRows().join("").isEmpty());
        user.click("stop");
        QVERIFY(!user.window.findChild<StopDialog*>());
        server.setDown(false);
        user.click("verdictAction");
        QTRY_COMPARE(user.state(), "Running");
        user.click("stop");
        user.click("confirmStop");
        QTRY_COMPARE(user.state(), "Stopped");
        QCOMPARE(job.pids().size(), 0);
    }
    void showsAQueuedJobAndCancelsIt() {
        SKIP_UNLESS_LINUX("This machine has to play a Slurm cluster.");
        const Sandbox sandbox;
        const FakeSlurm slurm(sandbox);
        slurm.setJobs({{{"State", "PENDING"}, {"Reason", "Resources"}, {"Name", "<b>sft"}, {"NodeList", ""}}});
        const Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Queued");
        QVERIFY(user.pickedTask().contains(u"Slurm job 7 · <b>sft · pending: Resources · expected"));
        user.click("stop");
        QVERIFY(user.text("stopJob").startsWith(u"Slurm job 7 · <b>sft · submitted"));
        QCOMPARE(slurm.calls("scancel"), QStringList());
        user.click("confirmStop");
        QTRY_COMPARE(user.state(), "Stopped");
        QCOMPARE(slurm.calls("scancel"), QStringList{"7"});
    }
    void followsARayJobWithATokenThatIsNotStored() {
        const Sandbox sandbox;
        MockRay ray;
        ray.token = "s3cret";
        ray.addJob("raysubmit_1", "RUNNING", "python train.py");
        ray.logs["raysubmit_1"] = "{'loss': 2.5, 'learning_rate': 0.1, 'epoch': 0.1}\n";
        const Driver user(sandbox);
        user.click("hosts");
        user.find<QComboBox>("hostKind")->setCurrentIndex(3);
        QTest::keyClicks(user.find<QLineEdit>("rayAddress"), ray.url());
        QTest::keyClicks(user.find<QLineEdit>("rayToken"), "s3cret");
        user.click("addHost");
        QTRY_COMPARE(user.text("runName"), "raysubmit_1");
        QTRY_VERIFY(user.find<LogView>()->rowCount() > 0);
        ray.set(0, "status", "FAILED");
        ray.logs["raysubmit_1"] += "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: 'x'\n";
        QTRY_COMPARE(user.state(), "Failed");
        QTRY_COMPARE(user.window.page()->shown()->findings.value(0).cause.text, "KeyError: 'x'");
        const QByteArray settings = readFile(sandbox.path("state/settings.ini"));
        QVERIFY(settings.contains(ray.url().toUtf8()));
        QVERIFY(!settings.contains("s3cret"));
    }
    void forgetsAnAddressThatIsNoDashboard() {
        const Sandbox sandbox;
        MockRay ray;
        ray.fault = MockAnswer{404, "no"};
        Driver user(sandbox);
        user.click("hosts");
        user.find<QComboBox>("hostKind")->setCurrentIndex(3);
        QTest::keyClicks(user.find<QLineEdit>("rayAddress"), ray.url());
        user.click("addHost");
        QTRY_COMPARE(user.find<QToolButton>("hosts")->text(), "1 of 2 hosts");
        user.window.savePreferences();
        QTRY_VERIFY(QFile::exists(sandbox.path("state/settings.ini")));
        QCOMPARE(Preferences::load(sandbox.path("state/settings.ini")).hosts, QStringList());
    }
    void enterNeverTrustsAKeyAndAPasswordIsHidden() {
        SshQuestion key("box", "ED25519 key fingerprint is SHA256:x.\nAre you sure (yes/no/[fingerprint])? ", {});
        key.show();
        QTest::keyClick(&key, Qt::Key_Return);
        QVERIFY(!key.isVisible());
        QVERIFY(key.result() == QDialog::Rejected);
        SshQuestion password("box", "me@box's password: ", {});
        password.show();
        auto* field = password.findChild<QLineEdit*>();
        QTest::keyClicks(field, "pass word");
        QTest::keyClick(field, Qt::Key_Return);
        QVERIFY(password.result() == QDialog::Accepted);
        QVERIFY(field->displayText() != "pass word");
        QCOMPARE(password.answer(), "pass word");
    }
};

REGISTER_TEST(HostsWindowTest);

} // namespace
} // namespace tw::test

#include "hosts_window_test.moc"

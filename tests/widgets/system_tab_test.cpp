#include "engine/machine_watch.h"
#include "run/device_table.h"
#include "run/process_list.h"
#include "run/tab.h"
#include "support/command_line_run.h"
#include "support/device_sandbox.h"
#include "support/fake_engine.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/test_clock.h"
#include "theme/theme.h"

#include <QApplication>
#include <QClipboard>

namespace tw::test {
namespace {

/// Samples the rig's machine, and scans for no tasks: a test gives them.
class SamplingEngine final : public FakeEngine {
public:
    using FakeEngine::FakeEngine;
    void send(const Command& command) override { m_watch.setRun(std::get<command::SampleMachine>(command).run); }

private:
    MachineWatch m_watch{this};
};

/// The tab on its own, at the smallest size that it gets.
struct SystemView {
    SystemView(const DeviceSandbox& rig, const std::optional<Task>& task) : engine(rig.machine) {
        Theme::apply(false);
        tab->resize(730, 250);
        tab->show();
        setRun(rig, task);
    }
    void setRun(const DeviceSandbox& rig, const std::optional<Task>& task) {
        RunDetail run;
        run.runDir = rig.path();
        run.task = task;

        run.status.state = task ? State::Running : State::Finished;
        tab->setRuns(PlottedRuns(std::make_shared<const RunDetail>(run)));
    }
    [[nodiscard]] QString text(const QString& name) const {
        const auto* label = tab->findChild<QLabel*>(name);
        return label->isVisible() ? label->text() : QString();
    }
    [[nodiscard]] QString cell(int gpu, DeviceTable::Column column = DeviceTable::Holder) const {
        return gpu < devices->topLevelItemCount() ? devices->topLevelItem(gpu)->text(column) : QString();
    }
    [[nodiscard]] QTreeWidgetItem* row(qint64 pid) const {
        return processes->findItems(u"^%1\\b.*"_s.arg(pid), Qt::MatchRegularExpression | Qt::MatchRecursive).value(0);
    }

    SamplingEngine engine;
    std::unique_ptr<Tab> tab{tabTypes().at(tabNames().indexOf("system")).make({&engine})};
    DeviceTable* devices = tab->findChild<DeviceTable*>();
    ProcessList* processes = tab->findChild<ProcessList*>();
    QToolButton* copy = tab->findChild<QToolButton*>("copyStackDump");
};

class SystemTabTest : public QObject {
    Q_OBJECT
private slots:
    void showsAHungJob() {
        const DeviceSandbox rig;
        const Job job(rig, {.variables = {{"NPROC_PER_NODE", "3"}}});
        const Task task = job.findTask().value_or(Task());
        const QList<qint64> ranks = rankPids(task);
        QCOMPARE(ranks.size(), 3);
        const Task other{.id = {kForeignPid},
                         .processes = {{.id = {kForeignPid}}},
                         .owner = {7, "<b>li"},
                         .command = {"swift", "rollout"}};
        rig.setGpus({gpuHeldBy({ranks[0]}), gpuHeldBy({ranks[1]}, 0), gpuHeldBy({ranks[2]}), gpuHeldBy({kForeignPid}),
                     idleGpu(), QJsonObject{{"error", 15}}});
        if (!kIsWindows)
            QVERIFY(suspend(ranks[1]));
        SystemView view(rig, task);
        view.engine.publishTasks({task, other});
        QTRY_COMPARE(view.cell(0), "This task, rank 0");
        QVERIFY(!view.row(ranks[0])->isExpanded());
        QVERIFY(view.row(ranks[0])->parent()->isExpanded());
        view.row(ranks[2])->setExpanded(true);
        view.row(ranks[2])->setSelected(true);

        QTRY_COMPARE(view.cell(1), u"Odd one out · This task, rank 1");
        QCOMPARE(view.cell(1, DeviceTable::Memory), "30.0 / 80 GiB");
        QCOMPARE(view.cell(1, DeviceTable::Power), "500 / 700 W");
        QCOMPARE(view.cell(3), u"<b>li · pid 5000000 · swift rollout");
        QVERIFY(view.devices->topLevelItem(3)->toolTip(DeviceTable::Holder).contains("&lt;b&gt;li"));
        QCOMPARE(view.cell(4), "Free");
        QCOMPARE(view.cell(5), "Not answering");
        if (!kIsWindows) {
            QVERIFY(view.row(ranks[1])->text(ProcessList::Command).startsWith("Suspended"));
            QCOMPARE(view.row(ranks[1])->text(ProcessList::Cpu), "0%");
        }
        QCOMPARE(view.row(ranks[1])->text(ProcessList::DeviceMemory), "30.0 GiB");
        QVERIFY(view.row(ranks[2])->isExpanded());
        QVERIFY(view.row(ranks[2])->isSelected());
        QTest::mouseClick(view.copy, Qt::LeftButton);
        const QStringList lines = QApplication::clipboard()->text().split('\n');
        QCOMPARE(lines.size(), 3);
        for (const qint64 pid : ranks)
            QVERIFY(lines.contains(u"py-spy dump --pid %1"_s.arg(pid)));
        QCOMPARE(rig.machine->samplesOnGuiThread.load(), 0);
    }
    void dropsProcessesThatEnd() {
        const DeviceSandbox rig;
        const Job job(rig, {.variables = {{"NPROC_PER_NODE", "2"}}});
        const Task task = job.findTask().value_or(Task());
        SystemView view(rig, task);
        QTRY_VERIFY(view.row(task.id.pid));
        QVERIFY(view.text("machineSummary").endsWith("No GPU or NPU found"));
        QVERIFY(!view.devices->isVisible());
        QVERIFY(view.text("driverTrouble").isEmpty());
        QCOMPARE(rig.machine->signal(task.processes[1].id, Signal::Force), Delivery::Sent);
        QTRY_VERIFY(!view.row(task.processes[1].id.pid));
        QVERIFY(view.row(rankPids(task).value(1)));
        view.setRun(rig, std::nullopt);
        QVERIFY(!view.processes->isVisible());
        QVERIFY(!view.copy->isVisible());
        QVERIFY(view.text("processNote").startsWith("This run has no live task."));
    }
    void saysWhenItGuessesAndWhenTheDriverIsBroken() {
        const DeviceSandbox rig;
        const Job job(rig, {.variables = {{"CUDA_VISIBLE_DEVICES", "1"}}});
        rig.setNvml({{"init", 18}});
        const SystemView view(rig, job.findTask());
        QTRY_VERIFY(view.text("driverTrouble").contains("differ in version"));
        rig.setGpus({gpuHeldBy({kForeignPid}), gpuHeldBy({kForeignPid + 1})});
        QTRY_COMPARE(view.cell(1), "Probably this task");
        QCOMPARE(view.cell(0), "A process that cannot be seen from here");
        QVERIFY(view.text("deviceNote").contains("CUDA_VISIBLE_DEVICES"));
        QVERIFY(view.text("driverTrouble").isEmpty());
    }
    void samplesNothingOutOfView_data() {
        QTest::addColumn<bool>("isHidden");
        QTest::newRow("hidden") << true;
        QTest::newRow("no run") << false;
    }
    void samplesNothingOutOfView() {
        QFETCH(bool, isHidden);
        const DeviceSandbox rig;
        rig.setGpus({idleGpu()});
        SystemView view(rig, std::nullopt);
        QTRY_COMPARE(view.cell(0), "Free");
        isHidden ? view.tab->hide() : view.tab->setRuns({});
        QTRY_COMPARE(rig.nvmlUsers(), 0);
        const int samples = rig.machine->samples;
        QVERIFY(passTime(view.engine, std::chrono::seconds(5)));
        QCOMPARE(rig.machine->samples.load(), samples);
        isHidden ? view.tab->show() : view.setRun(rig, std::nullopt);
        QTRY_VERIFY(rig.machine->samples > samples);
    }
};

REGISTER_TEST(SystemTabTest);

} // namespace
} // namespace tw::test

#include "system_tab_test.moc"

#include "devices/devices_panel.h"
#include "support/fake_engine.h"
#include "support/registry.h"

#include <QSignalSpy>

namespace tw::test {
namespace {

using Tile = HostOverview::Tile;

/// gpu-01 has a run of the user's on two GPUs, a server of someone else's on one, and one that is free.
struct PanelRig : FakeEngine {
    using Engine::publishDevices;

    PanelRig() {
        Theme::apply(false);
        const Task queued{.id = {0, 7, 2}, .hostName = "login", .job = ClusterJob{.id = "7"}, .isOwn = true};
        publishTasks({task, queued});
        setState(State::Running);
        QList<Device> devices;
        for (int number = 0; number < 4; ++number)
            devices += Device{.number = number,
                              .key = QString::number(number),
                              .model = "NVIDIA H100 80GB HBM3",
                              .loadPercent = 80 + 10 * number,
                              .usedBytes = 0};
        devices[0].users = devices[1].users = {{DeviceUser::Listed, task.id}};
        devices[2].users = {{DeviceUser::Listed, {}, 9, "<b>li", "vllm serve"}};
        hostStatuses = {
            {"gpu-01", {.hasAnswered = true}}, {"login", {.hasAnswered = true}}, {"cpu", {.hasAnswered = true}}};
        publishDevices({{"gpu-01", {devices}}});
    }
    void setState(State state) {
        const auto run = std::make_shared<RunSummary>();
        run->alias = "my run";
        run->loss = 1;
        run->task = task;
        run->status.state = state;
        publishRun(idOf(task), run);
    }

    Task task{.id = {41, 1, 1}, .hostName = "gpu-01", .processes = {{}}, .isOwn = true, .runDir = "/run"};
};

QStringList shownTexts(const QWidget& panel, const QString& name) {
    QStringList texts;
    for (const QLabel* label : panel.findChildren<QLabel*>(name)) {
        if (label->isVisible())
            texts += label->text();
    }
    return texts;
}

class DevicesPanelTest : public QObject {
    Q_OBJECT
private slots:
    void showsWhoHoldsEachDevice() {
        PanelRig engine;
        DevicesPanel panel(&engine);
        panel.show();
        QCOMPARE(shownTexts(panel, "freeHeadline"), QStringList{"1 GPU is free"});
        QCOMPARE(shownTexts(panel, "hostEquipment"), (QStringList{u"4 × H100"_s, "Slurm"}));
        QCOMPARE(shownTexts(panel, "hostStatus"), (QStringList{"1 free", "1 queued"}));
        const QList<HolderRow*> rows = panel.findChildren<HolderRow*>();
        const QList<DeviceTile*> tiles = panel.findChildren<DeviceTile*>();
        QCOMPARE(rows.value(0)->accessibleName(), u"0–1 my run 85%");
        QCOMPARE(rows.value(1)->accessibleName(), u"2 vllm serve · <b>li 100%");
        QVERIFY(tiles[2]->toolTip().contains("&lt;b&gt;li"));
        QVERIFY(tiles[0]->tile().use == Tile::Own && tiles[2]->tile().use == Tile::Others);
        QCOMPARE(tiles[3]->tile().use, Tile::Free);

        QList<RunId> chosen;
        connect(&panel, &DevicesPanel::runChosen, this, [&](const RunId& id) { chosen += id; });
        QTest::keyClick(rows[0], Qt::Key_Space);
        for (DeviceTile* tile : {tiles[1], tiles[2]})
            tile->click();
        QCOMPARE(chosen, QList<RunId>(2, Engine::idOf(engine.task)));

        engine.setState(State::Stalled);
        QTRY_COMPARE(rows[0]->accessibleName(), u"0–1 my run Stalled");
        QCOMPARE(tiles[0]->tile().use, Tile::AtRisk);

        HostDevices read = engine.devices()["gpu-01"];
        read.devices[1].loadPercent = 0;
        engine.publishDevices({{"gpu-01", read}});
        QTRY_COMPARE(tiles[1]->tile().use, Tile::InTrouble);
        QCOMPARE(tiles[0]->tile().use, Tile::AtRisk);
        engine.setState(State::Running); // A rank of a sound job is often idle for a moment.
        QTRY_COMPARE(tiles[1]->tile().use, Tile::Own);
    }
    void countsNothingAsFreeOnALostHost() {
        PanelRig engine;
        engine.hostStatuses["gpu-01"].outage = Outage();
        DevicesPanel panel(&engine);
        panel.setCompact(true);
        panel.show();
        auto* line = panel.findChild<QToolButton*>("freeLine");
        QCOMPARE(line->text(), u"Hosts · 1 host unreachable");
        QVERIFY(shownTexts(panel, "hostStatus").isEmpty());
        line->click();
        QCOMPARE(shownTexts(panel, "hostStatus").value(0), "Unreachable");
        QCOMPARE(panel.findChildren<DeviceTile*>().last()->tile().use, Tile::Unknown);
        panel.findChild<QToolButton*>("retryHost")->click();
        QCOMPARE(engine.sent<command::Reconnect>().value(0).name, "gpu-01");
    }
    void offersOnlyToAddAHostWhereThereIsNoDevice() {
        FakeEngine engine;
        DevicesPanel panel(&engine);
        panel.show();
        const QSignalSpy wishes(&panel, &DevicesPanel::addHostWanted);
        QVERIFY(!panel.hasHosts() && !panel.findChild<TileLegend*>()->isVisible());
        panel.findChild<QToolButton*>("addHostLink")->click();
        QCOMPARE(wishes.size(), 1);
    }
};

REGISTER_TEST(DevicesPanelTest);

} // namespace
} // namespace tw::test

#include "devices_panel_test.moc"

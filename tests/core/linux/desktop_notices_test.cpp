#include "platform/this_program.h"
#include "support/notifying.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QDBusArgument>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QLocalServer>
#include <QProcess>
#include <QSignalSpy>

namespace tw::test {
namespace {

/// A program that ends with this object.
class Daemon {
public:
    Daemon(const QString& program, const QStringList& arguments) {
        endWithThisProgram(m_process);
        m_process.start(program, arguments);
        if (!m_process.waitForStarted())
            qFatal("%s did not start; ./dev test installs it", qPrintable(program));
    }
    ~Daemon() {
        m_process.terminate();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Daemon)

    QByteArray firstLine() {
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead())
                qFatal("%s: %s", qPrintable(m_process.program()), m_process.readAllStandardError().constData());
        }
        return m_process.readLine().trimmed();
    }

private:
    QProcess m_process;
};

/// Nothing if it fails.
std::optional<QByteArray> dunstctl(const QStringList& arguments) {
    QProcess process;
    process.start("dunstctl", arguments);
    return process.waitForFinished() && process.exitCode() == 0 ? std::optional(process.readAllStandardOutput())
                                                                : std::nullopt;
}

/// Closes what dunst shows, and gives one field of all that it has shown.
QStringList dunstHistory(const char* field) {
    dunstctl({"close-all"});
    // What `dunstctl history` asks for, which would need systemd's busctl.
    const QString name = "org.freedesktop.Notifications";
    const QDBusMessage history =
        QDBusConnection::connectToBus(qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"), "history")
            .call(QDBusMessage::createMethodCall(name, "/org/freedesktop/Notifications", "org.dunstproject.cmd0",
                                                 "NotificationListHistory"));
    QStringList values;
    for (const QVariantMap& entry : qdbus_cast<QList<QVariantMap>>(history.arguments().value(0)))
        values += entry[field].toString();
    QDBusConnection::disconnectFromBus("history");
    values.sort();
    return values;
}

bool isShownBy(DesktopNotices& notices, const Notice& notice) {
    QSignalSpy finished(&notices, &DesktopNotices::finished);
    notices.show(notice, true);
    if (!finished.wait(20'000))
        qFatal("The notice had no outcome");
    return finished[0][0].toBool();
}

class DesktopNoticesTest : public QObject {
    Q_OBJECT
    /// It has no service folders, so it starts nothing by itself.
    void startBus(const QByteArray& address = "unix:dir=/tmp") {
        const QString rules = m_sandbox->write(
            "bus.conf", "<busconfig><type>session</type><listen>" + address +
                            "</listen><policy context='default'><allow own='*'/><allow send_destination='*'/>"
                            "<allow receive_sender='*'/></policy></busconfig>");
        m_bus = std::make_unique<Daemon>("dbus-daemon", QStringList{"--config-file=" + rules, "--print-address"});
        qputenv("DBUS_SESSION_BUS_ADDRESS", m_bus->firstLine());
    }
    void startDunst(const QByteArray& markup = "full") {
        m_dunst.reset();
        const QString rules =
            m_sandbox->write("dunstrc", "[global]\nstack_duplicates = false\nmarkup = " + markup +
                                            "\n[urgency_normal]\ntimeout = 100\n[urgency_critical]\ntimeout = 200\n");
        m_dunst = std::make_unique<Daemon>("dunst", QStringList{"-config", rules});
        if (!QTest::qWaitFor([] { return dunstctl({"is-paused"}).has_value(); }, 30'000))
            qFatal("dunst does not answer");
    }

    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Daemon> m_display;
    std::unique_ptr<Daemon> m_bus;
    std::unique_ptr<Daemon> m_dunst;

private slots:
    void initTestCase() {
        QVERIFY(!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS"));
        m_sandbox = std::make_unique<Sandbox>();
        m_display = std::make_unique<Daemon>("Xvfb", QStringList{"-displayfd", "1", "-nolisten", "tcp", "-noreset"});
        qputenv("DISPLAY", ':' + m_display->firstLine());
        qunsetenv("WAYLAND_DISPLAY");
        qunsetenv("TRAINWATCH_NO_DESKTOP");
    }
    void cleanup() {
        m_dunst.reset();
        m_bus.reset();
        qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    }
    void showsTextAsItIs() {
        startBus();
        startDunst();
        DesktopNotices notices;
        QVERIFY(isShownBy(notices, {"/a", "a", "failed", "a <b> failed", "<s>显存 & --hub_token abc", true}));
        QVERIFY(isShownBy(notices, {"/b", "b", "finished", "b finished", {}, false}));
        QCOMPARE(dunstHistory("summary"), (QStringList{"a <b> failed", "b finished"}));
        QCOMPARE(dunstHistory("body"), (QStringList{"", "&lt;s&gt;显存 &amp; --hub_token ***"}));
        QCOMPARE(dunstHistory("appname").value(0), "Trainwatch");
        QCOMPARE(dunstHistory("timeout"), (QStringList{"100000000", "200000000"})); // Dunst's, for each urgency.
        startDunst("no");
        QVERIFY(isShownBy(notices, {.title = "c", .body = "<s> &"}));
        QCOMPARE(dunstHistory("body"), QStringList{"<s> &"});
    }
    void replacesOnlyTheSameNews() {
        startBus();
        startDunst();
        DesktopNotices notices;
        notices.show({"/a", "a", "stalled", "1"}, true);
        notices.show({"/a", "a", "stalled", "2"}, true);
        notices.show({"/a", "a", "failed", "3"}, true);
        notices.show({"/b", "b", "stalled", "4"}, true);
        QTRY_VERIFY(notices.isIdle());
        QCOMPARE(dunstHistory("summary"), (QStringList{"2", "3", "4"}));
    }
    void aClickNamesTheRun() {
        startBus();
        startDunst();
        Notifying program(*m_sandbox);
        QSignalSpy activated(&program.notifier, &Notifier::activated);
        DesktopNotices other;
        QSignalSpy otherActivated(&other, &DesktopNotices::activated);
        QVERIFY(isShownBy(other, {"/old", "old", "failed", "old"}));
        startDunst(); // The new daemon uses the old notice's number again.
        QVERIFY(program.send({"/out/训练", "a", "failed", "a failed"}));
        QTRY_COMPARE(dunstctl({"count", "displayed"}), "1\n");
        QVERIFY(dunstctl({"action", "0"}));
        QTRY_COMPARE(activated.size(), 1);
        QCOMPARE(activated[0][0], "/out/训练");
        QVERIFY(isShownBy(other, {.title = "after the click"}));
        QCOMPARE(otherActivated.size(), 0);
    }
    void obeysTheSwitchAndOutlivesItsSender() {
        startBus("unix:abstract=trainwatch-test-" + QByteArray::number(QCoreApplication::applicationPid()));
        startDunst();
        const NotifyStore store(m_sandbox->path("notifications.json"));
        for (const bool isOn : {false, true}) {
            QVERIFY(store.save({isOn}).isSaved);
            QVERIFY(Notifying(*m_sandbox).send({.title = isOn ? "on" : "off"}));
        }
        QCOMPARE(dunstHistory("summary"), QStringList{"on"});
    }
    void carriesOnWithoutABusOrADaemon() {
        DesktopNotices notices;
        QVERIFY(!isShownBy(notices, {.title = "no bus"}));
        startBus();
        QVERIFY(!isShownBy(notices, {.title = "no daemon"}));
        m_bus.reset();
        QVERIFY(!isShownBy(notices, {.title = "the bus has gone"}));
        startBus();
        startDunst();
        QVERIFY(isShownBy(notices, {.title = "back"}));
        QCOMPARE(dunstHistory("summary"), QStringList{"back"});
    }
    void launchesNothing() {
        const QString program = m_sandbox->write("bin/dbus-launch", "#!/bin/sh\n: >\"$0.ran\"\n");
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        DesktopNotices notices;
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unixexec:path=" + program.toUtf8().toPercentEncoding("/"));
        QVERIFY(!isShownBy(notices, {.title = "a"}));
        QVERIFY(!QFile::exists(program + ".ran"));
    }
    void isNotHeldByAFrozenBus() {
        QLocalServer frozen;
        QVERIFY(frozen.listen(m_sandbox->path("frozen")));
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + frozen.fullServerName().toUtf8().toPercentEncoding("/"));
        DesktopNotices notices;
        QVERIFY(!isShownBy(notices, {.title = "a"}));
        QVERIFY(frozen.hasPendingConnections());
    }
};

REGISTER_TEST(DesktopNoticesTest);

} // namespace
} // namespace tw::test

#include "desktop_notices_test.moc"

#include "engine/notices/linux/bus_display.h"

#include "base/executor.h"
#include "base/literals.h"
#include "base/threads.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCall>
#include <QLocalSocket>
#include <QUuid>

namespace tw {
namespace {

constexpr auto kDaemonName = "org.freedesktop.Notifications"_L1;
constexpr auto kDaemonPath = "/org/freedesktop/Notifications"_L1;
constexpr auto kBusName = "org.freedesktop.DBus"_L1;
constexpr auto kClickAction = "default"_L1;
constexpr int kBusGreetingMs = 2000;
/// The bus may first have to start the daemon.
constexpr int kDaemonAnswerMs = 5000;

/// libdbus waits for a frozen bus without end, on a thread that Qt joins at exit. So the bus is first asked how to log
/// in, with a time limit. Only sockets pass, which rules out `autolaunch:` and `unixexec:`.
bool busAnswers(const QByteArray& address) {
    if (!address.startsWith("unix:"))
        return false;
    for (const QByteArray& part : address.mid(address.indexOf(':') + 1).split(',')) {
        const bool isAbstract = part.startsWith("abstract=");
        if (!isAbstract && !part.startsWith("path="))
            continue;
        QLocalSocket socket;
        socket.setSocketOptions(isAbstract ? QLocalSocket::AbstractNamespaceOption : QLocalSocket::NoOptions);
        socket.connectToServer(QString::fromUtf8(QByteArray::fromPercentEncoding(part.mid(part.indexOf('=') + 1))));
        return socket.waitForConnected(kBusGreetingMs) && socket.write("\0AUTH\r\n"_ba) > 0 &&
               socket.waitForReadyRead(kBusGreetingMs) && socket.readAll().startsWith("REJECTED");
    }
    return false;
}

/// The name of a new connection, or nothing.
QString connectToSessionBus(const QByteArray& addresses) {
    for (const QByteArray& address : addresses.split(';')) {
        if (!busAnswers(address) || !canStartThreads(1)) // Qt would wait for its D-Bus thread without end.
            continue;
        QString name = QUuid::createUuid().toString();
        if (QDBusConnection::connectToBus(QString::fromUtf8(address), name).isConnected())
            return name;
        QDBusConnection::disconnectFromBus(name);
    }
    return {};
}

} // namespace

bool hasNoticeDisplay() { return !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"); }

NoticeDisplay* makeNoticeDisplay(QObject* parent) { return new BusDisplay(parent); }

BusDisplay::~BusDisplay() { adopt({}); }

void BusDisplay::show(const Notice& notice, bool isClickable) {
    if (!m_connection.isEmpty() && QDBusConnection(m_connection).isConnected()) {
        // Asked each time, since another daemon may have taken over.
        call(u"GetCapabilities"_s, {}, [this, notice, isClickable](const QVariant& answer) {
            notify(notice, isClickable, answer.toStringList());
        });
        return;
    }
    executor().submit(
        this, [addresses = qgetenv("DBUS_SESSION_BUS_ADDRESS")] { return connectToSessionBus(addresses); },
        [this, notice, isClickable](const QString& connection) {
            adopt(connection);
            if (connection.isEmpty())
                emit finished(false);
            else
                show(notice, isClickable);
        },
        Executor::Short);
}

void BusDisplay::adopt(const QString& connection) {
    if (const QString old = std::exchange(m_connection, connection); !old.isEmpty())
        QDBusConnection::disconnectFromBus(old);
    m_shown.clear();
    if (connection.isEmpty())
        return;
    // With the daemon's name as the sender, Qt would block to ask who owns it.
    QDBusConnection bus(connection);
    bus.connect({}, kDaemonPath, kDaemonName, u"ActionInvoked"_s, this, SLOT(onAction(uint, QString)));
    bus.connect({}, kDaemonPath, kDaemonName, u"NotificationClosed"_s, this, SLOT(onClosed(uint)));
    bus.connect(kBusName, {}, kBusName, u"NameOwnerChanged"_s, {kDaemonName}, {}, this,
                SLOT(onOwnerChanged(QString, QString)));
}

void BusDisplay::notify(const Notice& notice, bool isClickable, const QStringList& capabilities) {
    const Topic topic{notice.runId, notice.event};
    const QString body = cutToLength(notice.body, kLongestDesktopBody);
    const QString id = QStringLiteral(TRAINWATCH_APP_ID);
    QVariantMap hints{{u"urgency"_s, QVariant::fromValue(uchar(notice.isUrgent ? 2 : 1))}};
    QStringList actions;
    if (isClickable) {
        hints[u"desktop-entry"_s] = id; // GNOME withdraws the notices of a named application when it quits.
        if (capabilities.contains("actions"_L1))
            actions = {kClickAction, tr("Show the run")};
    }
    call(u"Notify"_s,
         {u"Trainwatch"_s, m_shown.key(topic, 0), id, notice.title,
          capabilities.contains("body-markup"_L1) ? escapeMarkup(body) : body, actions, hints, -1},
         [this, topic](const QVariant& answer) {
             m_shown.remove(m_shown.key(topic, 0));
             m_shown.insert(answer.toUInt(), topic);
             emit finished(true);
         });
}

void BusDisplay::call(const QString& method, const QVariantList& arguments,
                      const std::function<void(const QVariant&)>& then) {
    QDBusMessage message = QDBusMessage::createMethodCall(kDaemonName, kDaemonPath, kDaemonName, method);
    message.setArguments(arguments);
    auto* watcher =
        new QDBusPendingCallWatcher(QDBusConnection(m_connection).asyncCall(message, kDaemonAnswerMs), this);
    const auto onAnswer = [this, watcher, then] {
        watcher->disconnect(this);
        watcher->deleteLater();
        if (watcher->isError())
            emit finished(false);
        else
            then(watcher->reply().arguments().value(0));
    };
    if (watcher->isFinished()) // A call on a connection that has just broken may never signal.
        QMetaObject::invokeMethod(this, onAnswer, Qt::QueuedConnection);
    else
        connect(watcher, &QDBusPendingCallWatcher::finished, this, onAnswer);
}

void BusDisplay::onAction(uint id, const QString& action) {
    if (action == kClickAction && m_shown.contains(id))
        emit activated(m_shown.value(id).first);
}

void BusDisplay::onClosed(uint id) { m_shown.remove(id); }

void BusDisplay::onOwnerChanged(const QString& /*name*/, const QString& oldOwner) {
    if (!oldOwner.isEmpty()) // The next daemon gives the same numbers to other programs' notices.
        m_shown.clear();
}

} // namespace tw

#include "handover.h"

#include "settings/preferences.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QGuiApplication>
#include <QLocalSocket>
#include <QStandardPaths>

namespace tw::gui {
namespace {

constexpr int kHandoverMs = 3000;

/// In a folder that only this user can enter. Empty if there is none.
QString socketPath() {
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    const QString session =
        qEnvironmentVariable("DISPLAY") + qEnvironmentVariable("WAYLAND_DISPLAY") + Preferences::defaultPath();
    const QByteArray digest = QCryptographicHash::hash(session.toUtf8(), QCryptographicHash::Sha256).toHex().left(12);
    return folder.isEmpty() ? folder : QString(folder + "/trainwatch-"_L1 + QLatin1StringView(digest));
}

} // namespace

bool handOver(const Handover& handover) {
    QLocalSocket socket;
    socket.connectToServer(socketPath());
    if (!socket.waitForConnected(kHandoverMs))
        return false;
    QDataStream stream(&socket);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << handover.paths << handover.workingFolder << handover.compares;
    return socket.waitForReadyRead(kHandoverMs);
}

HandoverListener::HandoverListener(std::function<void(const Handover&)> take)
    : m_take(std::move(take)), m_lock(socketPath() + ".lock"_L1) {
    m_lock.setStaleLockTime(0); // It is stale only once its program has gone.
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &HandoverListener::listen);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* socket = m_server.nextPendingConnection()) {
            connect(socket, &QLocalSocket::readyRead, this, [this, socket] { read(*socket); });
            connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
    listen();
}

void HandoverListener::listen() {
    if (!m_lock.isLocked() && !socketPath().isEmpty() && m_lock.tryLock()) {
        QLocalServer::removeServer(socketPath());
        m_server.listen(socketPath());
    }
}

void HandoverListener::read(QLocalSocket& socket) {
    QDataStream stream(&socket);
    stream.setVersion(QDataStream::Qt_6_0);
    stream.startTransaction();
    Handover handover;
    stream >> handover.paths >> handover.workingFolder >> handover.compares;
    if (!stream.commitTransaction())
        return;
    socket.write("\n");
    m_take(handover);
}

} // namespace tw::gui

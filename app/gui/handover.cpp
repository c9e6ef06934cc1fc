#include "handover.h"

#include "platform/desktop.h"
#include "settings/preferences.h"
#include "theme/desktop.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QGuiApplication>
#include <QLocalServer>
#include <QLocalSocket>
#include <QLockFile>
#include <QStandardPaths>

namespace tw::gui {
namespace {

constexpr int kHandoverMs = 3000;

/// In a folder that only this user can enter. Empty if there is none.
QString socketPath() {
    const QString folder = QStandardPaths::writableLocation(
        kThisDesktop == Desktop::Linux ? QStandardPaths::RuntimeLocation : QStandardPaths::TempLocation);
    const QString session =
        qEnvironmentVariable("DISPLAY") + qEnvironmentVariable("WAYLAND_DISPLAY") + Preferences::defaultPath();
    const QByteArray digest = QCryptographicHash::hash(session.toUtf8(), QCryptographicHash::Sha256).toHex().left(12);
    return folder.isEmpty() ? folder : QString(folder + "/trainwatch-"_L1 + QLatin1StringView(digest));
}

void readHandover(QLocalSocket& socket, const std::function<void(const Handover&)>& take) {
    QDataStream stream(&socket);
    stream.setVersion(QDataStream::Qt_6_0);
    stream.startTransaction();
    Handover handover;
    stream >> handover.paths >> handover.workingFolder >> handover.compares;
    if (!stream.commitTransaction())
        return;
    socket.write("\n");
    take(handover);
}

} // namespace

bool handOver(const Handover& handover) {
    QLocalSocket socket;
    socket.connectToServer(socketPath());
    if (!socket.waitForConnected(kHandoverMs))
        return false;
    platform::letOtherWindowComeToFront();
    QDataStream stream(&socket);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << handover.paths << handover.workingFolder << handover.compares;
    return socket.waitForReadyRead(kHandoverMs);
}

void takeHandovers(QObject* window, const std::function<void(const Handover&)>& take) {
    auto* server = new QLocalServer(window);
    server->setSocketOptions(QLocalServer::UserAccessOption);
    QObject::connect(server, &QLocalServer::newConnection, server, [server, take] {
        while (QLocalSocket* socket = server->nextPendingConnection()) {
            QObject::connect(socket, &QLocalSocket::readyRead, server, [socket, take] { readHandover(*socket, take); });
            QObject::connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
    const auto lock = std::make_shared<QLockFile>(socketPath() + ".lock"_L1);
    lock->setStaleLockTime(0); // It is stale only once its program has gone.
    const auto listen = [server, lock] {
        if (!lock->isLocked() && !socketPath().isEmpty() && lock->tryLock()) {
            QLocalServer::removeServer(socketPath());
            server->listen(socketPath());
        }
    };
    QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, server, listen);
    listen();
}

} // namespace tw::gui

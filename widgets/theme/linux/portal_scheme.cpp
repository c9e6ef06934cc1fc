#include "theme/linux/portal_scheme.h"

#include "base/literals.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingReply>
#include <QDBusVariant>
#include <QPalette>

namespace tw {
namespace {

constexpr auto kPortal = "org.freedesktop.portal.Desktop"_L1;
constexpr auto kPortalPath = "/org/freedesktop/portal/desktop"_L1;
constexpr auto kSettings = "org.freedesktop.portal.Settings"_L1;
constexpr auto kAppearance = "org.freedesktop.appearance"_L1;
constexpr auto kColourScheme = "color-scheme"_L1;
constexpr uint kPrefersDark = 1;

/// Evaluated once, before our own palette replaces the desktop's.
bool startedDark() {
    static const bool isDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return isDark;
}

} // namespace

PortalScheme::PortalScheme(QObject* parent) : QObject(parent), m_isDark(startedDark()) {
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) // Connecting would try to launch a bus.
        return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, kPortalPath, kSettings, u"SettingChanged"_s, this,
                SLOT(onDesktopSetting(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall(kPortal, kPortalPath, kSettings, u"Read"_s);
    question << QString(kAppearance) << QString(kColourScheme);
    auto* answer = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    connect(answer, &QDBusPendingCallWatcher::finished, this, [this, answer] {
        if (const QDBusPendingReply<QDBusVariant> reply = *answer; reply.isValid())
            onDesktopSetting(kAppearance, kColourScheme, reply.value());
        answer->deleteLater();
    });
}

void PortalScheme::onDesktopSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != kAppearance || key != kColourScheme)
        return;
    QVariant scheme = value.variant();
    if (scheme.canConvert<QDBusVariant>()) // The portal's Read method wraps its answer twice.
        scheme = scheme.value<QDBusVariant>().variant();
    m_isDark = scheme.toUInt() == 0 ? startedDark() : scheme.toUInt() == kPrefersDark;
    emit changed();
}

} // namespace tw

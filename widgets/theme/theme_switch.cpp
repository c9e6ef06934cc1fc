#include "theme/theme_switch.h"

#include "base/literals.h"
#include "theme/theme.h"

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

/// In the order of ThemeChoice.
QStringList themeCodes() { return {u"system"_s, u"light"_s, u"dark"_s}; }

/// Evaluated once, before our own palette replaces the desktop's.
bool startedDark() {
    static const bool isDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return isDark;
}

} // namespace

QString themeCode(ThemeChoice choice) { return themeCodes().at(qsizetype(choice)); }

std::optional<ThemeChoice> parseTheme(const QString& code) {
    return themeCodes().contains(code) ? std::optional(ThemeChoice(themeCodes().indexOf(code))) : std::nullopt;
}

ThemeSwitch::ThemeSwitch(ThemeChoice choice, QObject* parent)
    : QObject(parent), m_choice(choice), m_isSystemDark(startedDark()) {
    choose(choice);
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

void ThemeSwitch::choose(ThemeChoice choice) {
    m_choice = choice;
    Theme::apply(choice == ThemeChoice::System ? m_isSystemDark : choice == ThemeChoice::Dark);
}

void ThemeSwitch::onDesktopSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != kAppearance || key != kColourScheme)
        return;
    QVariant scheme = value.variant();
    if (scheme.canConvert<QDBusVariant>()) // The portal's Read method wraps its answer twice.
        scheme = scheme.value<QDBusVariant>().variant();
    m_isSystemDark = scheme.toUInt() == 0 ? startedDark() : scheme.toUInt() == kPrefersDark;
    choose(m_choice);
}

} // namespace tw

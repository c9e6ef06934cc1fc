#include "theme/theme_switch.h"

#include "base/literals.h"
#include "theme/theme.h"

#ifdef Q_OS_LINUX
#include "theme/linux/portal_scheme.h"
#endif

#include <QGuiApplication>
#include <QStyleHints>

namespace tw {
namespace {

/// In the order of ThemeChoice.
QStringList themeCodes() { return {u"system"_s, u"light"_s, u"dark"_s}; }

} // namespace

QString themeCode(ThemeChoice choice) { return themeCodes().at(qsizetype(choice)); }

std::optional<ThemeChoice> parseTheme(const QString& code) {
    return themeCodes().contains(code) ? std::optional(ThemeChoice(themeCodes().indexOf(code))) : std::nullopt;
}

ThemeSwitch::ThemeSwitch(ThemeChoice choice, QObject* parent) : QObject(parent), m_choice(choice) {
#ifdef Q_OS_LINUX
    auto* portal = new PortalScheme(this);
    m_isSystemDark = [portal] { return portal->isDark(); };
    connect(portal, &PortalScheme::changed, this, &ThemeSwitch::apply);
#else
    m_isSystemDark = [] { return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark; };
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &ThemeSwitch::apply);
#endif
    choose(choice);
}

void ThemeSwitch::choose(ThemeChoice choice) {
    m_choice = choice;
#ifndef Q_OS_LINUX
    // The system draws the title bar and the file dialogs in the scheme that is asked for here.
    QGuiApplication::styleHints()->setColorScheme(choice == ThemeChoice::System ? Qt::ColorScheme::Unknown
                                                  : choice == ThemeChoice::Dark ? Qt::ColorScheme::Dark
                                                                                : Qt::ColorScheme::Light);
#endif
    apply();
}

void ThemeSwitch::apply() const {
    Theme::apply(m_choice == ThemeChoice::System ? m_isSystemDark() : m_choice == ThemeChoice::Dark);
}

} // namespace tw

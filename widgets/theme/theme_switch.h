#pragma once

#include <QObject>

#include <optional>

class QDBusVariant;

namespace tw {

enum class ThemeChoice : quint8 { System, Light, Dark };

/// `system`, `light` or `dark`, as on the command line and in the settings.
[[nodiscard]] QString themeCode(ThemeChoice choice);
[[nodiscard]] std::optional<ThemeChoice> parseTheme(const QString& code);

/// Applies the chosen theme. For System it follows the desktop portal, since Qt 6.4 cannot tell the colour scheme.
class ThemeSwitch : public QObject {
    Q_OBJECT
public:
    explicit ThemeSwitch(ThemeChoice choice, QObject* parent = nullptr);

    [[nodiscard]] ThemeChoice choice() const { return m_choice; }
    void choose(ThemeChoice choice);

private slots:
    void onDesktopSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    ThemeChoice m_choice;
    bool m_isSystemDark;
};

} // namespace tw

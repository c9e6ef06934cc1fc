#pragma once

#include <QObject>

#include <functional>
#include <optional>

namespace tw {

enum class ThemeChoice : quint8 { System, Light, Dark };

/// `system`, `light` or `dark`, as on the command line and in the settings.
[[nodiscard]] QString themeCode(ThemeChoice choice);
[[nodiscard]] std::optional<ThemeChoice> parseTheme(const QString& code);

/// Applies the chosen theme. For System it follows the desktop's changes.
class ThemeSwitch : public QObject {
    Q_OBJECT
public:
    explicit ThemeSwitch(ThemeChoice choice, QObject* parent = nullptr);

    [[nodiscard]] ThemeChoice choice() const { return m_choice; }
    void choose(ThemeChoice choice);

private:
    void apply() const;

    ThemeChoice m_choice;
    std::function<bool()> m_isSystemDark;
};

} // namespace tw

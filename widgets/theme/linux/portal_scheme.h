#pragma once

#include <QObject>

class QDBusVariant;

namespace tw {

/// Follows the colour scheme of the desktop portal, since Qt 6.4 cannot tell it. Make the first one before any theme is
/// applied.
class PortalScheme : public QObject {
    Q_OBJECT
public:
    explicit PortalScheme(QObject* parent);

    [[nodiscard]] bool isDark() const { return m_isDark; }

signals:
    void changed();

private slots:
    void onDesktopSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool m_isDark;
};

} // namespace tw

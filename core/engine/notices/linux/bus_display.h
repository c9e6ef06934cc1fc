#pragma once

#include "engine/notices/notice_display.h"

#include <QHash>
#include <QVariant>

namespace tw {

/// Shows notices through org.freedesktop.Notifications. It connects at the first one, only to a bus that
/// DBUS_SESSION_BUS_ADDRESS names, and never waits for it on the caller's thread. A notice replaces one of the same run
/// and event that is still shown.
class BusDisplay : public NoticeDisplay {
    Q_OBJECT
public:
    using NoticeDisplay::NoticeDisplay;
    ~BusDisplay() override;

    void show(const Notice& notice, bool isClickable) override;

private slots:
    void onAction(uint id, const QString& action);
    void onClosed(uint id);
    void onOwnerChanged(const QString& name, const QString& oldOwner);

private:
    using Topic = std::pair<QString, QString>; ///< A run's id and an event.

    void adopt(const QString& connection);
    void notify(const Notice& notice, bool isClickable, const QStringList& capabilities);
    /// If the call fails, so does the notice.
    void call(const QString& method, const QVariantList& arguments, const std::function<void(const QVariant&)>& then);

    QString m_connection; ///< Its name, or empty.
    QHash<uint, Topic> m_shown;
};

} // namespace tw

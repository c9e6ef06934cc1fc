#pragma once

#include "base/executor.h"
#include "engine/notices/notice.h"

#include <QHash>
#include <QVariant>

namespace tw {

/// Shows notices through org.freedesktop.Notifications. It connects at the first one, only to a bus that
/// DBUS_SESSION_BUS_ADDRESS names, and never waits for it on the caller's thread.
class DesktopNotices : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~DesktopNotices() override;

    /// Leads to exactly one finished(), never before it returns. It replaces a notice of the same run and event that
    /// is still shown. One that is not clickable outlives the program.
    void show(const Notice& notice, bool isClickable);
    [[nodiscard]] bool isIdle() const { return m_waiting.isEmpty(); }

signals:
    /// Not shown means that there is no bus or no daemon, as on most servers.
    void finished(bool isShown);
    void activated(const QString& runId);

private slots:
    void onAction(uint id, const QString& action);
    void onClosed(uint id);
    void onOwnerChanged(const QString& name, const QString& oldOwner);

private:
    struct Waiting {
        Notice notice;
        bool isClickable = false;
    };
    using Topic = std::pair<QString, QString>; ///< A run's id and an event.

    void advance();
    void adopt(const QString& connection);
    void notify(const QStringList& capabilities);
    /// If the call fails, so does the first notice.
    void call(const QString& method, const QVariantList& arguments, const std::function<void(const QVariant&)>& then);
    void conclude(bool isShown);

    QList<Waiting> m_waiting; ///< The first is under way.
    QString m_connection;     ///< Its name, or empty.
    QHash<uint, Topic> m_shown;
};

} // namespace tw

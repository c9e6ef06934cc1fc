#pragma once

#include "engine/notices/notice.h"

#include <QList>
#include <QObject>

#include <functional>

namespace tw {

class NoticeDisplay;

/// Shows notices on this machine's desktop, in their order, and never waits for it. Where TRAINWATCH_NO_DESKTOP is set,
/// it shows none.
class DesktopNotices : public QObject {
    Q_OBJECT
public:
    explicit DesktopNotices(QObject* parent = nullptr);

    /// Leads to exactly one finished(), never before it returns. One that is not clickable is finished only when it no
    /// longer needs this program.
    void show(const Notice& notice, bool isClickable);
    [[nodiscard]] bool isIdle() const { return m_waiting.isEmpty(); }

    /// Gives all of this program's notices to `show` instead, for as long as `owner` lives. On macOS only a program
    /// with windows can show notices under its own name, and hear of a click.
    static void divertTo(QObject* owner, std::function<void(const Notice&)> show);

signals:
    /// Not shown means that there is no desktop, as on most servers, or that it refused the notice.
    void finished(bool isShown);
    void activated(const QString& runId);

private:
    struct Waiting {
        Notice notice;
        bool isClickable = false;
    };

    void showFirst();
    void conclude(bool isShown);

    NoticeDisplay* m_display;
    QList<Waiting> m_waiting; ///< The first is under way.
};

} // namespace tw

#pragma once

#include "engine/notices/notice.h"

#include <QObject>

namespace tw {

constexpr qsizetype kLongestDesktopBody = 600;

[[nodiscard]] inline bool isDesktopSwitchedOff() { return !qEnvironmentVariableIsEmpty("TRAINWATCH_NO_DESKTOP"); }

/// The system's way of showing a notice. DesktopNotices gives it one at a time.
class NoticeDisplay : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// The notice is presentable(). It leads to exactly one finished(), which may come before the call returns.
    virtual void show(const Notice& notice, bool isClickable) = 0;

signals:
    void finished(bool isShown);
    void activated(const QString& runId);
};

// Each system's folder defines these two.

/// False where this program has no desktop at all, as in a session of SSH.
[[nodiscard]] bool hasNoticeDisplay();
[[nodiscard]] NoticeDisplay* makeNoticeDisplay(QObject* parent);

} // namespace tw

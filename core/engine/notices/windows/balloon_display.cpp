#include "engine/notices/notice_display.h"

#include "platform/windows/balloon.h"

#include <QTimer>

namespace tw {
namespace {

/// A balloon goes when the next one comes, or when its program ends. Each is given this long to be read.
constexpr std::chrono::seconds kReadingTime(4);
/// Windows does not report the end of a balloon that it holds back, as under Do Not Disturb.
constexpr std::chrono::seconds kLongestBalloon(30);
constexpr qsizetype kMostRepeatedNotices = 5;

/// Shows notices as balloons, which Windows 10 and 11 turn into banners. Windows 11 keeps none of them, so those that
/// appeared while nobody was there are shown again when the user is back.
class BalloonDisplay final : public NoticeDisplay {
public:
    explicit BalloonDisplay(QObject* parent) : NoticeDisplay(parent) {
        m_reading.setSingleShot(true);
        m_reading.callOnTimeout(this, &BalloonDisplay::endReading);
        m_removal.setSingleShot(true);
        m_removal.callOnTimeout(this, [this] { m_balloon.remove(); });
        m_returnCheck.callOnTimeout(this, &BalloonDisplay::repeatIfUserIsBack);
    }

    void show(const Notice& notice, bool isClickable) override {
        m_next = notice;
        m_isNextClickable = isClickable;
        if (!m_reading.isActive())
            showNext();
    }

private:
    bool pop(const Notice& notice) {
        using platform::Balloon;
        if (!m_balloon.show(cutToLength(notice.title, Balloon::kLongestTitle),
                            cutToLength(notice.body, Balloon::kLongestBody), notice.isUrgent))
            return false;
        m_shownRun = notice.runId;
        m_reading.start(kReadingTime);
        m_removal.start(kLongestBalloon);
        return true;
    }

    void showNext() {
        const std::optional<Notice> notice = std::exchange(m_next, std::nullopt);
        if (!notice)
            return;
        const bool isShown = pop(*notice);
        if (isShown && platform::isUserAway())
            keepForReturn(*notice);
        m_finishesAfterReading = isShown && !m_isNextClickable;
        if (!m_finishesAfterReading)
            emit finished(isShown);
    }

    void endReading() {
        if (std::exchange(m_finishesAfterReading, false))
            emit finished(true);
        showNext();
    }

    void keepForReturn(const Notice& notice) {
        m_missed.removeIf([&](const Notice& old) { return old.runId == notice.runId && old.event == notice.event; });
        m_missed += notice;
        if (m_missed.size() > kMostRepeatedNotices)
            m_missed.removeFirst();
        m_returnCheck.start(std::chrono::seconds(2));
    }

    void repeatIfUserIsBack() {
        if (m_reading.isActive() || platform::isUserAway())
            return;
        pop(m_missed.takeFirst());
        if (m_missed.isEmpty())
            m_returnCheck.stop();
    }

    void onBalloonEnd(bool isClicked) {
        if (isClicked)
            emit activated(m_shownRun);
        // The end of a balloon that has just been replaced must not take the new one away.
        if (isClicked || !m_reading.isActive())
            m_removal.start(0);
    }

    platform::Balloon m_balloon{[this](bool isClicked) { onBalloonEnd(isClicked); }};
    QString m_shownRun;
    std::optional<Notice> m_next;
    bool m_isNextClickable = false;
    bool m_finishesAfterReading = false;
    QList<Notice> m_missed;
    QTimer m_reading;
    QTimer m_removal;
    QTimer m_returnCheck; ///< Runs while there are missed notices.
};

} // namespace

bool hasNoticeDisplay() { return platform::hasTaskbar(); }

NoticeDisplay* makeNoticeDisplay(QObject* parent) { return new BalloonDisplay(parent); }

} // namespace tw

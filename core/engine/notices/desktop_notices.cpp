#include "engine/notices/desktop_notices.h"

#include "engine/notices/notice_display.h"

#include <QPointer>

namespace tw {
namespace {

struct NoticeDiversion {
    QPointer<QObject> owner;
    std::function<void(const Notice&)> show;
};

NoticeDiversion& noticeDiversion() {
    static NoticeDiversion diversion;
    return diversion;
}

} // namespace

DesktopNotices::DesktopNotices(QObject* parent) : QObject(parent), m_display(makeNoticeDisplay(this)) {
    connect(m_display, &NoticeDisplay::finished, this, &DesktopNotices::conclude, Qt::QueuedConnection);
    connect(m_display, &NoticeDisplay::activated, this, &DesktopNotices::activated);
}

void DesktopNotices::divertTo(QObject* owner, std::function<void(const Notice&)> show) {
    noticeDiversion() = {owner, std::move(show)};
}

void DesktopNotices::show(const Notice& notice, bool isClickable) {
    m_waiting += Waiting{presentable(notice), isClickable};
    if (m_waiting.size() == 1)
        showFirst();
}

void DesktopNotices::showFirst() {
    const Waiting first = m_waiting.constFirst();
    if (isDesktopSwitchedOff()) {
        emit m_display->finished(false);
    } else if (noticeDiversion().owner) {
        noticeDiversion().show(first.notice);
        emit m_display->finished(true);
    } else {
        m_display->show(first.notice, first.isClickable);
    }
}

void DesktopNotices::conclude(bool isShown) {
    m_waiting.removeFirst();
    if (!m_waiting.isEmpty())
        showFirst();
    emit finished(isShown);
}

} // namespace tw

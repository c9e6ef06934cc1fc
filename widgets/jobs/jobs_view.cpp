#include "jobs/jobs_view.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>

namespace tw {

JobsView::JobsView(JobsModel* jobs, const Engine* engine)
    : m_jobs(jobs), m_delegate(new JobDelegate(jobs, engine, this)) {
    setObjectName(u"jobList"_s);
    setModel(jobs);
    setItemDelegate(m_delegate);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(fontMetrics().height() * 2);
    setVerticalScrollBarPolicy(
        Qt::ScrollBarAlwaysOn); // It is invisible until needed, and the columns keep their width.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_copiedEnd.setSingleShot(true);
    connect(&m_copiedEnd, &QTimer::timeout, this, [this] { showCopied({}); });
}

QRect JobsView::buttonBox(const QModelIndex& index) const {
    return index.isValid() ? m_delegate->buttonBox(m_jobs->rows()[index.row()], visualRect(index)) : QRect();
}

void JobsView::showCopied(const RunId& id) {
    m_delegate->setCopied(id);
    viewport()->update();
    if (!id.isEmpty())
        m_copiedEnd.start(std::chrono::seconds(2));
}

JobsView::Target JobsView::targetAt(const QPoint& point) const {
    const QModelIndex index = indexAt(point);
    return index.isValid() ? Target{m_jobs->rows()[index.row()], buttonBox(index).contains(point)} : Target();
}

void JobsView::hoverButton(const QString& key) {
    if (std::exchange(m_hoveredKey, key) == key)
        return;
    m_delegate->setHoveredButton(key);
    viewport()->update();
}

void JobsView::activate(const Target& target) {
    if (target.isButton && target.row.offersMarkAsSeen)
        emit markAsSeenWanted();
    else if (target.isButton && m_jobs->actionOf(target.row) != Verdict::NoAction)
        emit actionWanted(target.row.id, m_jobs->actionOf(target.row));
    else if (m_jobs->runOf(target.row))
        emit openWanted(target.row.id);
}

bool JobsView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        hoverButton({});
        m_jobs->setHeld(false);
    }
    return QListView::viewportEvent(event);
}

void JobsView::hideEvent(QHideEvent* event) {
    m_jobs->setHeld(false);
    QListView::hideEvent(event);
}

void JobsView::mouseMoveEvent(QMouseEvent* event) {
    const Target target = targetAt(event->pos());
    m_jobs->setHeld(!target.row.key.isEmpty());
    hoverButton(target.isButton ? target.row.key : QString());
    viewport()->setCursor(target.isButton || !target.row.isHeading() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QListView::mouseMoveEvent(event);
}

void JobsView::mousePressEvent(QMouseEvent* event) {
    m_pressed = event->button() == Qt::LeftButton ? std::optional(targetAt(event->pos())) : std::nullopt;
    QListView::mousePressEvent(event);
}

void JobsView::mouseReleaseEvent(QMouseEvent* event) {
    const Target target = targetAt(event->pos());
    QListView::mouseReleaseEvent(event);
    if (std::exchange(m_pressed, std::nullopt) == target)
        activate(target);
}

void JobsView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (currentIndex().isValid() && (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter))
        activate({m_jobs->rows()[currentIndex().row()], key == Qt::Key_Space});
    else
        QListView::keyPressEvent(event);
}

void JobsView::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    const JobRow row = m_jobs->rows().value(index.row());
    const SummaryPtr run = m_jobs->runOf(row);
    if (!run)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Open"), this, [this, id = row.id] { emit openWanted(id); });
    menu->addAction(tr("Name, note and tags…"), this, [this, id = row.id] { emit noteWanted(id); });
    const auto offer = [&](Verdict::Action action) {
        menu->addAction(Verdict{.action = action}.actionText(), this,
                        [this, id = row.id, action] { emit actionWanted(id, action); });
    };
    if (const Verdict::Action action = m_jobs->actionOf(row); action != Verdict::NoAction && action != Verdict::Stop)
        offer(action);
    if (!isOver(run->state()))
        offer(Verdict::Stop);
    menu->popup(event->globalPos());
}

} // namespace tw

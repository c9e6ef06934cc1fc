#include "shell/side_frame.h"

#include "theme/box_layout.h"

#include <QKeyEvent>

namespace tw {
namespace {

constexpr int kLeastWidthForPanel = 1200;

int usualPanelWidth(const QWidget* panel) { return qMax(240, 31 * panel->fontMetrics().horizontalAdvance(u'0')); }

} // namespace

SideFrame::SideFrame(SidePanel* panel, QWidget* rail, QWidget* content)
    : m_panel(panel), m_rail(rail), m_content(content) {
    m_split->addWidget(installLayout(m_dock, {}, makeRow(0, {panel})));
    m_split->addWidget(content);
    m_split->setHandleWidth(1);
    m_split->setCollapsible(0, false);
    m_split->setCollapsible(1, false);
    m_split->setStretchFactor(1, 1);
    m_split->setSizes({usualPanelWidth(panel), 1});
    installLayout(this, {}, makeRow(0, {rail, {m_split, 1}}));
    installLayout(m_overlay, {}, makeRow(0, {}));
    m_overlay->setParent(this);
    m_overlay->hide();
    m_overlay->installEventFilter(this);
    panel->setAttribute(Qt::WA_NoMousePropagation);
    rail->hide();
    connect(panel->list(), &RunList::confirmed, this, &SideFrame::closeOverlay);
}

bool SideFrame::isNarrow() const { return width() < kLeastWidthForPanel; }

QSize SideFrame::minimumSizeHint() const {
    return m_content->minimumSizeHint().grownBy({m_rail->minimumWidth(), 0, 0, 0});
}

void SideFrame::togglePanel() {
    if (!m_panel->isVisible()) {
        showPanel();
        m_panel->list()->setFocus();
        return;
    }
    m_isFolded = m_isFolded || !isNarrow();
    closeOverlay();
    placePanel();
}

void SideFrame::showPanel() {
    if (isNarrow()) {
        m_overlay->layout()->addWidget(m_panel);
        m_overlay->setGeometry(rect());
        m_overlay->layout()->setContentsMargins(0, 0, width() - usualPanelWidth(m_panel) - 40, 0);
        m_overlay->show();
        m_overlay->raise();
    } else {
        m_isFolded = false;
        placePanel();
    }
}

void SideFrame::closeOverlay() {
    if (m_overlay->isHidden())
        return;
    m_content->setFocus();
    m_overlay->hide();
    m_dock->layout()->addWidget(m_panel);
    placePanel();
}

void SideFrame::placePanel() {
    const bool isDocked = !isNarrow() && !m_isFolded;
    m_dock->setVisible(isDocked);
    m_rail->setVisible(!isDocked);
}

QByteArray SideFrame::saveSplit() const { return m_dock->isVisible() ? m_split->saveState() : QByteArray(); }

void SideFrame::restoreSplit(const QByteArray& state) { m_split->restoreState(state); }

void SideFrame::resizeEvent(QResizeEvent* /*event*/) {
    closeOverlay();
    placePanel();
}

void SideFrame::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_overlay->isVisible())
        closeOverlay();
    else
        QWidget::keyPressEvent(event);
}

bool SideFrame::eventFilter(QObject* /*overlay*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress)
        return false;
    closeOverlay();
    return true;
}

} // namespace tw

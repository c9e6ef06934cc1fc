#include "run/run_buttons.h"

#include "shell/actions.h"
#include "theme/box_layout.h"

#include <QMenu>
#include <QStyle>

namespace tw {

RunButtons::RunButtons(const Actions& actions)
    : m_compare(named("compare", buttonFor(actions.comparePrevious))),
      m_tensorBoard(named("tensorBoard", buttonFor(actions.tensorBoard))),
      m_stop(named("stop", buttonFor(actions.stop))) {
    auto* menu = new QMenu(m_more);
    m_age = menu->addAction(QString());
    m_age->setEnabled(false);
    for (const QList<QAction*>& section :
         {QList{actions.pause, actions.refresh},
          QList{actions.editNote, actions.compareAll, actions.copyReport, actions.showFolder, actions.openLog},
          QList{actions.exportPage, actions.exportCharts, actions.copyCharts, actions.exportData, actions.exportTable},
          QList{actions.attachFolder, actions.attachLog},
          QList{actions.stacks, actions.addRule, actions.guard, actions.forget}}) {
        menu->addActions(section);
        menu->addSeparator();
    }
    connect(m_more, &QToolButton::clicked, this, [this, menu] { // It opens leftwards, to stay over the window.
        menu->popup(m_more->mapToGlobal(QPoint(m_more->width() - menu->sizeHint().width(), m_more->height() + 2)));
    });
    for (QPushButton* button : {m_compare, m_tensorBoard})
        button->setProperty("plain", true);
    m_stop->setProperty("slim", true);
    installLayout(this, {}, makeRow(6, {m_compare, m_tensorBoard, m_more, m_stop}));
    for (const auto& [action, button] :
         {std::pair(actions.stop, m_stop), std::pair(actions.comparePrevious, m_compare)}) {
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
        button->setVisible(action->isEnabled());
    }
    retranslate();
}

void RunButtons::setCompact(bool isCompact) {
    if (std::exchange(m_isCompact, isCompact) != isCompact)
        retranslate();
}

void RunButtons::setUrgesStop(bool urges) {
    if (m_stop->property("urgent").toBool() == urges)
        return;
    m_stop->setProperty("urgent", urges);
    style()->unpolish(m_stop); // The style sheet does not notice a changed property by itself.
    style()->polish(m_stop);
    retranslate();
}

void RunButtons::setAge(const QString& sentence) {
    m_age->setText(sentence);
    m_age->setVisible(!sentence.isEmpty());
}

void RunButtons::retranslate() {
    m_compare->setAccessibleName(tr("Compare with the previous run"));
    m_compare->setToolTip(m_compare->accessibleName());
    m_compare->setText(m_isCompact ? QString() : tr("Compare"));
    m_compare->setIcon(themedIcon(u"compare"_s));
    m_tensorBoard->setAccessibleName(tr("Open in TensorBoard"));
    m_tensorBoard->setText(u"TensorBoard"_s);
    m_tensorBoard->setIcon(themedIcon(u"external"_s));
    m_more->setLabel(tr("More commands"));
    m_stop->setText(tr("Stop…"));
    m_stop->setIcon(m_stop->property("urgent").toBool() ? QIcon() : themedIcon(u"stop"_s));
}

void RunButtons::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) // The icons have the theme's colours.
        retranslate();
    Translated::changeEvent(event);
}

} // namespace tw

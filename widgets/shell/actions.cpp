#include "shell/actions.h"

#include "run/tab.h"

#include <QCoreApplication>
#include <QMenuBar>

namespace tw {

Actions::Actions(QMenuBar* bar, QObject* parent) : QObject(parent), m_bar(bar) {
    for (QAction* action : {pause, guard, otherUsers})
        action->setCheckable(true);
    for (int index = 0; index < tabGroups().size(); ++index)
        tabs += make(nullptr, index < 9 ? QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)) : QKeySequence());
    addMenu(bar, QT_TR_NOOP("&File"),
            {openFolder, openFile, hosts, demo, nullptr, exportCharts, copyCharts, exportData, exportTable, nullptr,
             settings, nullptr, quit});
    QMenu* view =
        addMenu(bar, QT_TR_NOOP("&View"), tabs + QList<QAction*>{find, nullptr, refresh, pause, otherUsers, nullptr});
    makeExclusive(addMenu(view, QT_TR_NOOP("&Theme"), {themes.begin(), themes.end()})->actions());
    makeExclusive(addMenu(view, QT_TR_NOOP("&Language"), {languages.begin(), languages.end()})->actions());
    m_runMenu =
        addMenu(bar, QT_TR_NOOP("&Run"),
                {compareAll, comparePrevious, nullptr, editNote, copyCommand, copyReport, showFolder, openLog, nullptr,
                 attachFolder, attachLog, nullptr, tensorBoard, nullptr, stacks, addRule, guard, stop, forget});
    addMenu(bar, QT_TR_NOOP("&Help"), {about});
    retranslate();
}

void Actions::addMenus(const QList<QMenu*>& menus) {
    for (QMenu* menu : menus)
        m_bar->insertMenu(m_runMenu->menuAction(), menu);
}

QAction* Actions::make(const char* text, const QKeySequence& shortcut) {
    auto* action = new QAction(this);
    action->setData(QByteArray(text));
    action->setShortcut(shortcut);
    return action;
}

QMenu* Actions::addMenu(QWidget* parent, const char* title, const QList<QAction*>& actions) {
    auto* menu = new QMenu(parent);
    for (QAction* action : actions)
        menu->addAction(action ? action : menu->addSeparator());
    m_menuActions.emplaceBack(menu->menuAction())->setData(QByteArray(title));
    parent->addAction(menu->menuAction());
    return menu;
}

void Actions::retranslate() {
    for (QAction* action : findChildren<QAction*>() + m_menuActions) {
        if (const QByteArray text = action->data().toByteArray(); !text.isEmpty())
            action->setText(tr(text.constData()));
    }
    for (qsizetype index = 0; index < tabs.size(); ++index)
        tabs[index]->setText(QCoreApplication::translate("Tabs", tabGroups()[index].title));
}

} // namespace tw

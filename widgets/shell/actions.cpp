#include "shell/actions.h"

#include "run/tab.h"

#include <QCoreApplication>
#include <QMenu>

namespace tw {

Actions::Actions(QWidget* window) : QObject(window), m_mainMenu(new QMenu(window)) {
    m_mainMenu->setMinimumWidth(20 * window->fontMetrics().horizontalAdvance(u'0'));
    window->addActions({m_mainMenu->menuAction(), showMenu});
    for (QAction* action : {allJobs, pause, guard, otherUsers})
        action->setCheckable(true);
    for (int index = 0; index < tabGroups().size(); ++index)
        tabs += make(nullptr, index < 9 ? QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)) : QKeySequence());
    addMenu(m_mainMenu, QT_TR_NOOP("&File"),
            {openFolder, openFile, hosts, demo, nullptr, exportPage, exportCharts, copyCharts, exportData, exportTable,
             nullptr, settings, nullptr, quit});
    QMenu* view = addMenu(m_mainMenu, QT_TR_NOOP("&View"),
                          QList<QAction*>{allJobs, pickTask, findRun, sideList, nullptr} + tabs +
                              QList<QAction*>{find, addChart, nullptr, refresh, pause, otherUsers, markSeen, nullptr});
    makeExclusive(addMenu(view, QT_TR_NOOP("&Theme"), {themes.begin(), themes.end()})->actions());
    makeExclusive(addMenu(view, QT_TR_NOOP("&Language"), {languages.begin(), languages.end()})->actions());
    m_runMenu =
        addMenu(m_mainMenu, QT_TR_NOOP("&Run"),
                {compareAll, comparePrevious, nullptr, editNote, copyCommand, copyReport, showFolder, openLog, nullptr,
                 attachFolder, attachLog, nullptr, tensorBoard, nullptr, stacks, addRule, guard, stop, forget});
    addMenu(m_mainMenu, QT_TR_NOOP("&Help"), {about});
    retranslate();
}

void Actions::addMenus(const QList<QMenu*>& menus) {
    for (QMenu* menu : menus)
        m_mainMenu->insertMenu(m_runMenu->menuAction(), menu);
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

#include "shell/actions.h"

#include "base/literals.h"
#include "run/tab.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenuBar>

#include <span>

namespace tw {
namespace {

/// A null stands for a separator.
void fill(QMenu* menu, std::initializer_list<QAction*> actions) {
    for (QAction* action : actions) {
        if (action)
            menu->addAction(action);
        else
            menu->addSeparator();
    }
}

QMenu* addChoices(QMenu* parent, std::span<QAction* const> choices) {
    QMenu* menu = parent->addMenu(QString());
    auto* group = new QActionGroup(menu);
    for (QAction* choice : choices) {
        choice->setCheckable(true);
        menu->addAction(group->addAction(choice));
    }
    return menu;
}

} // namespace

Actions::Actions(QMenuBar* bar, QObject* parent)
    : QObject(parent), m_bar(bar), m_file(bar->addMenu(QString())), m_view(bar->addMenu(QString())),
      m_run(bar->addMenu(QString())), m_help(bar->addMenu(QString())) {
    pause->setCheckable(true);
    guard->setCheckable(true);
    otherUsers->setCheckable(true);
    fill(m_file, {openFolder, openFile, hosts, demo, nullptr, exportCharts, copyCharts, exportData, exportTable,
                  nullptr, settings, nullptr, quit});
    for (int index = 0; index < tabTypes().size(); ++index)
        tabs += make(index < 9 ? QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)) : QKeySequence());
    m_view->addActions(tabs);
    fill(m_view, {find, nullptr, refresh, pause, otherUsers, nullptr});
    m_themes = addChoices(m_view, themes);
    m_languages = addChoices(m_view, languages);
    fill(m_run, {compareAll, comparePrevious, nullptr, copyCommand, copyReport, showFolder, openLog, nullptr,
                 tensorBoard, nullptr, guard, stop, forget});
    fill(m_help, {about});
    retranslate();
}

void Actions::addMenus(const QList<QMenu*>& menus) {
    for (QMenu* menu : menus)
        m_bar->insertMenu(m_run->menuAction(), menu);
}

QAction* Actions::make(const QKeySequence& shortcut) {
    auto* action = new QAction(this);
    action->setShortcut(shortcut);
    return action;
}

void Actions::retranslate() {
    m_file->setTitle(tr("&File"));
    openFolder->setText(tr("&Open folder…"));
    openFile->setText(tr("Open log or event &file…"));
    hosts->setText(tr("&Hosts…"));
    demo->setText(tr("Try the &demo"));
    exportCharts->setText(tr("&Export charts…"));
    copyCharts->setText(tr("&Copy charts"));
    exportData->setText(tr("Export d&ata…"));
    exportTable->setText(tr("Export &table…"));
    compareAll->setText(tr("Co&mpare the listed runs"));
    comparePrevious->setText(tr("Compare with the &previous run"));
    settings->setText(tr("&Settings…"));
    quit->setText(tr("&Quit"));

    m_view->setTitle(tr("&View"));
    for (qsizetype index = 0; index < tabs.size(); ++index)
        tabs[index]->setText(QCoreApplication::translate("Tabs", tabTypes()[index].menuText));
    find->setText(tr("&Find metric or argument"));
    refresh->setText(tr("&Refresh"));
    pause->setText(tr("&Pause updates"));
    otherUsers->setText(tr("Show other &users' tasks"));
    m_themes->setTitle(tr("&Theme"));
    themes[0]->setText(tr("Follow the system"));
    themes[1]->setText(tr("Light"));
    themes[2]->setText(tr("Dark"));
    m_languages->setTitle(tr("&Language"));
    languages[0]->setText(u"English"_s); // Each in its own language, so that it can be found from the other.
    languages[1]->setText(u"简体中文"_s);

    m_run->setTitle(tr("&Run"));
    copyCommand->setText(tr("&Copy command"));
    copyReport->setText(tr("Copy &report"));
    guard->setText(tr("Stop it on a &NaN or zero loss"));
    showFolder->setText(tr("Show &folder"));
    openLog->setText(tr("Open &log in my viewer"));
    tensorBoard->setText(tr("Open in &TensorBoard"));

    stop->setText(tr("&Stop…"));
    forget->setText(tr("For&get this run"));

    m_help->setTitle(tr("&Help"));
    about->setText(tr("&About Trainwatch"));
}

} // namespace tw

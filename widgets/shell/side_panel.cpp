#include "shell/side_panel.h"

#include "shell/side_buttons.h"
#include "theme/box_layout.h"

#include <QKeyEvent>

namespace tw {

SidePanel::SidePanel(const Actions& actions, Engine* engine, const JobsModel* jobs)
    : m_engine(engine), m_list(new RunList(engine, {actions.editNote, actions.showFolder, actions.copyCommand,
                                                    actions.stop, actions.forget})) {
    setObjectName(u"sidePanel"_s);
    setMinimumWidth(28 * fontMetrics().horizontalAdvance(u'0'));
    m_search->setClearButtonEnabled(true);
    m_search->setAcceptDrops(false);
    m_search->installEventFilter(this);
    m_searchIcon->setIcon(themedIcon(u"search"_s));
    m_compare->setFont(uiFont(TextSize::Small));
    m_empty->setContentsMargins(8, 8, 8, 0);
    m_hosts->setProperty("quiet", true);
    m_hosts->setFont(uiFont(TextSize::Small));
    m_hosts->setFocusPolicy(Qt::TabFocus);

    QBoxLayout* title = makeRow(0, {named("menu", iconButtonFor(actions.showMenu, u"menu"_s)),
                                    {makeTitle(TextSize::Normal, u"Trainwatch"_s), 1},
                                    named("open", iconButtonFor(actions.openFolder, u"folder"_s))});
    QBoxLayout* top = makeColumn(
        8, {title, m_search, new AllJobsButton(actions.allJobs, jobs, false), {m_compare, 0, Qt::AlignRight}, m_empty});
    top->setContentsMargins(8, 10, 12, 2);
    QWidget* foot = installLayout(
        named("sideFoot", new QFrame), {12, 6, 12, 6},
        makeColumn(0, {{new WatchButton(engine, false), 0, Qt::AlignLeft},
                       makeRow(0, {spacingItem(19), m_hosts, stretchItem(1), new LanguageButton(actions, false)})}));
    installLayout(this, {}, makeColumn(0, {top, {m_list, 1}, foot}));

    connect(m_search, &QLineEdit::textChanged, m_list->runs(), &RunListModel::setSearch);
    connect(m_search, &QLineEdit::returnPressed, this, &SidePanel::chooseFirstMatch);
    connect(m_list->runs(), &RunListModel::arranged, this, &SidePanel::showMatches);
    connect(m_compare, &QToolButton::clicked, actions.compareAll, &QAction::trigger);
    connect(m_compare, &QToolButton::clicked, m_list, &RunList::confirmed);
    connect(m_hosts, &QToolButton::clicked, actions.hosts, &QAction::trigger);
    connect(engine, &Engine::hostsChanged, this, &SidePanel::retranslate);
    retranslate();
}

void SidePanel::focusSearch() {
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

void SidePanel::chooseFirstMatch() {
    const QString typed = m_search->text().trimmed();
    if (const RunIds ids = m_list->runs()->listedIds(); !ids.isEmpty()) {
        emit m_list->chosen({ids.first()});
    } else if (typed.contains(u'/') || typed.contains(u'\\') || typed.contains(u':')) {
        m_search->clear();
        emit openRequested(typed);
    } else {
        return;
    }
    emit m_list->confirmed();
}

bool SidePanel::eventFilter(QObject* /*field*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Down)
        m_list->setFocus(Qt::TabFocusReason);
    else if (key == Qt::Key_Escape && !m_search->text().isEmpty())
        m_search->clear();
    else
        return false;
    return true;
}

void SidePanel::showMatches() {
    const bool isSearching = !m_search->text().trimmed().isEmpty();
    const auto matches = isSearching ? int(m_list->runs()->listedIds().size()) : 0;
    m_compare->setText(tr("Compare these %1").arg(matches));
    m_compare->setVisible(matches > 1);
    setTextOrHide(m_empty, m_list->runs()->rowCount() > 0 ? QString()
                           : isSearching                  ? tr("No run matches. To open a path, press Enter.")
                                                          : tr("Running and opened runs are listed here."));
}

void SidePanel::retranslate() {
    m_search->setPlaceholderText(tr("Find a run or a note"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_list->setAccessibleName(tr("Runs"));
    m_list->viewport()->update();
    const QMap<QString, HostStatus> hosts = m_engine->hosts();
    const auto all = int(hosts.size()) + 1; // With this machine.
    const auto lost =
        std::ranges::count_if(hosts, [](const HostStatus& host) { return host.outage && !host.outage->isAsleep(); });
    m_hosts->setText(lost > 0  ? tr("%1 of %2 hosts").arg(all - lost).arg(all)
                     : all > 1 ? tr("%1 hosts").arg(all)
                               : tr("Add a host…"));
    m_hosts->setToolTip(lost > 0 ? tr("%n host(s) cannot be reached", nullptr, int(lost)) : QString());
    showMatches();
}

void SidePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        m_searchIcon->setIcon(themedIcon(u"search"_s));
    Translated::changeEvent(event);
}

QWidget* makeSideRail(const Actions& actions, Engine* engine, const JobsModel* jobs) {
    auto* rail = named("sideRail", new QFrame);
    rail->setFixedWidth(48);
    auto* allJobs = new AllJobsButton(actions.allJobs, jobs, true);
    allJobs->setFixedWidth(32);
    QBoxLayout* column =
        makeColumn(8, {named("railMenu", iconButtonFor(actions.showMenu, u"menu"_s)),
                       named("railList", iconButtonFor(actions.sideList, u"sidebar"_s)), allJobs,
                       iconButtonFor(actions.findRun, u"search"_s), iconButtonFor(actions.openFolder, u"folder"_s),
                       stretchItem(1), new WatchButton(engine, true), new LanguageButton(actions, true)});
    for (int item = 0; item < column->count(); ++item)
        column->setAlignment(column->itemAt(item)->widget(), Qt::AlignHCenter);
    return installLayout(rail, {0, 10, 0, 8}, column);
}

} // namespace tw

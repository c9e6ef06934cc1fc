// How the window shows several runs at once.

#include "shell/main_window.h"

#include <QAction>
#include <QElapsedTimer>

namespace tw {
namespace {

/// Each is read whole, and drawn on every chart.
constexpr qsizetype kMostCompared = 200;

} // namespace

void MainWindow::connectComparison() {
    SheetPanel* sheet = m_page->sheet();
    m_comparisonTimer.setSingleShot(true);
    sheet->addRowActions({m_actions->showFolder, m_actions->copyReport, m_actions->stop});
    connect(&m_comparisonTimer, &QTimer::timeout, this, &MainWindow::showComparison);
    connect(m_runList, &RunList::compareAllWanted, m_actions->compareAll, &QAction::trigger);
    connect(m_actions->compareAll, &QAction::triggered, this, [this] { compareRuns(m_runList->listedIds()); });
    connect(m_actions->comparePrevious, &QAction::triggered, this, &MainWindow::compareWithPrevious);
    const auto pointAt = [this, sheet](const QString& id) {
        m_selection->pointAt(id);
        m_topBar->picker()->setCurrentRun(m_selection->id());
        sheet->setCurrent(m_selection->id());
        updateChrome();
    };
    connect(sheet, &SheetPanel::rowChosen, this, pointAt);
    connect(m_runList, &RunList::pointedAt, this, pointAt);
    connect(sheet, &SheetPanel::viewChanged, this, [this](const ComparisonView& view) {
        m_setup.preferences.comparison = view;
        m_comparisonTimer.start(0);
        savePreferences();
    });
    connect(sheet->model(), &SheetModel::renamed, this, [this](const QString& id, const QString& name) {
        m_engine->send(command::Rename{id, name});
    });
}

QString MainWindow::shownName(const RunSnapshot& run) const {
    const auto member = std::ranges::find(m_comparison.members, m_selection->id(), &Member::id);
    const QString name = member == m_comparison.members.end() ? run.alias : member->name;
    const QString addition = " ("_L1 + run.name + u')';
    return name.isEmpty() || name == run.name ? run.name : name.contains(addition) ? name : QString(name + addition);
}

void MainWindow::compareRuns(QStringList ids) {
    if (ids.size() > kMostCompared) {
        ids.resize(kMostCompared);
        showNote(tr("Only the first %1 runs are compared. Filter the list to choose others.").arg(kMostCompared));
    }
    if (!ids.isEmpty())
        m_selection->chooseAll(ids);
}

void MainWindow::compareWithPrevious() {
    const QString previous = previousRunOf(m_selection->id(), m_engine->snapshots());
    if (previous.isEmpty())
        showNote(tr("No earlier run is listed. Open one to compare with it."));
    else
        compareRuns({m_selection->id(), previous});
}

void MainWindow::startPendingComparison() {
    if (!m_engine->hasLooked())
        return;
    if (std::optional<QStringList> opened = std::exchange(m_toCompare, std::nullopt)) {
        opened->removeDuplicates();
        compareRuns(*opened);
    }
    if (!std::exchange(m_restoresComparison, false))
        return;
    ComparisonView view = m_storedComparison;
    view.ids.removeIf([this](const QString& id) { return !m_engine->lists(id); });
    m_setup.preferences.comparison = view;
    compareRuns(view.ids);
    if (!m_selection->isComparing())
        return;
    m_page->tabs()->showTab(tabNames().value(view.tab));
    m_restoredZoom = view.zoom;
}

void MainWindow::noteComparisonView() {
    ComparisonView& view = m_setup.preferences.comparison;
    if (m_restoresComparison) // It has not had its turn yet.
        view = m_storedComparison;
    if (!m_selection->isComparing() || !m_restoredZoom.isEmpty())
        return;
    const std::optional<Range> zoom = m_page->tabs()->viewState()->zoom();
    view.tab = int(tabNames().indexOf(m_page->tabs()->currentTab()));
    view.zoom = zoom ? QList<double>{zoom->low, zoom->high} : QList<double>();
}

void MainWindow::showComparisonSoon() {
    if (!m_selection->isComparing())
        return;
    // Drawing would take a core from the reading, so a load is shown only once a second, and as soon as it is over.
    const bool isRead = std::ranges::all_of(m_selection->ids(), [this](const QString& id) {
        const SnapshotPtr run = m_engine->snapshot(id);
        return run && (run->hasDetails || run->outage) && run->isLoaded();
    });
    if (isRead && !m_isComparisonWhole)
        m_comparisonTimer.start(0);
    else if (!m_comparisonTimer.isActive())
        m_comparisonTimer.start(isRead
                                    ? m_comparisonPause
                                    : std::max<std::chrono::milliseconds>(m_comparisonPause, std::chrono::seconds(1)));
}

void MainWindow::showComparison() {
    const Comparison before = std::exchange(m_comparison, {});
    m_isComparisonWhole = false;
    if (!m_selection->isComparing()) {
        m_runList->setMembers({});
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const ComparisonView& view = m_setup.preferences.comparison;
    QList<Member> members;
    for (const QString& id : m_selection->ids()) {
        const auto known = std::ranges::find(before.members, id, &Member::id);
        if (const SnapshotPtr run = m_engine->snapshot(id))
            members += Member{id,
                              detailSoFar(run),
                              {},
                              known != before.members.end() ? known->colour : run->colour.value_or(-1),
                              view.hidden.contains(id),
                              view.highlighted == id};
    }
    if (members.isEmpty())
        return;
    m_comparison = compare(members);
    m_runList->setMembers(m_comparison.members);
    m_isComparisonWhole = areLoaded(members) && members.size() == m_selection->ids().size();
    if (m_isComparisonWhole) {
        command::KeepColours keep;
        for (const Member& member : std::as_const(m_comparison.members))
            keep.colours.insert(member.id, member.colour);
        m_engine->send(keep);
    }
    m_page->updateComparison(m_comparison);
    if (!m_page->isPaused())
        m_page->sheet()->setComparison(m_comparison, view, m_selection->id());
    if (m_isComparisonWhole && !m_restoredZoom.isEmpty()) {
        const QList<double> zoom = std::exchange(m_restoredZoom, {});
        m_page->tabs()->viewState()->setZoom(Range{zoom.first(), zoom.last()});
    }
    updateChrome();
    m_comparisonPause = std::chrono::milliseconds(qMax<qint64>(50, 4 * clock.elapsed()));
}

} // namespace tw

#include "shell/comparison_controller.h"

#include <QElapsedTimer>

namespace tw {

ComparisonController::ComparisonController(const WindowParts& parts) : QObject(parts.window), m_parts(parts) {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ComparisonController::show);
    m_rearranging.setSingleShot(true);
    connect(&m_rearranging, &QTimer::timeout, this, &ComparisonController::arrange);
    connect(parts.selection, &Selection::changed, this, &ComparisonController::followSelection);
    connect(parts.preferences, &PreferenceStore::aboutToSave, this, &ComparisonController::storeView);
    connect(parts.page, &RunPage::pausedChanged, this, &ComparisonController::showSoon);
    connect(parts.engine, &Engine::looked, this, &ComparisonController::startPending);
    connect(parts.engine, &Engine::runChanged, this, [this](const RunId& id) {
        if (m_parts.selection->ids().contains(id))
            showSoon();
    });
    connect(parts.engine, &Engine::opened, this, [this](const RunIds& ids) {
        if (m_opened)
            std::ranges::copy_if(ids, std::back_inserter(*m_opened),
                                 [this](const RunId& id) { return !m_opened->contains(id); });
        else
            m_parts.selection->chooseOpened(ids.first());
    });

    const Actions& actions = *parts.actions;
    connect(actions.compareAll, &QAction::triggered, this,
            [this] { compareRuns(m_parts.runList->runs()->listedIds()); });
    connect(actions.comparePrevious, &QAction::triggered, this, &ComparisonController::compareWithPrevious);
    connect(parts.runList, &RunList::chosen, this, &ComparisonController::compareRuns);

    SheetPanel* sheet = parts.page->sheet();
    sheet->addRowActions({actions.showFolder, actions.copyReport, actions.stop});
    connect(sheet, &SheetPanel::rowChosen, parts.selection, &Selection::pointAt);
    const auto pointAt = [this, sheet](const RunId& id) {
        if (m_colours.contains(id))
            sheet->setCurrent(id);
        m_parts.selection->pointAt(id);
    };
    const TabRequests* requests = parts.page->tabs()->requests();
    connect(parts.runList, &RunList::pointedAt, this, pointAt);
    connect(requests, &TabRequests::runPointedAt, this, pointAt);
    connect(parts.page, &RunPage::runWanted, parts.selection, &Selection::choose, Qt::QueuedConnection);
    connect(sheet, &SheetPanel::viewChanged, this, &ComparisonController::changeView);
    connect(requests, &TabRequests::choicesChanged, this, [this](const SweepChoices& choices) {
        ComparisonView changed = view();
        changed.choices = choices;
        changeView(changed);
    });
    connect(sheet, &SheetPanel::renamed, this, [this](const RunId& id, const QString& name) {
        m_parts.engine->send(command::Rename{id, name});
    });
}

void ComparisonController::changeView(const ComparisonView& changed) {
    view() = changed;
    m_rearranging.start(0);
    m_parts.preferences->save();
}

void ComparisonController::compareOpened() {
    m_opened.emplace();
    startPending();
}

void ComparisonController::restore() {
    if (view().ids.size() > 1)
        m_toRestore = view();
    startPending();
}

void ComparisonController::startPending() {
    if (!m_parts.engine->hasLooked())
        return;
    if (const std::optional<RunIds> opened = std::exchange(m_opened, std::nullopt))
        compareRuns(*opened);
    std::optional<ComparisonView> stored = std::exchange(m_toRestore, std::nullopt);
    if (!stored)
        return;
    stored->ids.removeIf([this](const RunId& id) { return !m_parts.engine->lists(id); });
    view() = *stored;
    compareRuns(stored->ids);
    if (!m_parts.selection->isComparing())
        return;
    m_parts.page->tabs()->showTab(tabNames().value(stored->tab));
    m_restoredZoom = stored->zoom;
    m_timer.start(0);
}

void ComparisonController::compareRuns(const RunIds& ids) {
    constexpr qsizetype kMostCompared = 200; // Each run is read whole, and drawn on every chart.
    if (!ids.isEmpty())
        m_parts.selection->chooseAll(ids.mid(0, kMostCompared));
    if (ids.size() > kMostCompared)
        m_parts.messages->showNote(
            tr("Only the first %1 runs are compared. Filter the list to choose others.").arg(kMostCompared));
}

void ComparisonController::compareWithPrevious() {
    const RunId previous = previousRunOf(m_parts.selection->id(), m_parts.engine->snapshots());
    if (previous.isEmpty())
        m_parts.messages->showNote(tr("No earlier run is listed. Open one to compare with it."));
    else
        compareRuns({m_parts.selection->id(), previous});
}

void ComparisonController::followSelection() {
    const bool isComparing = m_parts.selection->isComparing();
    if (isComparing || !m_colours.isEmpty()) { // Otherwise the stored comparison may be another window's.
        view().ids = isComparing ? m_parts.selection->ids() : RunIds();
        view().hidden.removeIf([this](const RunId& id) { return !view().ids.contains(id); });
    }
    if (isComparing)
        fitChoices();
    m_comparison = {};
    show();
}

void ComparisonController::fitChoices() {
    const RunIds before = std::exchange(view().arranged, view().ids);
    const auto isCompared = [this](const RunId& id) { return view().ids.contains(id); };
    if (std::ranges::none_of(before, isCompared))
        view().choices = {};
    else if (!std::ranges::all_of(before, isCompared))
        view().choices.filter = {};
}

void ComparisonController::storeView() {
    m_parts.preferences->overwritesComparison = m_parts.selection->isComparing();
    if (m_toRestore)
        view() = *m_toRestore;
    if (!m_parts.selection->isComparing() || m_restoredZoom)
        return;
    const RunTabs* tabs = m_parts.page->tabs();
    view().tab = int(tabNames().indexOf(tabs->currentTab()));
    view().zoom = tabs->viewState()->zoom();
}

void ComparisonController::showSoon() {
    if (!m_parts.selection->isComparing())
        return;
    // Drawing would take a core from the reading, so a load is shown only once a second, and as soon as it is over.
    const bool isRead = std::ranges::all_of(m_parts.selection->ids(), [this](const RunId& id) {
        const SummaryPtr run = m_parts.engine->snapshot(id);
        return run && (detailOf(run) || run->outage) && run->isLoaded();
    });
    if (isRead && !m_isShownWhole)
        m_timer.start(0);
    else if (!m_timer.isActive())
        m_timer.start(isRead ? m_drawingPause : std::max(m_drawingPause, std::chrono::milliseconds(1000)));
}

void ComparisonController::show() {
    if (m_parts.page->isPaused() && !m_comparison.members.isEmpty()) {
        arrange();
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const RunIds ids = m_parts.selection->isComparing() ? m_parts.selection->ids() : RunIds();
    QList<Member> members;
    for (const RunId& id : ids) {
        if (const SummaryPtr run = m_parts.engine->snapshot(id))
            members +=
                Member{.id = id, .run = detailSoFar(run), .colour = m_colours.value(id, run->colour.value_or(-1))};
    }
    m_comparison = compare(members);
    m_colours.clear();
    for (const Member& member : std::as_const(m_comparison.members))
        m_colours.insert(member.id, member.colour);
    m_isShownWhole = !members.isEmpty() && members.size() == ids.size() && areLoaded(members);
    arrange();
    if (members.isEmpty())
        return;
    if (m_isShownWhole)
        m_parts.engine->send(command::KeepColours{m_colours});
    if (m_isShownWhole && m_restoredZoom)
        m_parts.page->tabs()->viewState()->setZoom(std::exchange(m_restoredZoom, std::nullopt));
    m_drawingPause = std::chrono::milliseconds(qMax<qint64>(50, 4 * clock.elapsed()));
}

void ComparisonController::arrange() {
    for (Member& member : m_comparison.members) {
        member.isHidden = view().hidden.contains(member.id);
        member.isHighlighted = view().highlighted.contains(member.id);
    }
    const SweepPtr sweep = sweepOf(m_comparison, view().choices);
    QMap<RunId, int> colours;
    for (const Member& member : sweep->comparison.members)
        colours.insert(member.id, member.colour);
    m_parts.runList->runs()->setColours(colours);
    if (m_isShownWhole && !colours.isEmpty())
        m_parts.runList->runs()->learnSettings(*sweep);
    if (!colours.isEmpty())
        m_parts.page->showComparison(sweep, view(), m_parts.selection->id());
}

} // namespace tw

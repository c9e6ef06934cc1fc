#include "plots/plot_grid.h"

#include "base/encoding.h"
#include "base/format.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace tw {
namespace {

/// The prefix is needed because a layout's title can be the same as a tag.
QString keyOf(const Plot& plot) { return (plot.isTitleATag ? u'#' : u'=') + plot.ownId + plot.title + plot.subtitle; }

} // namespace

PlotGrid::PlotGrid(Role role, PlotViewState* viewState, QWidget* parent)
    : QAbstractScrollArea(parent), m_role(role), m_viewState(viewState) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PlotGrid::setPlots(const QList<PlotGroup>& groups, const PlottedRuns& runs) {
    m_groups = groups;
    m_runs = runs;
    refresh();
}

void PlotGrid::focusChart() {
    const auto card = std::ranges::find_if(m_shownCards, [](PlotCard* shown) { return shown->chart()->isVisible(); });
    if (card != m_shownCards.end())
        (*card)->chart()->setFocus(Qt::TabFocusReason);
}

void PlotGrid::refresh() {
    if (!isVisible())
        return;
    layOutRows();
    arrange(true);
}

GridLayout PlotGrid::layoutOfPlots() const {
    // The outer size is used, so that the layout does not change when the scroll bar appears.
    QList<qsizetype> counts;
    for (const PlotGroup& group : m_groups) {
        const QList<Plot>& plots = group.plots;
        if (const auto alone = m_enlarged.isEmpty() ? plots.end() : std::ranges::find(plots, m_enlarged, keyOf);
            alone != plots.end())
            return GridLayout::ofOne(size(), counts.size(), alone - plots.begin());
        counts += isCollapsed(group) ? 0 : plots.size();
    }
    const SweepPtr& sweep = m_runs.sweep();
    if (sweep && (!sweep->parts.isEmpty() || (m_role == Role::Overview && sweep->relatesResults())))
        return GridLayout::ofGroups(size(), counts, m_groups.size() > 1 ? fontMetrics().height() + 10 : 0,
                                    qMax(1, int(sweep->parts.size())));
    return m_groups.size() == 1 ? GridLayout::ofKeyCharts(size(), counts.first())
                                : GridLayout::ofGroups(size(), counts, fontMetrics().height() + 10);
}

void PlotGrid::layOutRows() {
    const QSignalBlocker blocker(verticalScrollBar());
    m_layout = layoutOfPlots();
    verticalScrollBar()->setRange(0, m_layout.lastTop());
    verticalScrollBar()->setPageStep(qMax(1, m_layout.rowsInView(verticalScrollBar()->value())));
    setVerticalScrollBarPolicy(m_layout.lastTop() > 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
}

PlotCard* PlotGrid::makeCard() {
    auto* card = new PlotCard(m_viewState, viewport());
    connect(card, &PlotCard::stepChosen, this, &PlotGrid::stepChosen);
    connect(&card->means(), &SeedMeans::updated, this, [this] { arrange(true); });
    connect(card, &PlotCard::smoothingToggled, this, [this, card](bool isSmoothed) {
        m_smoothingByKey[keyOf(card->plot())] = isSmoothed;
        arrange(true);
    });
    connect(card, &PlotCard::enlargeToggled, this,
            [this, card](bool isEnlarged) { enlarge(isEnlarged ? keyOf(card->plot()) : QString()); });
    connect(card, &PlotCard::neighbourWanted, this,
            [this, card](int places) { moveFocus(keyOf(card->plot()), places); });
    return card;
}

QToolButton* PlotGrid::makeHeading(const QString& group) {
    auto* heading = named("groupHeading", new QToolButton(viewport()));
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setFocusPolicy(Qt::TabFocus);
    connect(heading, &QToolButton::clicked, this, [this, group] {
        if (!m_collapsed.remove(group))
            m_collapsed += group;
        refresh();
    });
    return heading;
}

void PlotGrid::placeHeading(QToolButton* heading, const PlotGroup& group, const QRect& box) {
    const QString name = group.name.isEmpty() ? tr("Ungrouped") : withoutControls(group.name).replace(u'&', u"&&"_s);
    heading->setText(name + u"  ·  "_s +
                     formatCount(group.plots.size() / qMax(1, m_runs.sweep() ? int(m_runs.sweep()->parts.size()) : 1)));
    heading->setIcon(themedIcon(isCollapsed(group) ? u"right"_s : u"down"_s));
    heading->setGeometry(box);
    heading->show();
}

void PlotGrid::arrange(bool isDataNew) {
    if (!isVisible())
        return;
    auto spareCards = std::exchange(m_cards, {});
    auto spareHeadings = std::exchange(m_headings, {});
    m_shownCards.clear();
    const std::optional<Range> shared =
        m_role == Role::Overview ? sharedRange(m_groups.value(0).plots, m_runs, *m_viewState) : std::nullopt;
    QWidget* previous = this;
    const int top = verticalScrollBar()->value();
    for (const GridLayout::Place& place : m_layout.placesFrom(top, viewport()->width())) {
        const PlotGroup& group = m_groups.at(place.group);
        if (place.plot < 0) {
            QToolButton* heading = m_headings[group.name] =
                spareHeadings.contains(group.name) ? spareHeadings.take(group.name) : makeHeading(group.name);
            placeHeading(heading, group, place.box);
            setTabOrder(std::exchange(previous, heading), heading);
            continue;
        }
        const Plot& plot = group.plots[place.plot];
        const bool isNew = !spareCards.contains(keyOf(plot));
        const bool isEnlarged = keyOf(plot) == m_enlarged;
        PlotCard* card = m_cards[keyOf(plot)] = isNew ? makeCard() : spareCards.take(keyOf(plot));
        m_shownCards += card;
        if (card->y() != place.box.y()) // The read-out would not move with the card.
            card->chart()->setPointer(std::nullopt);
        card->setGeometry(place.box);
        card->show();
        setTabOrder(std::exchange(previous, card->chart()), card->chart());
        card->chart()->setWheelZooms((m_role == Role::Overview && top == 0) || isEnlarged);
        card->chart()->setMarksCheckpoints(place.plot == 0 || isEnlarged);
        if (isNew || isDataNew)
            card->setPlot(asChosen(plot), m_runs, plot.isTitleATag ? std::nullopt : shared, isEnlarged);
    }
    shareYAxes();
    // Keep the keyboard focus in the grid when the focused widget scrolls out of view.
    const auto hasKeyboard = [this](const QWidget* widget) { return widget->isAncestorOf(window()->focusWidget()); };
    if (std::ranges::any_of(spareCards, hasKeyboard) || std::ranges::any_of(spareHeadings, hasKeyboard))
        setFocus();
    std::ranges::for_each(spareCards, &PlotCard::retire);
    for (QToolButton* heading : std::as_const(spareHeadings)) {
        heading->hide();
        heading->deleteLater();
    }
    viewport()->update();
}

void PlotGrid::shareYAxes() {
    QMap<QString, QList<ChartView*>> parts;
    for (const PlotCard* card : std::as_const(m_shownCards))
        parts[m_runs.partOf(card->plot()).isEmpty() ? keyOf(card->plot())
                                                    : QString(card->plot().ownId + card->plot().title)] +=
            card->chart();
    std::ranges::for_each(parts, &ChartView::shareYAxis);
}

bool PlotGrid::isAveraging() const {
    return std::ranges::any_of(m_shownCards, [](const PlotCard* card) { return card->means().isWorking(); });
}

Plot PlotGrid::asChosen(Plot plot) const {
    const auto choice = m_smoothingByKey.find(keyOf(plot));
    for (Trace& trace : plot.traces) {
        if (choice != m_smoothingByKey.end()) {
            trace.isSmoothed = *choice;
            trace.needsNoise = false;
        }
    }
    return plot;
}

QList<Plot> PlotGrid::pagePlots() const {
    QList<Plot> plots;
    for (const PlotGroup& group : m_groups) {
        for (const Plot& plot : isCollapsed(group) ? QList<Plot>() : group.plots) {
            if (!plot.traces.isEmpty() && (!m_cards.contains(m_enlarged) || keyOf(plot) == m_enlarged))
                plots += asChosen(plot);
        }
    }
    return plots;
}

void PlotGrid::enlarge(const QString& key) {
    if (m_enlarged.isEmpty())
        m_topBeforeEnlarging = verticalScrollBar()->value();
    if (std::exchange(m_enlarged, key) == key)
        return;
    layOutRows();
    {
        const QSignalBlocker blocker(verticalScrollBar());
        verticalScrollBar()->setValue(m_topBeforeEnlarging);
    }
    arrange(true);
    if (PlotCard* card = m_cards.value(key))
        card->chart()->setFocus();
}

void PlotGrid::moveFocus(const QString& key, int places) {
    QStringList keys;
    for (const PlotGroup& group : std::as_const(m_groups)) {
        for (const Plot& plot : group.plots) {
            if (!plot.traces.isEmpty() && (!isCollapsed(group) || m_cards.contains(keyOf(plot))))
                keys += keyOf(plot);
        }
    }
    const QString next = keys.value(keys.indexOf(key) + places, key);
    if (key == m_enlarged) {
        enlarge(next);
        return;
    }
    const QList<GridRow>& rows = m_layout.rows();
    const auto row = std::ranges::find_if(rows, [&](const GridRow& candidate) {
        const auto first = m_groups.at(candidate.group).plots.begin() + candidate.first;
        return std::any_of(first, first + candidate.spans.size(),
                           [&](const Plot& plot) { return keyOf(plot) == next; });
    });
    if (const auto index = int(row - rows.begin()); row != rows.end())
        verticalScrollBar()->setValue(
            qBound(index + 1 - m_layout.rowsInView(index, -1), verticalScrollBar()->value(), index));
    if (PlotCard* card = m_cards.value(next))
        card->chart()->setFocus(Qt::TabFocusReason);
}

void PlotGrid::hideEvent(QHideEvent* event) {
    if (event->spontaneous())
        return;
    m_shownCards.clear();
    std::ranges::for_each(std::exchange(m_cards, {}), &PlotCard::retire);
}

void PlotGrid::resizeEvent(QResizeEvent* /*event*/) {
    layOutRows();
    arrange(false);
}

void PlotGrid::scrollContentsBy(int /*dx*/, int /*dy*/) { arrange(false); }

void PlotGrid::keyPressEvent(QKeyEvent* event) {
    if (hasFocus() && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        focusChart();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void PlotGrid::wheelEvent(QWheelEvent* event) {
    m_wheelTurn += event->angleDelta().y();
    const int rows = m_wheelTurn / QWheelEvent::DefaultDeltasPerStep;
    m_wheelTurn %= QWheelEvent::DefaultDeltasPerStep;
    verticalScrollBar()->setValue(verticalScrollBar()->value() - rows);
}

} // namespace tw

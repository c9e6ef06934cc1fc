#include "plots/plot_grid.h"

#include "base/encoding.h"
#include "base/format.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace tw {
namespace {

constexpr int kGap = 16;
constexpr int kRowGap = 8;

/// The prefix is needed because a layout's title can be the same as a tag.
QString keyOf(const Plot& plot) { return (plot.isTitleATag ? u'#' : u'=') + plot.title + plot.subtitle; }

} // namespace

PlotGrid::PlotGrid(Role role, PlotViewState* viewState, QWidget* parent)
    : QAbstractScrollArea(parent), m_role(role), m_viewState(viewState) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(2 * fontMetrics().height());
}

void PlotGrid::setPlots(const QList<PlotGroup>& groups, const PlottedRuns& runs) {
    m_groups = groups;
    m_runs = runs;
    refresh();
}

void PlotGrid::setEmptyText(const QString& text) {
    m_emptyText = text;
    viewport()->update();
}

void PlotGrid::focusChart() {
    const auto card = std::ranges::find_if(
        m_shownCards, [](PlotCard* shown) { return shown->y() >= 0 && shown->chart()->isVisible(); });
    if (card != m_shownCards.end())
        (*card)->chart()->setFocus(Qt::TabFocusReason);
}

void PlotGrid::refresh() {
    if (!isVisible())
        return;
    layOutRows();
    arrange(true);
}

void PlotGrid::layOutRows() {
    const QSignalBlocker blocker(verticalScrollBar());
    m_rows.clear();
    qsizetype count = 0;
    for (qsizetype group = 0; group < m_groups.size(); ++group) {
        const QList<Plot>& plots = m_groups.at(group).plots;
        count += plots.size();
        const auto alone = m_enlarged.isEmpty() ? plots.end() : std::ranges::find(plots, m_enlarged, keyOf);
        if (alone != plots.end()) { // Keep the scroll position for when the plot is shrunk again.
            m_rows = {{verticalScrollBar()->value(), height(), group, alone - plots.begin(), m_columns = 1}};
            setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
            return;
        }
    }
    const int em = QFontMetrics(uiFont(TextSize::Normal)).averageCharWidth() * 2;
    // Use the outer width, so that the layout does not change when the scroll bar appears.
    const auto fitting = [this](int least) { return (width() + kGap) / (least + kGap); };
    m_columns = qMax(qBound(1, fitting(qMax(230, 16 * em)), 3), qMin(fitting(28 * em), 5));
    if (count <= 2 * qsizetype(m_columns))
        m_columns = qBound(1, int(count <= 2 ? count : (count + 1) / 2), m_columns);
    const bool hasHeadings = m_role == Role::Catalogue && (m_groups.size() > 1 || count > 2 * qsizetype(m_columns));
    const int headingHeight = hasHeadings ? fontMetrics().height() + 12 : 0;
    const auto rows = int((count + m_columns - 1) / m_columns);
    const int room = height() - headingHeight;
    // Show a little of the third row as a hint to scroll.
    const int fitted = rows > 2 ? room * 10 / 22 : room / qMax(1, rows);
    const int rowHeight = qBound(qMax(128, 9 * em), fitted, 440);
    int top = 0;
    for (qsizetype group = 0; group < m_groups.size(); ++group) {
        if (hasHeadings)
            m_rows.append({std::exchange(top, top + headingHeight), headingHeight, group});
        const PlotGroup& shown = m_groups.at(group);
        const qsizetype plots = hasHeadings && m_collapsed.contains(shown.name) ? 0 : shown.plots.size();
        for (qsizetype first = 0; first < plots; first += m_columns)
            m_rows.append({std::exchange(top, top + rowHeight), rowHeight, group, first,
                           qMin<qsizetype>(m_columns, plots - first)});
    }
    verticalScrollBar()->setRange(0, qMax(0, top - height()));
    verticalScrollBar()->setPageStep(height());
    setVerticalScrollBarPolicy(top > height() ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
}

PlotCard* PlotGrid::makeCard() {
    auto* card = new PlotCard(m_viewState, viewport());
    connect(card->chart(), &InteractiveChart::stepChosen, this, &PlotGrid::stepChosen);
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

void PlotGrid::placeHeading(QToolButton* heading, const Row& row) {
    const PlotGroup& group = m_groups.at(row.group);
    const QString name = group.name.isEmpty() ? tr("Ungrouped") : withoutControls(group.name).replace(u'&', u"&&"_s);
    heading->setText(name + u"  ·  "_s + formatCount(group.plots.size()));
    heading->setIcon(themedIcon(m_collapsed.contains(group.name) ? u"right"_s : u"down"_s));
    heading->setGeometry(0, row.top - verticalScrollBar()->value(), viewport()->width() - 6, row.height - 4);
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
    const int columnWidth = (viewport()->width() + kGap) / m_columns;
    const QList<Row> rows = m_rows;
    for (auto row = std::ranges::partition_point(rows, [top](const Row& r) { return r.top + r.height <= top; });
         row != rows.end() && row->top < top + height(); ++row) {
        const PlotGroup& group = m_groups.at(row->group);
        if (row->count == 0) {
            QToolButton* heading = m_headings[group.name] =
                spareHeadings.contains(group.name) ? spareHeadings.take(group.name) : makeHeading(group.name);
            placeHeading(heading, *row);
            setTabOrder(std::exchange(previous, heading), heading);
        }
        for (int column = 0; column < row->count; ++column) {
            const Plot& plot = group.plots[row->first + column];
            const bool isNew = !spareCards.contains(keyOf(plot));
            PlotCard* card = m_cards[keyOf(plot)] = isNew ? makeCard() : spareCards.take(keyOf(plot));
            m_shownCards += card;
            if (card->y() != row->top - top) // The read-out would not move with the card.
                card->chart()->setPointer(std::nullopt);
            card->setGeometry(column * columnWidth, row->top - top, columnWidth - kGap, row->height - kRowGap);
            card->show();
            setTabOrder(std::exchange(previous, card->chart()), card->chart());
            card->chart()->setWheelZooms(m_role == Role::Overview || keyOf(plot) == m_enlarged);
            if (isNew || isDataNew)
                card->setPlot(asChosen(plot), m_runs, plot.isTitleATag ? std::nullopt : shared,
                              keyOf(plot) == m_enlarged);
        }
    }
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
        for (const Plot& plot : m_collapsed.contains(group.name) ? QList<Plot>() : group.plots) {
            if (!plot.traces.isEmpty() && (!m_cards.contains(m_enlarged) || keyOf(plot) == m_enlarged))
                plots += asChosen(plot);
        }
    }
    return plots;
}

void PlotGrid::enlarge(const QString& key) {
    if (std::exchange(m_enlarged, key) == key)
        return;
    refresh();
    if (PlotCard* card = m_cards.value(key))
        card->chart()->setFocus();
}

void PlotGrid::moveFocus(const QString& key, int places) {
    QStringList keys;
    for (const PlotGroup& group : std::as_const(m_groups)) {
        for (const Plot& plot : group.plots) {
            if (!plot.traces.isEmpty() && (!m_collapsed.contains(group.name) || m_cards.contains(keyOf(plot))))
                keys += keyOf(plot);
        }
    }
    const QString next = keys.value(keys.indexOf(key) + places, key);
    if (key == m_enlarged) {
        enlarge(next);
        return;
    }
    const auto row = std::ranges::find_if(std::as_const(m_rows), [&](const Row& candidate) {
        const auto first = m_groups.at(candidate.group).plots.begin() + candidate.first;
        return std::any_of(first, first + candidate.count, [&](const Plot& plot) { return keyOf(plot) == next; });
    });
    if (row != m_rows.cend())
        verticalScrollBar()->setValue(
            qMin(row->top, qMax(verticalScrollBar()->value(), row->top + row->height - height())));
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

void PlotGrid::scrollContentsBy(int /*dx*/, int /*dy*/) {
    if (m_cards.contains(m_enlarged) && m_rows.size() == 1)
        verticalScrollBar()->setValue(m_rows.first().top);
    else
        arrange(false);
}

void PlotGrid::keyPressEvent(QKeyEvent* event) {
    if (hasFocus() && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        focusChart();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void PlotGrid::paintEvent(QPaintEvent* /*event*/) {
    if (!m_rows.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::current().mutedText);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace tw

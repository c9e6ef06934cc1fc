#pragma once

#include "analysis/plots/tag_groups.h"
#include "plots/grid_layout.h"
#include "plots/plot_card.h"

#include <QAbstractScrollArea>

namespace tw {

/// Shows groups of plots in whole rows, and scrolls by rows. Only the plots in view have widgets, so there can be
/// thousands of plots.
class PlotGrid : public QAbstractScrollArea {
    Q_OBJECT
public:
    enum class Role : quint8 {
        Overview,  ///< A few plots that cover the same steps. The wheel zooms.
        Catalogue, ///< Any number, under their groups' headings. The wheel scrolls.
    };

    PlotGrid(Role role, PlotViewState* viewState, QWidget* parent = nullptr);

    void setPlots(const QList<PlotGroup>& groups, const PlottedRuns& runs);
    /// Moves the keyboard focus to the first chart in view.
    void focusChart();

    [[nodiscard]] const QList<PlotGroup>& groups() const { return m_groups; }
    [[nodiscard]] const PlottedRuns& runs() const { return m_runs; }
    /// All plots that have points and are not in a collapsed group, including those out of view, with the user's choice
    /// of smoothing.
    [[nodiscard]] QList<Plot> pagePlots() const;
    /// In order.
    [[nodiscard]] QList<PlotCard*> visibleCards() const { return m_shownCards; }
    /// True while a chart in view waits for the mean of some seeds.
    [[nodiscard]] bool isAveraging() const;

signals:
    void stepChosen(qint64 step);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// The plot with the smoothing that the user chose for it.
    [[nodiscard]] Plot asChosen(Plot plot) const;
    /// A single group has no heading with which to expand it again.
    [[nodiscard]] bool isCollapsed(const PlotGroup& group) const {
        return m_groups.size() > 1 && m_collapsed.contains(group.name);
    }
    void refresh();
    [[nodiscard]] GridLayout layoutOfPlots() const;
    void layOutRows();
    /// Creates and places the widgets for the rows in view, and deletes the others.
    void arrange(bool isDataNew);
    /// Gives the parts of each split plot one Y range.
    void shareYAxes();
    void placeHeading(QToolButton* heading, const PlotGroup& group, const QRect& box);
    PlotCard* makeCard();
    QToolButton* makeHeading(const QString& group);
    void enlarge(const QString& key);
    /// Scrolls to the plot that is `places` after the one with this key, and focuses it.
    void moveFocus(const QString& key, int places);

    Role m_role;
    PlotViewState* m_viewState;
    QList<PlotGroup> m_groups;
    PlottedRuns m_runs;
    QHash<QString, bool> m_smoothingByKey; ///< The plots for which the user has turned smoothing on or off.
    QSet<QString> m_collapsed;
    QString m_enlarged;
    int m_topBeforeEnlarging = 0;
    int m_wheelTurn = 0; ///< What the wheel has turned that is not yet a whole row.
    GridLayout m_layout;
    QHash<QString, PlotCard*> m_cards;
    QHash<QString, QToolButton*> m_headings;
    QList<PlotCard*> m_shownCards;
};

} // namespace tw

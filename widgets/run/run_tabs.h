#pragma once

#include "plots/plot_controls.h"
#include "run/tab.h"

#include <QStackedWidget>
#include <QTabBar>

class QBoxLayout;

namespace tw {

/// The bar of registered tabs, with the controls and the contents of the tab in view.
class RunTabs final : public Translated<> {
    Q_OBJECT
public:
    explicit RunTabs(const TabContext& context, QWidget* parent = nullptr);

    void setRuns(const PlottedRuns& runs);
    /// Takes one of tabNames(). It does nothing if that tab cannot show a comparison and one is shown.
    void showTab(const QString& name);
    [[nodiscard]] QString currentTab() const;
    [[nodiscard]] bool isReading() const { return m_current->isReading(); }
    /// Zooms the Overview to the points around that step.
    void showStep(qint64 step);
    /// Goes to the search field of the tab in view, or else to the filter of All metrics.
    void focusFilter();
    /// Forgets the zoom, which was another run's.
    void resetView();
    [[nodiscard]] PlotViewState* viewState() const { return m_context.viewState; }
    [[nodiscard]] TabRequests* requests() const { return m_context.requests; }
    /// The plots of the tab in view, or else those of the Overview.
    [[nodiscard]] QList<Plot> pagePlots() const;
    [[nodiscard]] QMenu* plotsMenu() const { return m_plotControls->menu(); }

    /// A tab's wrapped text must not take its room from the header.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

signals:
    void tabChanged();

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitControls(); }

private:
    void showCurrentTab();
    void showControls();
    void fitControls();
    /// Hides the tabs that have nothing to show, to make room for the others.
    void hideEmptyTabs();

    TabContext m_context;
    PlottedRuns m_runs;
    QList<Tab*> m_tabs; ///< In the order of tabTypes(). Null until first shown.
    Tab* m_current = nullptr;
    QTabBar* m_bar = new QTabBar;
    QStackedWidget* m_pages = new QStackedWidget;
    QBoxLayout* m_strip = nullptr; ///< The bar and the controls: side by side, or in two rows in a narrow window.
    QBoxLayout* m_controls = nullptr;
    QList<QWidget*> m_tabControls; ///< The controls that the tab in view has brought.
    PlotControls* m_plotControls = nullptr;
};

} // namespace tw

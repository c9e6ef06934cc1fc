#pragma once

#include "plots/plot_controls.h"
#include "run/tab.h"
#include "theme/segmented_control.h"

#include <QStackedWidget>
#include <QTabBar>

class QBoxLayout;

namespace tw {

/// The bar of tabs, with the controls and the contents of the view that is shown.
class RunTabs final : public Translated<> {
    Q_OBJECT
public:
    explicit RunTabs(const TabContext& context, QWidget* parent = nullptr);

    void setRuns(const PlottedRuns& runs);
    /// Takes one of tabNames(). It does nothing if that view cannot show a comparison and one is shown.
    void showTab(const QString& name);
    /// As a click on that entry of tabGroups() does.
    void showGroup(qsizetype group) { showTab(viewOfGroup(group)); }
    /// The name of the view that is shown.
    [[nodiscard]] const QString& currentTab() const { return m_currentName; }
    [[nodiscard]] bool isReading() const { return m_current->isReading(); }
    /// Zooms the key charts to the points around that step.
    void showStep(qint64 step);
    /// Goes to the search field of the view that is shown, or else to the filter of all charts.
    void focusFilter();
    /// Forgets the zoom, which was another run's.
    void resetView();

    [[nodiscard]] PlotViewState* viewState() const { return m_context.viewState; }
    [[nodiscard]] TabRequests* requests() const { return m_context.requests; }
    /// The plots of the view that is shown, or else the key charts.
    [[nodiscard]] QList<Plot> pagePlots() const;
    /// The runs that have the curves of those plots.
    [[nodiscard]] const PlottedRuns& pageRuns() const;
    [[nodiscard]] QMenu* plotsMenu() const { return m_plotControls->menu(); }
    /// A tab's wrapped text must not take its room from the header.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

signals:
    void tabChanged();

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitControls(); }

private:
    /// False for a view that has nothing to show of the runs.
    [[nodiscard]] bool isUseful(const QString& view) const;
    /// The view that the user last chose in that group if it is useful, or else the first useful one.
    [[nodiscard]] QString viewOfGroup(qsizetype group) const;
    void showView(const QString& name);
    /// Brings the bar and the switch of views in line with the runs and the view that is shown.
    void showChoices();
    void showControls();
    void fitControls();

    TabContext m_context;
    PlottedRuns m_runs;
    QMap<QString, Tab*> m_views; ///< Those that have been shown, by name.
    QMap<qsizetype, QString> m_lastViewOfGroup;
    Tab* m_current = nullptr;
    QString m_currentName;
    bool m_isViewNamed = false; ///< The view was asked for by its own name, so it stays even if it is empty.
    QTabBar* m_bar = named("tabBar", new QTabBar);
    QStackedWidget* m_pages = new QStackedWidget;
    QBoxLayout* m_controls = nullptr;
    QList<QWidget*> m_tabControls; ///< The controls that the view has brought.
    SegmentedControl* m_switch = nullptr;
    QStringList m_switchedViews;
    PlotControls* m_plotControls = nullptr;
};

} // namespace tw

#pragma once

#include "analysis/compare/plotted_runs.h"
#include "theme/controls.h"

#include <QCoreApplication>

class QLineEdit;

namespace tw {

class Engine;
class PlotGrid;
class PlotViewState;

/// What a tab may ask the page or the window to do.
class TabRequests : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

signals:
    /// Show the log at this step.
    void stepChosen(qint64 step);
    /// Show the finding in the log or on the charts.
    void placeWanted(const tw::Finding& finding);
    void dismissToggled(const QString& findingKey, bool isDismissed);
    void stacksWanted();
    void tensorBoardWanted(const QString& folder);
    /// Unfold the log, at that line unless it is 0.
    void logWanted(qint64 line);
    /// Let the user say which folder, or else which log, belongs to the run.
    void attachWanted(bool isFolder);
    /// Try again to reach the run's host.
    void reconnectWanted();
    /// Takes one of tabNames().
    void tabWanted(const QString& name);
    /// Group, split or filter the compared runs in this way.
    void choicesChanged(const tw::SweepChoices& choices);
    /// Make commands act on this one of the compared runs.
    void runPointedAt(const tw::RunId& id);
    /// Tab::charts() or Tab::controls() has changed, though the runs have not.
    void controlsChanged();
};

/// What a tab may use. All of it outlives the tab.
struct TabContext {
    Engine* engine = nullptr;
    QAction* guard = nullptr;
    QAction* copyReport = nullptr;
    QAction* comparePrevious = nullptr;
    PlotViewState* viewState = nullptr; ///< Set by RunTabs.
    TabRequests* requests = nullptr;    ///< Set by RunTabs.
};

/// The contents of a tab of the run's page, or of one of the views that share a tab. It is made when it is first shown.
class Tab : public Translated<> {
public:
    /// A tab that goes out of view is given no runs, so that it keeps no large run in memory.
    void setRuns(const PlottedRuns& plotted);
    /// Child widgets to show beside the tab bar. The Find command goes to the first QLineEdit among them.
    [[nodiscard]] virtual QList<QWidget*> controls() const { return {}; }
    /// A tab with charts is shown with the plot controls.
    [[nodiscard]] virtual PlotGrid* charts() const { return nullptr; }
    /// Scrolls to the part that has this one of tabNames(), if there is one.
    virtual void reveal(const QString& /*name*/) {}
    /// True while the tab waits for files that it reads, or for curves that it computes.
    [[nodiscard]] virtual bool isReading() const { return false; }

protected:
    /// Also retranslates after a change of theme, since colours are set along with the texts.
    void changeEvent(QEvent* event) override;
    /// Shows the runs that were just set.
    virtual void refresh() { retranslate(); }
    [[nodiscard]] const PlottedRuns& runs() const { return m_runs; }
    /// Null in a comparison, and out of view.
    [[nodiscard]] const DetailPtr& run() const { return m_runs.single(); }
    /// A search field for controls().
    [[nodiscard]] QLineEdit* makeFilter(const QString& name);

private:
    PlottedRuns m_runs;
};

/// A kind of view. tabGroups() says which tab it belongs to.
struct TabType {
    int position = 0;            ///< tabNames() is sorted by it. Stored comparisons give their view by that order.
    const char* name = nullptr;  ///< For `--tab`.
    const char* title = nullptr; ///< QT_TRANSLATE_NOOP("Tabs", ...). Shown if the view shares its tab.
    Tab* (*make)(const TabContext& context) = nullptr;
    bool showsComparisons = false;
    /// If set, the view is hidden for the runs that have nothing to show in it.
    bool (*hasContent)(const RunDetail& run) = nullptr;
};

template <typename Contents>
Tab* makeTab(const TabContext& context) {
    return new Contents(context);
}

/// Each tab's file calls this to initialise a constant, and so before main().
bool registerTab(const TabType& type) noexcept;
/// Sorted by position.
[[nodiscard]] const QList<TabType>& tabTypes();

/// An entry of the tab bar, with its menu item and its shortcut.
struct TabGroup {
    QString name;
    const char* title = nullptr; ///< QT_TRANSLATE_NOOP("Tabs", ...), with the menu's mnemonic.
    QStringList views;           ///< Names of TabTypes. A switch beside the bar chooses among them.
    QStringList parts = {};      ///< Names that the first view can reveal().
};

/// In the order of the tab bar.
[[nodiscard]] const QList<TabGroup>& tabGroups();
/// What `--tab` takes: the names of tabTypes(), and then those of the groups and their parts. It needs neither a window
/// nor an application.
[[nodiscard]] QStringList tabNames();

} // namespace tw

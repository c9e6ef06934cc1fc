#pragma once

#include "compare/comparison_header.h"
#include "compare/results_pane.h"
#include "log/log_panel.h"
#include "run/run_header.h"
#include "run/run_tabs.h"

#include <QSplitter>

namespace tw {

/// Everything about the selected run, or a comparison with its results in the place of the log.
/// While paused it holds still, and catches up when resumed.
class RunPage final : public QSplitter {
    Q_OBJECT
public:
    RunPage(const TabContext& context, const Actions& actions, QWidget* parent = nullptr);

    /// Turns to another run, which ends a pause. `run` is null if it is yet to be read, or if a comparison follows.
    void showRun(const SummaryPtr& run);
    /// Stops following the log, since another page is in view.
    void leave();
    void updateRun(const SummaryPtr& run);
    /// Also while paused, since the user may rearrange the runs then. `chosenId` is the run that commands act on.
    void showComparison(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId);
    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    void setPaused(bool isPaused);

    [[nodiscard]] RunHeader* header() const { return m_header; }
    [[nodiscard]] RunTabs* tabs() const { return m_tabs; }
    [[nodiscard]] SheetPanel* sheet() const { return m_results->sheet(); }
    [[nodiscard]] const PlottedRuns& plotted() const { return m_shown.runs; }
    /// Null unless one run is shown alone.
    [[nodiscard]] const DetailPtr& shown() const { return m_shown.runs.single(); }
    [[nodiscard]] LogPanel* log() const { return m_log; }
    /// The split that the user chose, also while the page overrides it.
    [[nodiscard]] QByteArray split() const { return m_usersSplit.isEmpty() ? saveState() : m_usersSplit; }
    /// Whether the user wants the log folded. Nothing until they have chosen; it is then folded in a low window.
    [[nodiscard]] std::optional<bool> foldChoice() const { return m_foldChoice; }
    void setFoldChoice(std::optional<bool> isFolded);

signals:
    /// The user wants to say which folder, or else which log, belongs to the run.
    void attachWanted(bool isFolder);
    void pausedChanged(bool isPaused);
    /// The user wants to see one of the compared runs alone.
    void runWanted(const tw::RunId& id);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Content {
        PlottedRuns runs;
        SummaryPtr summary = {}; ///< Set for a run that is shown alone.
    };

    void connectLog();
    void showLatest();
    /// Shows the parts of a comparison's page, or else those of a run's.
    void setComparing(bool isComparing);
    /// The tenths of the page that a comparison's results get.
    [[nodiscard]] int resultsShare() const;
    void showLogLine(qint64 line);
    void showPlace(const Finding& finding);
    /// Folds the log or gives it its height, by what the run has and what the user wants.
    void fitLog();
    /// In tenths of the page. 0 goes back to the user's split.
    void setLowerShare(int share);

    RunTabs* m_tabs;
    RunHeader* m_header;
    LogPanel* m_log;
    ComparisonHeader* m_comparisonHeader;
    ResultsPane* m_results = new ResultsPane;
    std::optional<Content> m_latest; ///< Waits for the end of a pause.
    Content m_shown;
    QByteArray m_usersSplit;
    int m_lowerShare = 0;
    std::optional<bool> m_foldChoice;
    bool m_isLogWanted = false; ///< The log is open for this run, because the user asked to see something in it.
    bool m_showsLogContext = false;
    bool m_isLogEnlarged = false;
    bool m_isPaused = false;
};

} // namespace tw

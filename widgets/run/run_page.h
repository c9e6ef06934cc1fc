#pragma once

#include "compare/sheet_panel.h"
#include "log/log_panel.h"
#include "run/finding_card.h"
#include "run/run_header.h"
#include "run/run_tabs.h"
#include "theme/banner.h"

#include <QSplitter>

namespace tw {

/// Everything about the selected run, or a comparison with its table in the place of the log.
/// While paused it holds still, and catches up when resumed.
class RunPage final : public Translated<QSplitter> {
    Q_OBJECT
public:
    explicit RunPage(const TabContext& context, QWidget* parent = nullptr);

    /// Turns to another run, which ends a pause. `run` is null if it is yet to be read, or if a comparison follows.
    void showRun(const SummaryPtr& run);
    void updateRun(const SummaryPtr& run);
    void updateComparison(const Comparison& comparison);
    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    void setPaused(bool isPaused);

    [[nodiscard]] RunHeader* header() const { return m_header; }
    [[nodiscard]] RunTabs* tabs() const { return m_tabs; }
    [[nodiscard]] SheetPanel* sheet() const { return m_sheet; }
    [[nodiscard]] const PlottedRuns& plotted() const { return m_shown.runs; }
    /// Null unless one run is shown alone.
    [[nodiscard]] const DetailPtr& shown() const { return m_shown.runs.single(); }
    [[nodiscard]] LogPanel* log() const { return m_log; }

    /// The split that the user chose, also while setLogShare() overrides it.
    [[nodiscard]] QByteArray split() const { return m_usersSplit.isEmpty() ? saveState() : m_usersSplit; }

signals:
    /// The user wants to say which folder, or else which log, belongs to the run.
    void attachWanted(bool isFolder);
    void pausedChanged(bool isPaused);

protected:
    void retranslate() override;

private:
    struct Content {
        PlottedRuns runs;
        SummaryPtr summary = {};   ///< Set for a run that is shown alone.
        QStringList warnings = {}; ///< About a comparison.
    };

    void showLatest();
    void showBanners(const RunDetail& run);
    void showPlace(const Finding& finding);
    /// Gives the log most of the page if the run has only a log, and little if it has none.
    void fitLog(const RunDetail& run);
    /// In tenths of the page. 0 goes back to the user's split.
    void setLogShare(int share);

    QWidget* m_runHeading = new QWidget; ///< The header and the banners of a run that is shown alone.
    RunHeader* m_header = new RunHeader;
    Banner* m_outage = named("outageBanner", new Banner);
    Banner* m_verdict = named("verdictBanner", new Banner);
    Banner* m_problems = named("problemsBanner", new Banner);
    RunTabs* m_tabs;
    LogPanel* m_log;
    FindingCard* m_worst = named("worstFinding", new FindingCard(true, m_tabs->requests()));
    SheetPanel* m_sheet = new SheetPanel;
    QLabel* m_comparing = named("comparing", makeTitle(TextSize::Title));
    std::optional<Content> m_latest; ///< Waits for the end of a pause.
    Content m_shown;
    QByteArray m_usersSplit;
    int m_logShare = 0;
    bool m_isPaused = false;
};

} // namespace tw

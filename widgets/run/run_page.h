#pragma once

#include "compare/sheet_panel.h"
#include "log/log_panel.h"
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
    explicit RunPage(QWidget* parent = nullptr);

    /// Turns to another run, which ends a pause.
    void showRun(const SnapshotPtr& run);
    void updateRun(const SnapshotPtr& run);
    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    void setPaused(bool isPaused);

    [[nodiscard]] RunHeader* header() const { return m_header; }
    [[nodiscard]] RunTabs* tabs() const { return m_tabs; }
    [[nodiscard]] SheetPanel* sheet() const { return m_sheet; }
    /// One run, or the overlay of several. Null before the first.
    [[nodiscard]] const SnapshotPtr& shown() const { return m_shown; }
    void setComparisonWarnings(const QStringList& warnings);
    [[nodiscard]] LogPanel* log() const { return m_log; }

    /// The user's own split of the page, also while a bare log has most of the room, or a missing one little.
    [[nodiscard]] QByteArray split() const { return m_usersSplit.isEmpty() ? saveState() : m_usersSplit; }

signals:
    void dismissToggled(const QString& findingKey, bool isDismissed);
    void pausedChanged(bool isPaused);

protected:
    void retranslate() override;

private:
    void showPlace(const Finding& finding);
    void fitLog();

    RunHeader* m_header = new RunHeader;
    Banner* m_outage = new Banner;
    Banner* m_verdict = new Banner;
    FindingCard* m_worst = new FindingCard(true);
    Banner* m_problems = new Banner;
    RunTabs* m_tabs;
    LogPanel* m_log;
    SheetPanel* m_sheet = new SheetPanel;
    QLabel* m_comparing = makeLabel();
    QStringList m_warnings;
    SnapshotPtr m_latest;
    SnapshotPtr m_shown;
    QByteArray m_usersSplit;
    int m_logShare = 0; ///< In tenths, while the run decides the split.
    bool m_isPaused = false;
};

} // namespace tw

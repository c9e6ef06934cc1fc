#pragma once

#include "shell/window_parts.h"

namespace tw {

/// Starts comparisons, keeps the one on the page up to date, and stores how the user has arranged it.
class ComparisonController : public QObject {
    Q_OBJECT
public:
    explicit ComparisonController(const WindowParts& parts);

    /// Compares the runs that are being opened, once they are all known.
    void compareOpened();
    /// Goes back to the comparison that was shown at the last exit, if any.
    void restore();
    /// Shows the newest points at once, or as soon as drawing leaves time for other things.
    void showSoon();
    /// False while a comparison waits to be started or drawn.
    [[nodiscard]] bool isIdle() const {
        return !m_opened && !m_toRestore && !m_timer.isActive() && !m_rearranging.isActive();
    }

private:
    void startPending();
    void compareRuns(const RunIds& ids);
    void compareWithPrevious();
    void followSelection();
    /// Takes the runs' newest snapshots, unless the page is paused, and shows them.
    void show();
    /// Shows the snapshots that were last taken, as the user has arranged them.
    void arrange();
    void changeView(const ComparisonView& changed);
    /// Forgets the choices that were made for other runs.
    void fitChoices();
    void storeView();
    [[nodiscard]] ComparisonView& view() const { return m_parts.preferences->values.comparison; }

    WindowParts m_parts;
    Comparison m_comparison;
    QMap<RunId, int> m_colours;     ///< Of the runs that are shown, by their ids.
    std::optional<RunIds> m_opened; ///< Set while the runs that are being opened are collected.
    std::optional<ComparisonView> m_toRestore;
    std::optional<Range> m_restoredZoom; ///< Waits until the runs are read.
    bool m_isShownWhole = false;
    QTimer m_timer;
    QTimer m_rearranging;
    std::chrono::milliseconds m_drawingPause{50};
};

} // namespace tw

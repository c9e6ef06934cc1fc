#pragma once

#include "model/run_snapshot.h"
#include "run/time_bar.h"
#include "theme/controls.h"
#include "theme/table.h"

namespace tw {

/// The goodput, the work at risk, where the time went, and the figures behind them.
class EfficiencyPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit EfficiencyPanel(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);

protected:
    void retranslate() override;

private:
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString whatIsMissing() const;

    SnapshotPtr m_run;
    QLabel* m_summary = makeLabel();
    TimeBar* m_bar = new TimeBar;
    Table* m_figures = new Table(QStringLiteral("efficiencyFigures"));
    QLabel* m_missing = makeLabel(Tone::Muted);
};

} // namespace tw

#pragma once

#include "model/run_snapshot.h"
#include "theme/controls.h"
#include "theme/table.h"

namespace tw {

/// The scores of each data set, and the run's prediction files and profiler traces.
class ResultsPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit ResultsPanel(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);

signals:
    void tensorBoardWanted(const QString& folder);

protected:
    void retranslate() override;

private:
    void showScores();
    void showFiles();
    /// Of the selected trace, or else the first. Empty if there is none.
    [[nodiscard]] QString traceFolder() const;

    SnapshotPtr m_run;
    Table* m_scores = new Table(QStringLiteral("scores"));
    Table* m_files = new Table(QStringLiteral("resultFiles"));
    QToolButton* m_openTraces = makeLink();
    QLabel* m_empty = makeLabel(Tone::Muted);
};

} // namespace tw

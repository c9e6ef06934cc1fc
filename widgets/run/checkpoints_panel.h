#pragma once

#include "analysis/resuming.h"
#include "theme/controls.h"
#include "theme/table.h"

class QComboBox;

namespace tw {

/// The run's checkpoints, which is the best, and how to resume from one.
class CheckpointsPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit CheckpointsPanel(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);

signals:
    void rankingChosen(const QString& tag);

protected:
    void retranslate() override;

private:
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString bestText(const Ranking& ranking) const;
    [[nodiscard]] QString scoreAt(qint64 step) const;
    void showTable(const Ranking& ranking);
    /// The selected one, or else the last good one.
    [[nodiscard]] std::optional<Checkpoint> chosen() const;
    void showCommand();

    SnapshotPtr m_run;
    QString m_selectedPath;
    QString m_bestPath;
    QWidget* m_body = new QWidget;
    QLabel* m_summary = makeLabel();
    QLabel* m_rankCaption = makeLabel(Tone::Muted);
    QComboBox* m_tags;
    QLabel* m_best = new ElidedLabel;
    Table* m_table = new Table(QStringLiteral("checkpoints"));
    QLabel* m_command = new ElidedLabel(Tone::Muted, Qt::ElideMiddle);
    QLabel* m_note = makeLabel();
    QToolButton* m_copyBest = makeLink();
    QToolButton* m_copyCommand = makeLink();
    QToolButton* m_copyPath = makeLink();
    QToolButton* m_use = makeMenuButton();
    std::array<QAction*, 2> m_uses{}; ///< In the order of Use.
    QLabel* m_empty = makeLabel(Tone::Muted);
};

} // namespace tw

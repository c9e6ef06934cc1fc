#pragma once

#include "analysis/resuming.h"
#include "run/tab.h"
#include "theme/table.h"

#include <QComboBox>

#include <array>

namespace tw {

/// The run's checkpoints, which is the best, and how to resume from one. It is a part of the Health tab.
class CheckpointsSection final : public Tab {
    Q_OBJECT

public:
    explicit CheckpointsSection(const TabContext& context);

protected:
    void retranslate() override;

private:
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString bestText(const Ranking& ranking) const;
    /// The best by the first tag, which is the trainer's own choice. Empty while that tag is the chosen one.
    [[nodiscard]] QString trainersChoice() const;
    [[nodiscard]] QString scoreAt(qint64 step) const;
    void showTable(const Ranking& ranking);
    /// The selected checkpoint, or else the last good one.
    [[nodiscard]] std::optional<Checkpoint> chosen() const;
    void showCommand();

    QString m_selectedPath;
    QString m_bestPath;
    QStringList m_listedTags;
    QWidget* m_body = new QWidget;
    QLabel* m_summary = named("checkpointSummary", makeParagraph());
    QLabel* m_rankCaption = makeLabel(Tone::Muted);
    QComboBox* m_tags = named("rankingTag", new QComboBox);
    QLabel* m_best = named("bestCheckpoint", new ElidedLabel);
    Table* m_table = new Table(u"checkpoints"_s);
    QLabel* m_command = new ElidedLabel(Tone::Muted, Qt::ElideMiddle);
    QLabel* m_note = named("resumeNote", makeParagraph());
    QToolButton* m_copyBest = named("copyBestPath", makeLink());
    QToolButton* m_copyCommand = named("copyResume", makeLink());
    QToolButton* m_copyPath = named("copyPath", makeLink());
    QToolButton* m_use = named("useCheckpoint", makeMenuButton());
    std::array<QAction*, 2> m_uses{}; ///< In the order of Use.
    QLabel* m_empty = makeParagraph(Tone::Muted);
};

} // namespace tw

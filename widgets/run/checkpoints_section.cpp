#include "run/checkpoints_section.h"

#include "analysis/plots/x_mapping.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "engine/checkpoint_commands.h"
#include "plots/plot_view_state.h"
#include "theme/box_layout.h"

#include <QHeaderView>
#include <QMenu>

namespace tw {

CheckpointsSection::CheckpointsSection(const TabContext& context) {
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_rankCaption->setBuddy(m_tags);
    m_tags->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_tags->setMaximumWidth(30 * fontMetrics().horizontalAdvance(u'0'));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    for (QLabel* label : {m_best, m_command})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* ranking = makeRow(8, {m_rankCaption, m_tags, {m_best, 1}, m_copyBest});
    auto* use = makeRow(12, {{m_command, 1}, m_copyCommand, m_copyPath, m_use});
    installLayout(m_body, {}, makeColumn(4, {m_summary, use, m_note, ranking, m_table}));
    installLayout(this, {0, 0, 0, 4}, makeColumn(kUsualSpacing, {m_body, m_empty}));

    connect(m_tags, &QComboBox::activated, this, [this, viewState = context.viewState] {
        retranslate();
        viewState->setRankingTag(m_tags->currentText());
        viewState->setRuns(runs());
    });
    connect(m_table, &Table::itemSelectionChanged, this, [this] {
        const QTreeWidgetItem* row = m_table->selectedItems().value(0);
        m_selectedPath = row ? row->data(0, Qt::UserRole).toString() : QString();
        showCommand();
    });
    for (const Use purpose : {Use::Chat, Use::Merge}) {
        m_uses[size_t(purpose)] = m_use->menu()->addAction(QString(), this, [this, purpose] {
            copyToClipboard(useCommand(*run(), chosen().value_or(Checkpoint()), purpose));
        });
    }
    connect(m_copyPath, &QToolButton::clicked, this,
            [this] { copyToClipboard(shownPath(chosen().value_or(Checkpoint()).path)); });
    connect(m_copyCommand, &QToolButton::clicked, this,
            [this] { copyToClipboard(resumeAdvice(*run(), chosen().value_or(Checkpoint())).command); });
    connect(m_copyBest, &QToolButton::clicked, this, [this] { copyToClipboard(m_bestPath); });
}

QString CheckpointsSection::summary() const {
    QStringList sentences{run()->state() == State::Finished && !isSpoilt(*run(), run()->step.value_or(0))
                              ? QString()
                              : workAtRisk(*run())};
    if (const auto next = nextSave(*run()))
        sentences += tr("The next save is at step %1.").arg(formatCount(*next));
    const qint64 size = std::ranges::max(run()->checkpoints, {}, &Checkpoint::bytes).bytes;
    if (const std::optional<qint64> free = run()->freeBytes; free && size > 0)
        sentences += *free / size >= 100
                         ? tr("%1 is free on the disk.").arg(formatBytes(*free))
                         : tr("%1 is free: room for %2 more.").arg(formatBytes(*free)).arg(*free / size);
    return sentences.join(u' ').trimmed();
}

QString CheckpointsSection::bestText(const Ranking& ranking) const {
    if (!ranking.best)
        return {};
    const auto pointText = [](const Point& point) {
        return tr("%1 at step %2").arg(formatValue(point.value, 4), formatCount(point.step));
    };
    if (!ranking.bestKept)
        return (ranking.wasRotatedAway ? tr("%1, since deleted.") : tr("%1, which has no usable checkpoint."))
            .arg(pointText(*ranking.best));
    if (ranking.bestKept->step == ranking.best->step)
        return pointText(*ranking.bestKept);
    return (ranking.wasRotatedAway ? tr("%1. Step %2 had %3, but was deleted.")
                                   : tr("%1. Step %2 had %3, but has no good checkpoint."))
        .arg(pointText(*ranking.bestKept), formatCount(ranking.best->step), formatValue(ranking.best->value, 4));
}

QString CheckpointsSection::trainersChoice() const {
    if (m_tags->currentIndex() <= 0)
        return {};
    const std::optional<Point> own = rankBy(*run(), m_tags->itemText(0)).bestKept;
    return own ? QString(u" · "_s + tr("By %1 it is step %2.").arg(m_tags->itemText(0), formatCount(own->step)))
               : QString();
}

QString CheckpointsSection::scoreAt(qint64 step) const {
    const Series line = run()->curves.value(m_tags->currentText()).line;
    const qint64 after = line.lowerBound(step + 1);
    if (after == 0)
        return u"—"_s;
    const Point point = line.at(after - 1);
    return point.step == step ? formatValue(point.value, 4)
                              : tr("%1 (of step %2)").arg(formatValue(point.value, 4), formatCount(point.step));
}

void CheckpointsSection::showTable(const Ranking& ranking) {
    const XMapping epochs(XMode::Epoch, {}, lineOfRole(*run(), u"epoch"_s));
    const std::optional<qint64> rotated = nextRotated(*run());
    QList<QStringList> rows;
    for (const Checkpoint& checkpoint : run()->checkpoints) {
        QStringList notes{checkpoint.conditionText()};
        if (ranking.bestKept && ranking.bestKept->step == checkpoint.step && checkpoint.isUsable())
            notes += tr("best");
        if (isSpoilt(*run(), checkpoint.step))
            notes += tr("saved after the fault");
        if (rotated == checkpoint.step)
            notes += tr("removed at the next save");
        rows.prepend({checkpoint.epoch ? u"—"_s : formatCount(checkpoint.step), notes.join(u" · "_s),
                      checkpoint.isAdapter ? tr("adapter") : tr("full weights"),
                      formatClock(QDateTime::fromMSecsSinceEpoch(checkpoint.modifiedMs)),
                      checkpoint.epoch                ? QString::number(*checkpoint.epoch)
                      : epochs.mode() == XMode::Epoch ? QString::number(epochs.x({checkpoint.step}), 'f', 2)
                                                      : u"—"_s,
                      formatBytes(checkpoint.bytes), checkpoint.epoch ? u"—"_s : scoreAt(checkpoint.step)});
    }
    const QSignalBlocker blocker(m_table);
    m_table->setContents(
        {tr("Step"), tr("Condition"), tr("Holds"), tr("Written"), tr("Epoch"), tr("Size"), m_tags->currentText()}, rows,
        4);
    constexpr int kMostRowsInView = 12;
    m_table->setFixedHeight(m_table->header()->sizeHint().height() + 2 +
                            qMin(int(rows.size()), kMostRowsInView) * m_table->sizeHintForRow(0));
    for (int row = 0; row < rows.size(); ++row) { // A new checkpoint moves the others down.
        const Checkpoint& checkpoint = run()->checkpoints[rows.size() - 1 - row];
        QTreeWidgetItem* item = m_table->topLevelItem(row);
        item->setData(0, Qt::UserRole, checkpoint.path);
        item->setSelected(checkpoint.path == m_selectedPath);
        item->setData(1, Qt::ForegroundRole,
                      checkpoint.condition == Checkpoint::Incomplete ? QVariant(Theme::current().danger) : QVariant());
    }
}

std::optional<Checkpoint> CheckpointsSection::chosen() const {
    if (!run() || run()->checkpoints.isEmpty())
        return std::nullopt;
    const auto selected = std::ranges::find(run()->checkpoints, m_selectedPath, &Checkpoint::path);
    return selected != run()->checkpoints.end() ? *selected
                                                : lastGoodCheckpoint(*run()).value_or(run()->checkpoints.last());
}

void CheckpointsSection::showCommand() {
    const std::optional<Checkpoint> checkpoint = chosen();
    if (!checkpoint)
        return;
    const QString step = checkpoint->epoch ? baseName(checkpoint->path) : formatCount(checkpoint->step);
    const ResumeAdvice advice = resumeAdvice(*run(), *checkpoint);
    m_command->setFont(fixedFont());
    m_command->setText(withoutControls(advice.command.isEmpty() ? checkpoint->path : advice.command));
    setTextOrHide(m_note, advice.note);
    m_copyCommand->setText(tr("Copy command to resume from %1").arg(step));
    m_copyCommand->setVisible(!advice.command.isEmpty());
    m_copyPath->setText((checkpoint->epoch ? tr("Copy path of %1") : tr("Copy path of step %1")).arg(step));
    m_use->setText(tr("Use"));
    m_uses[size_t(Use::Chat)]->setText(tr("Copy command to chat with step %1").arg(step));
    m_uses[size_t(Use::Merge)]->setText(tr("Copy command to merge the adapter of step %1").arg(step));
    for (const Use use : {Use::Chat, Use::Merge})
        m_uses[size_t(use)]->setVisible(!useCommand(*run(), *checkpoint, use).isEmpty());
    m_use->setVisible(std::ranges::any_of(m_uses, &QAction::isVisible));
}

void CheckpointsSection::retranslate() {
    m_tags->setAccessibleName(tr("Metric to rank by"));
    if (!run())
        return;
    const bool hasAny = !run()->checkpoints.isEmpty();
    m_body->setVisible(hasAny);
    m_empty->setVisible(!hasAny);
    const QVariant printed = run()->efficiency.value(u"train_iterations_productive_end"_s);
    m_empty->setText(printed.isValid() ? tr("Its log says that step %1 was saved, but that folder is not in sight.")
                                             .arg(formatCount(printed.toLongLong()))
                     : isLive(run()->state()) ? tr("No checkpoint has been saved yet.")
                                              : tr("No checkpoint is in sight."));
    if (!hasAny)
        return;
    const QStringList tags = rankingTags(*run());
    if (std::exchange(m_listedTags, tags) != tags) {
        const QString before = m_tags->currentIndex() > 0 ? m_tags->currentText() : QString();
        m_tags->clear();
        m_tags->addItems(tags);
        m_tags->setCurrentIndex(int(qMax<qsizetype>(0, tags.indexOf(before))));
    }
    const Ranking ranking = rankBy(*run(), m_tags->currentText());
    m_summary->setText(summary());
    m_rankCaption->setText(tr("Best by"));
    m_best->setText(bestText(ranking) + trainersChoice());
    for (QWidget* part : std::initializer_list<QWidget*>{m_rankCaption, m_tags, m_best})
        part->setVisible(!tags.isEmpty());
    const auto best = std::ranges::find_if(run()->checkpoints, [&](const Checkpoint& checkpoint) {
        return ranking.bestKept && checkpoint.step == ranking.bestKept->step && checkpoint.isUsable();
    });
    m_bestPath = best == run()->checkpoints.end() ? QString() : best->path;
    m_copyBest->setText(tr("Copy best path"));
    m_copyBest->setVisible(!m_bestPath.isEmpty());
    m_table->setAccessibleName(tr("Checkpoints"));
    showTable(ranking);
    showCommand();
}

} // namespace tw

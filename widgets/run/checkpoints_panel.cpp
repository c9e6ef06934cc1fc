#include "run/checkpoints_panel.h"

#include "analysis/plots/x_mapping.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "base/format.h"
#include "runs/checkpoint_commands.h"
#include "theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>

namespace tw {

CheckpointsPanel::CheckpointsPanel(QWidget* parent) : Translated(parent), m_tags(new QComboBox) {
    m_summary->setObjectName(u"checkpointSummary"_s);
    m_best->setObjectName(u"bestCheckpoint"_s);
    m_tags->setObjectName(u"rankingTag"_s);
    m_copyCommand->setObjectName(u"copyResume"_s);
    m_copyBest->setObjectName(u"copyBestPath"_s);
    m_copyPath->setObjectName(u"copyPath"_s);
    m_note->setObjectName(u"resumeNote"_s);
    m_note->setWordWrap(true);
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_summary->setWordWrap(true);
    m_empty->setWordWrap(true);
    m_empty->setAlignment(Qt::AlignCenter);
    m_rankCaption->setBuddy(m_tags);
    m_tags->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_tags->setMaximumWidth(30 * fontMetrics().horizontalAdvance(u'0'));
    m_table->setMinimumHeight(1);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    for (QLabel* label : {m_best, m_command})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* ranking = new QHBoxLayout;
    ranking->setSpacing(8);
    ranking->addWidget(m_rankCaption);
    ranking->addWidget(m_tags);
    ranking->addWidget(m_best, 1);
    ranking->addWidget(m_copyBest);
    auto* use = new QHBoxLayout;
    use->setSpacing(12);
    use->addWidget(m_command, 1);
    use->addWidget(m_copyCommand);
    use->addWidget(m_copyPath);
    use->addWidget(m_use);
    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(4);
    body->addWidget(m_summary);
    body->addLayout(ranking);
    body->addLayout(use);
    body->addWidget(m_note);
    body->addWidget(m_table, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 4);
    layout->addWidget(m_body);
    layout->addWidget(m_empty);

    connect(m_tags, &QComboBox::activated, this, [this] {
        retranslate();
        emit rankingChosen(m_tags->currentText());
    });
    connect(m_table, &Table::itemSelectionChanged, this, [this] {
        const qsizetype row =
            m_table->selectedItems().isEmpty() ? -1 : m_table->indexOfTopLevelItem(m_table->selectedItems().first());
        m_selectedPath =
            m_run && row >= 0 ? m_run->checkpoints.value(m_run->checkpoints.size() - 1 - row).path : QString();
        showCommand();
    });
    m_use->setObjectName(u"useCheckpoint"_s);
    for (const Use purpose : {Use::Chat, Use::Merge}) {
        m_uses[size_t(purpose)] = m_use->menu()->addAction(QString(), this, [this, purpose] {
            QApplication::clipboard()->setText(useCommand(*m_run, chosen().value_or(Checkpoint()), purpose));
        });
    }
    connect(m_copyPath, &QToolButton::clicked, this,
            [this] { QApplication::clipboard()->setText(chosen().value_or(Checkpoint()).path); });
    connect(m_copyCommand, &QToolButton::clicked, this, [this] {
        QApplication::clipboard()->setText(resumeAdvice(*m_run, chosen().value_or(Checkpoint())).command);
    });
    connect(m_copyBest, &QToolButton::clicked, this, [this] { QApplication::clipboard()->setText(m_bestPath); });
}

void CheckpointsPanel::setRun(const SnapshotPtr& run) {
    m_run = run;
    retranslate();
}

QString CheckpointsPanel::summary() const {
    QStringList sentences{m_run->state() == State::Finished && !isSpoilt(*m_run, m_run->step.value_or(0))
                              ? QString()
                              : workAtRisk(*m_run)};
    if (const auto next = nextSave(*m_run))
        sentences += tr("The next save is at step %1.").arg(formatCount(*next));
    const qint64 size = std::ranges::max(m_run->checkpoints, {}, &Checkpoint::bytes).bytes;
    if (const std::optional<qint64> free = m_run->freeBytes; free && size > 0)
        sentences += *free / size >= 100
                         ? tr("%1 is free on the disk.").arg(formatBytes(*free))
                         : tr("%1 is free: room for %2 more.").arg(formatBytes(*free)).arg(*free / size);
    return sentences.join(u' ').trimmed();
}

QString CheckpointsPanel::bestText(const Ranking& ranking) const {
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

QString CheckpointsPanel::scoreAt(qint64 step) const {
    const Series line = m_run->curves.value(m_tags->currentText()).line;
    const qint64 after = line.lowerBound(step + 1);
    if (after == 0)
        return u"—"_s;
    const Point point = line.at(after - 1);
    return point.step == step ? formatValue(point.value, 4)
                              : tr("%1 (of step %2)").arg(formatValue(point.value, 4), formatCount(point.step));
}

void CheckpointsPanel::showTable(const Ranking& ranking) {
    const XMapping epochs(XMode::Epoch, {}, lineOfRole(*m_run, u"epoch"_s));
    const std::optional<qint64> rotated = nextRotated(*m_run);
    QList<QStringList> rows;
    for (const Checkpoint& checkpoint : m_run->checkpoints) {
        QStringList notes{checkpoint.conditionText()};
        if (ranking.bestKept && ranking.bestKept->step == checkpoint.step && checkpoint.isUsable())
            notes += tr("best");
        if (isSpoilt(*m_run, checkpoint.step))
            notes += tr("saved after the fault");
        if (rotated == checkpoint.step)
            notes += tr("removed at the next save");
        rows.prepend({formatCount(checkpoint.step), notes.join(u" · "_s),
                      checkpoint.isAdapter ? tr("adapter") : tr("full weights"),
                      formatClock(QDateTime::fromMSecsSinceEpoch(checkpoint.modifiedMs)),
                      epochs.mode() == XMode::Epoch ? QString::number(epochs.x({checkpoint.step}), 'f', 2) : u"—"_s,
                      formatBytes(checkpoint.bytes), scoreAt(checkpoint.step)});
    }
    const QSignalBlocker blocker(m_table);
    m_table->setContents(
        {tr("Step"), tr("Condition"), tr("Holds"), tr("Written"), tr("Epoch"), tr("Size"), m_tags->currentText()}, rows,
        4);
    for (int row = 0; row < rows.size(); ++row) { // A new checkpoint moves the others down.
        const Checkpoint& checkpoint = m_run->checkpoints[rows.size() - 1 - row];
        m_table->topLevelItem(row)->setSelected(checkpoint.path == m_selectedPath);
        m_table->topLevelItem(row)->setData(
            1, Qt::ForegroundRole,
            checkpoint.condition == Checkpoint::Incomplete ? QVariant(Theme::current().danger) : QVariant());
    }
}

std::optional<Checkpoint> CheckpointsPanel::chosen() const {
    if (!m_run || m_run->checkpoints.isEmpty())
        return std::nullopt;
    const auto selected = std::ranges::find(m_run->checkpoints, m_selectedPath, &Checkpoint::path);
    return selected != m_run->checkpoints.end() ? *selected
                                                : lastGoodCheckpoint(*m_run).value_or(m_run->checkpoints.last());
}

void CheckpointsPanel::showCommand() {
    const std::optional<Checkpoint> checkpoint = chosen();
    if (!checkpoint)
        return;
    const QString step = formatCount(checkpoint->step);
    const ResumeAdvice advice = resumeAdvice(*m_run, *checkpoint);
    m_command->setFont(fixedFont());
    m_command->setText(withoutControls(advice.command.isEmpty() ? checkpoint->path : advice.command));
    m_note->setText(advice.note);
    m_note->setVisible(!advice.note.isEmpty());
    m_copyCommand->setText(tr("Copy command to resume from %1").arg(step));
    m_copyCommand->setVisible(!advice.command.isEmpty());
    m_copyPath->setText(tr("Copy path of step %1").arg(step));
    m_use->setText(tr("Use"));
    m_uses[size_t(Use::Chat)]->setText(tr("Copy command to chat with step %1").arg(step));
    m_uses[size_t(Use::Merge)]->setText(tr("Copy command to merge the adapter of step %1").arg(step));
    for (const Use use : {Use::Chat, Use::Merge})
        m_uses[size_t(use)]->setVisible(!useCommand(*m_run, *checkpoint, use).isEmpty());
    m_use->setVisible(std::ranges::any_of(m_uses, &QAction::isVisible));
}

void CheckpointsPanel::retranslate() {
    m_tags->setAccessibleName(tr("Metric to rank by"));
    if (!m_run)
        return;
    const bool hasAny = !m_run->checkpoints.isEmpty();
    m_body->setVisible(hasAny);
    m_empty->setVisible(!hasAny);
    const QVariant printed = m_run->efficiency.value(u"train_iterations_productive_end"_s);
    m_empty->setText(printed.isValid() ? tr("Its log says that step %1 was saved, but that folder is not in sight.")
                                             .arg(formatCount(printed.toLongLong()))
                     : isLive(m_run->state()) ? tr("No checkpoint has been saved yet.")
                                              : tr("No checkpoint is in sight."));
    if (!hasAny)
        return;
    const QStringList tags = rankingTags(*m_run);
    QStringList listed;
    for (int index = 0; index < m_tags->count(); ++index)
        listed += m_tags->itemText(index);
    if (listed != tags) {
        const QString before = m_tags->currentIndex() > 0 ? m_tags->currentText() : QString();
        m_tags->clear();
        m_tags->addItems(tags);
        m_tags->setCurrentIndex(int(qMax<qsizetype>(0, tags.indexOf(before))));
    }
    const Ranking ranking = rankBy(*m_run, m_tags->currentText());
    m_summary->setText(summary());
    m_rankCaption->setText(tr("Best by"));
    m_best->setText(bestText(ranking));
    for (QWidget* part : std::initializer_list<QWidget*>{m_rankCaption, m_tags, m_best})
        part->setVisible(!tags.isEmpty());
    const auto best = std::ranges::find_if(m_run->checkpoints, [&](const Checkpoint& checkpoint) {
        return ranking.bestKept && checkpoint.step == ranking.bestKept->step && checkpoint.isUsable();
    });
    m_bestPath = best == m_run->checkpoints.end() ? QString() : best->path;
    m_copyBest->setText(tr("Copy best path"));
    m_copyBest->setVisible(!m_bestPath.isEmpty());
    m_table->setAccessibleName(tr("Checkpoints"));
    showTable(ranking);
    showCommand();
}

} // namespace tw

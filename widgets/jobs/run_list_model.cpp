#include "jobs/run_list_model.h"

#include "base/encoding.h"
#include "base/format.h"
#include "model/finding.h"
#include "model/host_path.h"
#include "theme/controls.h"

namespace tw {

QModelIndex RunListModel::indexOf(const RunId& id) const {
    const auto row = std::ranges::find(m_rows, id, &Row::id);
    return row == m_rows.end() ? QModelIndex() : index(int(row - m_rows.begin()));
}

void RunListModel::setRun(const RunId& id, const SummaryPtr& run) {
    if (const QModelIndex known = indexOf(id); known.isValid()) {
        m_rows[known.row()].run = run;
        emit dataChanged(known, known);
        return;
    }
    const auto rank = [](const SummaryPtr& other) {
        return std::pair(!isOver(other->state()), other->task ? other->task->startedMs : other->updatedMs.value_or(0));
    };
    const auto row = int(std::ranges::find_if(m_rows, [&](const Row& other) { return rank(other.run) < rank(run); }) -
                         m_rows.begin());
    beginInsertRows({}, row, row);
    m_rows.insert(row, {id, run});
    endInsertRows();
}

void RunListModel::removeRun(const RunId& id) {
    if (const QModelIndex known = indexOf(id); known.isValid()) {
        beginRemoveRows({}, known.row(), known.row());
        m_rows.removeAt(known.row());
        endRemoveRows();
    }
}

void RunListModel::setColours(const QMap<RunId, int>& colours) {
    if (std::exchange(m_colours, colours) != colours && !m_rows.isEmpty())
        emit dataChanged(index(0), index(rowCount() - 1), {ColourRole});
}

QString RunListModel::statusOf(const RunSummary& run) {
    if (!run.isLoaded())
        return tr("Reading…");
    QStringList parts{stateText(run.state())};
    if (run.isDemo)
        parts.prepend(tr("Demo"));
    if (!run.hostName.isEmpty())
        parts += run.job && run.job->isRay() ? u"Ray"_s : run.hostName;
    if (run.job && run.state() == State::Queued && !run.job->reason.isEmpty())
        parts += run.job->reason;
    if (run.task && !run.task->isOwn)
        parts += run.task->owner.name;
    if (const Finding* worst = worstOf(run.findings); worst && worst->rule != Finding::Stalled)
        parts += titleOf(*worst);
    else if (run.state() == State::Starting && !run.phase.text().isEmpty())
        parts += run.phase.text();
    if (run.state() == State::Finished && run.reward)
        parts += tr("reward %1").arg(formatValue(*run.reward));
    else if (run.state() == State::Finished && (run.evalLoss || run.loss))
        parts += run.evalLoss ? tr("eval loss %1").arg(formatValue(*run.evalLoss))
                              : tr("loss %1").arg(formatValue(run.loss.value_or(0)));
    else if (const auto progress = run.progress(); progress && isLive(run.state()))
        parts += u"%1%"_s.arg(int(100 * *progress));
    else if (run.step)
        parts += tr("step %1").arg(formatCount(*run.step));
    if (const auto left = run.secondsLeft())
        parts += tr("%1 left").arg(formatDuration(*left));
    return parts.join(u" · "_s);
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    const RunSummary& run = *row.run;
    switch (role) {
    case Qt::DisplayRole:
        return withoutControls(run.alias.isEmpty() ? run.name : run.alias);
    case Qt::ToolTipRole:
        return plainToolTip(statusOf(run) + u'\n' + HostPath{run.hostName, run.address()}.text());
    case IdRole:
        return QVariant::fromValue(row.id);
    case ColourRole:
        return m_colours.value(row.id, -1);
    case SummaryRole:
        return QVariant::fromValue(row.run);
    case StatusRole:
    case Qt::AccessibleDescriptionRole:
        return statusOf(run);
    case SearchRole:
        return QStringList{run.name,
                           run.alias,
                           run.runDir,
                           run.hostName,
                           run.job ? run.job->id : QString(),
                           run.taskType,
                           run.model,
                           stateName(run.state()),
                           stateText(run.state())}
            .join(u'\n');
    default:
        return {};
    }
}

} // namespace tw

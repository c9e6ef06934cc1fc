#include "jobs/jobs_model.h"

#include "analysis/verdicts.h"
#include "jobs/run_wording.h"
#include "theme/controls.h"

namespace tw {
namespace {

/// Arranging looks at every job, so a burst of changes shares one pass. A few jobs wait less.
constexpr int kJobsArrangeDelayMs = 50;

JobRow headingRow(JobRow::Group group) { return {.key = u'\n' + QString::number(group), .group = group}; }

/// The gravest first where attention is needed, and then the newest.
auto rankOfJob(const JobsModel::Job& job) {
    return std::tuple(job.group, job.group == JobRow::Attention ? job.kind : Verdict::Unknown,
                      -(job.group == JobRow::Ended ? job.run->endedMs() : job.run->startedMs), job.id);
}

/// A run that is being read again keeps the figures of its last whole reading.
SummaryPtr lastWholeReading(const SummaryPtr& run) {
    return run && !run->isLoaded() && !run->outage && run->lastLoaded ? run->lastLoaded : run;
}

} // namespace

JobsModel::JobsModel(const Engine* engine, qint64 lookedMs, QObject* parent)
    : KeyedListModel(parent), m_engine(engine), m_lookedMs(lookedMs) {
    m_arranging.setSingleShot(true);
    connect(&m_arranging, &QTimer::timeout, this, &JobsModel::arrange);
    connect(engine, &Engine::runChanged, this, &JobsModel::setRun);
    connect(engine, &Engine::runRemoved, this, &JobsModel::setRun);
}

void JobsModel::setRun(const RunId& id) {
    const SummaryPtr run = lastWholeReading(m_engine->snapshot(id));
    if (!run)
        m_isEndNews.remove(id);
    else if (run->task)
        m_isEndNews.insert(id, true);
    const Verdict verdict = run ? verdictOf(*run) : Verdict();
    const Job before = m_jobs.take(id);
    const std::optional<JobRow::Group> group = run ? groupOf(id, *run, verdict) : std::nullopt;
    if (group)
        m_jobs.insert(id, {id, run, verdict.kind, *group});
    if ((group || before.run) && !m_arranging.isActive())
        m_arranging.start(qMin(int(m_jobs.size()), kJobsArrangeDelayMs));
    repaintRow(id.text());
}

std::optional<JobRow::Group> JobsModel::groupOf(const RunId& id, const RunSummary& run, const Verdict& verdict) const {
    const bool isOthers = run.task && !run.task->isOwn;
    if ((isOthers && !m_listsOtherUsers) || (!run.isLoaded() && !run.task && !run.outage))
        return std::nullopt;
    const bool hasEnded = isOver(run.state()) && run.isLoaded();
    if (isOver(run.state()) && !run.task && !m_isEndNews.value(id, hasEnded && run.endedMs() > m_lookedMs))
        return std::nullopt;
    if (verdict.needsAttention && !isOthers)
        return JobRow::Attention;
    const bool wasQueued = run.outage && run.job && run.job->status == ClusterJob::Pending;
    return hasEnded ? JobRow::Ended : run.state() == State::Queued || wasQueued ? JobRow::Queued : JobRow::Running;
}

void JobsModel::setListsOtherUsers(bool lists) {
    m_listsOtherUsers = lists;
    regroupAll();
}

void JobsModel::markAsSeen() {
    for (const Job& job : std::as_const(m_jobs)) {
        if (isOver(job.run->state()))
            m_isEndNews.insert(job.id, false);
    }
    m_lookedMs = QDateTime::currentMSecsSinceEpoch();
    regroupAll();
}

void JobsModel::setLiveAtLook(const QStringList& ids) {
    for (const QString& id : ids)
        m_isEndNews.insert(RunId::fromText(id), true);
}

QStringList JobsModel::liveIds() const {
    QStringList ids;
    for (const Job& job : m_ordered) {
        if (job.run->task)
            ids += job.id.text();
    }
    return ids;
}

void JobsModel::regroupAll() {
    for (const RunId& id : m_engine->snapshots().keys())
        setRun(id);
    setHeld(false); // The user has asked for the change.
}

void JobsModel::setHeld(bool isHeld) {
    m_isHeld = isHeld;
    if (!isHeld)
        arrange();
}

bool JobsModel::hasUnseen() const {
    return std::ranges::any_of(m_ordered, [](const Job& job) { return isOver(job.run->state()); });
}

void JobsModel::arrange() {
    m_arranging.stop();
    m_ordered = m_jobs.values();
    std::ranges::sort(m_ordered, {}, rankOfJob);
    setRows(m_isHeld ? heldRows() : groupedRows());
    emit arranged();
}

QList<JobRow> JobsModel::groupedRows() const {
    const JobRow::Group withLink = countOf(JobRow::Ended) > 0 ? JobRow::Ended : JobRow::Attention;
    QList<JobRow> grouped;
    for (const Job& job : m_ordered) {
        if (grouped.isEmpty() || grouped.last().group != job.group) {
            JobRow& heading = grouped.emplaceBack(headingRow(job.group));
            heading.count = countOf(job.group);
            heading.offersMarkAsSeen = job.group == withLink && hasUnseen();
        }
        grouped += JobRow{job.id.text(), job.group, job.id};
    }
    return grouped;
}

QList<JobRow> JobsModel::heldRows() const {
    QList<JobRow> held = rows();
    for (const Job& job : m_ordered) {
        if (indexOfKey(job.id.text()).isValid())
            continue;
        if (held.isEmpty() || held.last().group != JobRow::Arrived)
            held += headingRow(JobRow::Arrived);
        held += JobRow{job.id.text(), JobRow::Arrived, job.id};
    }
    return held;
}

SummaryPtr JobsModel::runOf(const JobRow& row) const { return lastWholeReading(m_engine->snapshot(row.id)); }

Verdict::Action JobsModel::actionOf(const JobRow& row) const {
    const auto job = m_jobs.constFind(row.id);
    if (job == m_jobs.cend() || (job->group != JobRow::Attention && job->run->state() != State::Unreachable))
        return Verdict::NoAction;
    return verdictOf(*job->run).action;
}

QString JobsModel::actionTextOf(const JobRow& row) const {
    const Verdict::Action action = actionOf(row);
    if (action == Verdict::Reconnect && runOf(row)->outage)
        return runOf(row)->outage->retryText();
    if (action == Verdict::Stop) {
        if (const RunDevices devices = devicesOf(*runOf(row), *m_engine);
            !devices.held.isEmpty() && !devices.areAssumed && devices.held.first().kind == Device::Nvidia)
            return tr("Stop and free %n GPU(s)…", nullptr, int(devices.held.size()));
    }
    return Verdict{.action = action}.actionText();
}

QString JobsModel::titleOf(JobRow::Group group) {
    return QStringList{tr("Needs attention"), tr("Running"), tr("Queued"), tr("Ended since you last looked"),
                       tr("Just arrived")}
        .at(group);
}

QVariant JobsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole))
        return {};
    const JobRow& row = rows()[index.row()];
    const SummaryPtr run = runOf(row);
    if (role == Qt::DisplayRole)
        return row.isHeading() ? titleOf(row.group) : run ? run->shownName() : tr("No longer listed");
    if (!run)
        return {};
    if (role == Qt::ToolTipRole)
        return plainToolTip(fullDescriptionOf(*run));
    const QString action = actionTextOf(row);
    return joinedByDots({verdictOf(*run).line(), action.isEmpty() ? action : tr("Press Space: %1").arg(action)});
}

Qt::ItemFlags JobsModel::flags(const QModelIndex& index) const {
    return index.isValid() && !rows()[index.row()].isHeading() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
}

} // namespace tw

#include "model/job.h"

#include "base/format.h"
#include "base/json.h"
#include "base/language.h"

namespace tw {
namespace {

QStringList formNames() { return u"batch allocation step submission driver"_s.split(u' '); }

QStringList jobStatusNames() {
    return u"pending running completed failed cancelled time_limit out_of_memory preempted node_failure unknown"_s
        .split(u' ');
}

QString clockAt(qint64 ms) { return formatClock(QDateTime::fromMSecsSinceEpoch(ms)); }

} // namespace

QString statusName(ClusterJob::Status status) { return jobStatusNames().at(status); }

QString ClusterJob::title() const {
    return (isRay()              ? Tr::tr("Ray job %1")
            : form == Step       ? Tr::tr("Slurm step %1")
            : form == Allocation ? Tr::tr("Slurm allocation %1")
                                 : Tr::tr("Slurm job %1"))
        .arg(id);
}

QStringList ClusterJob::facts() const {
    QStringList parts;
    if (status == Pending) {
        parts += reason.isEmpty() ? Tr::tr("pending") : Tr::tr("pending: %1").arg(reason);
        if (startMs && !isRay())
            parts += Tr::tr("expected %1").arg(clockAt(*startMs));
    } else if (!nodes.isEmpty()) {
        parts += Tr::tr("on %1").arg(nodes);
    }
    if (status == Running && statusWord != "RUNNING"_L1)
        parts += statusWord;
    else if (status == Running && endMs)
        parts += Tr::tr("limit in %1")
                     .arg(formatDuration(qMax(0.0, double(*endMs - QDateTime::currentMSecsSinceEpoch()) / 1000)));
    if (restarts > 0)
        parts += Tr::tr("requeued %n time(s)", nullptr, restarts);
    return parts;
}

QString ClusterJob::sentence() const {
    const QString said = reason.isEmpty() ? statusWord : u"%1 (%2)"_s.arg(statusWord, reason);
    if (status != Pending)
        return Tr::tr("%1: the scheduler says %2.").arg(title(), said);
    QStringList sentences{
        (restarts > 0 ? Tr::tr("%1 was requeued, and waits to start again: %2.") : Tr::tr("%1 waits to start: %2."))
            .arg(title(), reason.isEmpty() ? statusWord : reason)};
    if (!isRay())
        sentences += startMs ? Tr::tr("It is expected to start at %1.").arg(clockAt(*startMs))
                             : Tr::tr("The scheduler gives no start time yet.");
    return sentences.join(u' ');
}

QVariantMap toJson(const ClusterJob& job) {
    const auto timeOf = [](std::optional<qint64> ms) { return ms ? QVariant(*ms) : QVariant(); };
    return {{u"form"_s, formNames().at(job.form)},
            {u"id"_s, job.id},
            {u"name"_s, job.name},
            {u"status"_s, statusName(job.status)},
            {u"status_word"_s, job.statusWord},
            {u"reason"_s, job.reason},
            {u"submitted_ms"_s, job.submittedMs},
            {u"start_ms"_s, timeOf(job.startMs)},
            {u"end_ms"_s, timeOf(job.endMs)},
            {u"restarts"_s, job.restarts},
            {u"nodes"_s, job.nodes},
            {u"gpus"_s, job.gpus > 0 ? QVariant(job.gpus) : QVariant()},
            {u"log_file"_s, job.logFile}};
}

ClusterJob jobFromJson(const QVariantMap& object) {
    const auto timeAt = [&](const QString& key) {
        return isNumber(object[key]) ? std::optional(object[key].toLongLong()) : std::nullopt;
    };
    const qsizetype status = jobStatusNames().indexOf(object[u"status"_s].toString());
    ClusterJob job;
    job.form = ClusterJob::Form(qMax<qsizetype>(0, formNames().indexOf(object[u"form"_s].toString())));
    job.id = object[u"id"_s].toString();
    job.name = object[u"name"_s].toString();
    job.status = status < 0 ? ClusterJob::Forgotten : ClusterJob::Status(status);
    job.statusWord = object[u"status_word"_s].toString();
    job.reason = object[u"reason"_s].toString();
    job.submittedMs = timeAt(u"submitted_ms"_s).value_or(0);
    job.startMs = timeAt(u"start_ms"_s);
    job.endMs = timeAt(u"end_ms"_s);
    job.restarts = object[u"restarts"_s].toInt();
    job.nodes = object[u"nodes"_s].toString();
    job.gpus = object[u"gpus"_s].toInt();
    job.logFile = object[u"log_file"_s].toString();
    return job;
}

} // namespace tw

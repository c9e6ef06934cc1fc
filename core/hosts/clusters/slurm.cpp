#include "hosts/clusters/slurm.h"

#include "base/encoding.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "base/language.h"
#include "base/secrets.h"
#include "hosts/clusters/slurm_text.h"
#include "hosts/local/stored_file.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

namespace tw {
namespace {

constexpr std::chrono::seconds kSlurmTimeout(10);
/// Ten minutes, after which the accounting is taken to be out of reach for good.
constexpr int kMostAccountingFailures = 20;

bool isMissing(const CommandResult& result) {
    return result.outcome == CommandResult::NotStarted ||
           (result.outcome == CommandResult::Failed && result.output.startsWith("env: "));
}

QString errorTextOf(const CommandResult& result) {
    return result.outcome == CommandResult::TimedOut
               ? Tr::tr("no answer in time")
               : quotable(decodeText(view(result.output)).trimmed().section(u'\n', -1), 300);
}

} // namespace

Slurm::Slurm(HostPtr host)
    : m_host(std::move(host)),
      m_file(dataPath("slurm/@"_L1 + QString::fromLatin1(QUrl::toPercentEncoding(m_host->name())) + ".json"_L1)) {}

CommandResult Slurm::run(const QStringList& command) const { return m_host->commands()->run(command, kSlurmTimeout); }

void Slurm::load() const {
    const QVariantMap kept =
        parseJsonObject(view(readStored(m_file, 3 * CommandResult::kLargestOutput).valueOr({}))).valueOr({});
    const qint64 askedMs = kept[u"asked_ms"_s].toLongLong();
    if (askedMs > m_answer.askedMs && askedMs <= QDateTime::currentMSecsSinceEpoch())
        m_answer = {askedMs,
                    kept[u"jobs"_s].toString(),
                    kept[u"sluids"_s].toString(),
                    kept[u"steps"_s].toString(),
                    kept[u"endings"_s].toString(),
                    kept[u"endings_asked"_s].toStringList(),
                    kept[u"error"_s].toString(),
                    kept[u"accounting_failures"_s].toInt()};
}

void Slurm::save() const {
    const QVariantMap answer{
        {u"asked_ms"_s, m_answer.askedMs}, {u"jobs"_s, m_answer.jobs},
        {u"sluids"_s, m_answer.sluids},    {u"steps"_s, m_answer.steps},
        {u"endings"_s, m_answer.endings},  {u"endings_asked"_s, m_answer.endingsAsked},
        {u"error"_s, m_answer.error},      {u"accounting_failures"_s, m_answer.accountingFailures}};
    // If it cannot be written, each program keeps the pause by itself.
    (void)replaceStored(m_file, jsonText(answer));
}

void Slurm::ask(const QList<ClusterJob>& awaited) const {
    const qint64 userId = m_host->currentUser().id;
    const bool isAbsentHere = !m_host->isRemote() && QStandardPaths::findExecutable(u"squeue"_s).isEmpty();
    const CommandResult listed = isAbsentHere ? CommandResult() : run(slurm::listJobs(userId));
    if (isMissing(listed)) {
        m_absenceEnd.setRemainingTime(std::chrono::minutes(10));
        m_answer = {};
        return;
    }
    if (m_host->outage())
        return;
    if (listed.outcome != CommandResult::Succeeded) {
        m_answer.error = errorTextOf(listed);
    } else if (listed.output.size() >= CommandResult::kLargestOutput) { // The jobs that were cut off have not ended.
        m_answer.error =
            Tr::tr("The answer is larger than the limit of %1 MiB.").arg(CommandResult::kLargestOutput / kMiB);
    } else {
        const QString steps = m_answer.steps;
        m_answer = {.jobs = slurm::withoutSecrets(QString::fromUtf8(listed.output)),
                    .accountingFailures = m_answer.accountingFailures};
        if (slurm::needsSluids(m_answer.jobs))
            m_answer.sluids = QString::fromUtf8(run(slurm::listSluids(userId)).output);
        const QList<ClusterJob> jobs = slurm::parseJobs(m_answer.jobs);
        if (std::ranges::any_of(jobs, [](const ClusterJob& job) {
                return job.form == ClusterJob::Allocation && job.status == ClusterJob::Running;
            })) {
            const CommandResult result = run(slurm::listSteps(userId));
            m_answer.steps = result.outcome == CommandResult::Succeeded ? QString::fromUtf8(result.output) : steps;
        }
        static const QRegularExpression plain(uR"(\A\d+([_+]\d+)?\z)"_s);
        for (const ClusterJob& job : awaited) {
            if (plain.match(job.id).hasMatch() && std::ranges::count(jobs, job.id, &ClusterJob::id) == 0)
                m_answer.endingsAsked += job.id;
        }
        if (!m_answer.endingsAsked.isEmpty()) {
            const CommandResult result = run(slurm::listEndings(m_answer.endingsAsked));
            m_answer.endings = QString::fromUtf8(result.output);
            const bool isFinal = result.outcome == CommandResult::Succeeded || isMissing(result) ||
                                 result.output.contains("accounting storage is disabled");
            m_answer.accountingFailures = isFinal ? 0 : m_answer.accountingFailures + 1;
            if (!isFinal && m_answer.accountingFailures < kMostAccountingFailures)
                m_answer.endingsAsked.clear();
        }
    }
    m_answer.askedMs = QDateTime::currentMSecsSinceEpoch();
    save();
}

JobList Slurm::jobs(Freshness freshness, const QList<ClusterJob>& awaited) const {
    const std::scoped_lock lock(m_mutex);
    if (!m_absenceEnd.hasExpired())
        return {.isAbsent = true};
    const auto isDue = [this] { return qAbs(QDateTime::currentMSecsSinceEpoch() - m_answer.askedMs) >= kPauseMs; };
    load();
    if (freshness == Now || isDue()) {
        const StoreLock turn(m_file, 3 * kSlurmTimeout); // Another program may be asking just now.
        load();
        if (freshness == Now || isDue())
            ask(awaited);
    }
    JobList list{.jobs = slurm::parseJobs(m_answer.jobs, m_answer.sluids), .isAbsent = !m_absenceEnd.hasExpired()};
    list.jobs += slurm::parseSteps(m_answer.steps, list.jobs);
    for (const ClusterJob& job : awaited) {
        if (m_answer.endingsAsked.contains(job.id))
            list.jobs += slurm::withEnding(job, m_answer.endings);
    }
    if (const auto outage = m_host->outage())
        list.problem = problemOf(m_host->name(), *outage);
    else if (!m_answer.error.isEmpty())
        list.problem = Problem{Problem::SchedulerSilent, u"Slurm"_s, m_answer.error};
    return list;
}

std::optional<Problem> Slurm::cancel(const ClusterJob& job) const {
    const JobList now = jobs(Now, {});
    if (now.problem)
        return now.problem;
    const QStringList command = slurm::cancelCommand(job);
    const auto same = std::ranges::find(now.jobs, job.id, &ClusterJob::id);
    if (same == now.jobs.end() || same->isOver() || same->submittedMs != job.submittedMs || same->form != job.form ||
        same->ownerId != m_host->currentUser().id || command.isEmpty())
        return Problem{Problem::JobChanged, {}, job.id};
    const CommandResult result = run(command);
    if (result.outcome != CommandResult::Succeeded || result.output.contains("error:"))
        return Problem{Problem::SchedulerSilent, u"Slurm"_s, errorTextOf(result)};
    return std::nullopt;
}

} // namespace tw

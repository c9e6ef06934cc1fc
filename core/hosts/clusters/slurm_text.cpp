#include "hosts/clusters/slurm_text.h"

#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"

#include <QRegularExpression>

namespace tw::slurm {
namespace {

// Slurm escapes nothing, and a name or a path may hold any printable character, or a newline.
constexpr QChar kFieldEnd(0x1F);
constexpr QChar kRecordEnd(0x1E);

QStringList jobFields() {
    return u"State JobArrayID JobID UserID UserName Reason SubmitTime StartTime EndTime NodeList BatchHost BatchFlag "
           "RestartCnt exit_code NumNodes NumTasks tres-alloc tres-per-job tres-per-node tres-per-task "
           "WorkDir StdOut StdErr Command Name"_s.split(u' ');
}

QStringList stepFields() { return u"UserID StepID StartTime Nodes StepName"_s.split(u' '); }

QStringList sluidFields() { return {u"JobID"_s, u"SLUID"_s}; }

/// Unsets the variables that hold the user's own defaults, since those could hide jobs or change what is cancelled.
QStringList withoutUserDefaults(const QStringList& command) {
    QStringList words{u"env"_s};
    for (const QString& name : u"ACCOUNT ARRAY LICENSES NAMES PARTITION PRIORITY QOS"_s.split(u' '))
        words << u"-u"_s << "SQUEUE_"_L1 + name;
    for (const QString& name : u"ACCOUNT BATCH CTLD FULL INTERACTIVE NAME PARTITION QOS STATE USER WCKEY"_s.split(u' '))
        words << u"-u"_s << "SCANCEL_"_L1 + name;
    return words << u"-u"_s << u"SQUEUE_FORMAT"_s << u"SLURM_TIME_FORMAT=%s"_s << u"SLURM_BITSTR_LEN=0"_s << command;
}

QStringList squeue(qint64 userId, const QString& what, const QStringList& fields) {
    const QString format = fields.join(":0"_L1 + kFieldEnd + u',') + ":0"_L1 + kRecordEnd; // Width 0 cuts nothing.
    return withoutUserDefaults(
        {u"squeue"_s, u"--noheader"_s, u"--all"_s, u"--user=%1"_s.arg(userId), what, "--Format="_L1 + format});
}

using Record = QMap<QString, QString>;

QList<Record> recordsOf(const QString& output, const QStringList& fields) {
    QList<Record> records;
    for (const QString& text : output.split(kRecordEnd).first(output.count(kRecordEnd))) {
        QStringList values = text.split(kFieldEnd);
        if (values.size() != fields.size())
            continue;
        values.first() = values.first().section(u'\n', -1); // Warnings come on lines of their own.
        Record& record = records.emplaceBack();
        for (qsizetype index = 0; index < fields.size(); ++index) {
            const bool isVoid = QStringList{u"(null)"_s, u"N/A"_s, u"n/a"_s}.contains(values[index]);
            record[fields[index]] = isVoid ? QString() : values[index];
        }
    }
    return records;
}

/// A request is written as `gres:gpu:8`, `gres/gpu:h100:8`, `gres/gpu=8`, or `gres:gpu` for one.
int gpusInRequest(const QString& request) {
    static const QRegularExpression gpus(uR"((?:\A|,)(?:gres[:/])?gpu(?::[^:,=]+?)??(?:[:=](\d{1,4}))?(?=,|\z))"_s);
    int count = 0;
    for (const auto& match : gpus.globalMatch(request))
        count += match.hasCaptured(1) ? match.captured(1).toInt() : 1;
    return count;
}

/// The job's total is listed only if the cluster accounts for GPUs. Otherwise its request tells.
int gpusOf(const Record& record) {
    static const QRegularExpression total(uR"((?:\A|,)gres/gpu=(\d{1,6})(?:,|\z))"_s);
    if (const auto match = total.match(record[u"tres-alloc"_s]); match.hasMatch())
        return match.captured(1).toInt();
    // A range of nodes, as in `2-4`, reads as 0.
    return std::max({gpusInRequest(record[u"tres-per-job"_s]),
                     gpusInRequest(record[u"tres-per-node"_s]) * record[u"NumNodes"_s].toUShort(),
                     gpusInRequest(record[u"tres-per-task"_s]) * record[u"NumTasks"_s].toUShort()});
}

std::optional<qint64> timeOf(const QString& seconds) {
    const uint number = seconds.toUInt();
    return number > 0 ? std::optional(qint64(number) * 1000) : std::nullopt;
}

ClusterJob::Status statusOf(const QString& word, bool hasNodes = true) {
    static const QHash<QString, ClusterJob::Status> known{
        {u"PENDING"_s, ClusterJob::Pending},           {u"CONFIGURING"_s, ClusterJob::Pending},
        {u"RESV_DEL_HOLD"_s, ClusterJob::Pending},     {u"SPECIAL_EXIT"_s, ClusterJob::Pending},
        {u"EXPEDITING"_s, ClusterJob::Pending},        {u"RUNNING"_s, ClusterJob::Running},
        {u"COMPLETING"_s, ClusterJob::Running},        {u"STAGE_OUT"_s, ClusterJob::Running},
        {u"COMPLETED"_s, ClusterJob::Completed},       {u"FAILED"_s, ClusterJob::Failed},
        {u"CANCELLED"_s, ClusterJob::Cancelled},       {u"REVOKED"_s, ClusterJob::Cancelled},
        {u"TIMEOUT"_s, ClusterJob::TimeLimit},         {u"DEADLINE"_s, ClusterJob::TimeLimit},
        {u"OUT_OF_MEMORY"_s, ClusterJob::OutOfMemory}, {u"PREEMPTED"_s, ClusterJob::Preempted},
        {u"NODE_FAIL"_s, ClusterJob::NodeFailure},     {u"BOOT_FAIL"_s, ClusterJob::NodeFailure}};
    // In any other state, also one that a later Slurm adds, a job waits unless it has nodes.
    const bool waits = word.startsWith("REQUEUE"_L1) || !hasNodes;
    return known.value(word.section(u' ', 0, 0), waits ? ClusterJob::Pending : ClusterJob::Running);
}

/// Empty while a part of the name is not yet known.
QString expandPattern(QString pattern, const Record& job) {
    const QString id = job[u"JobArrayID"_s];
    const QString number = job[u"JobID"_s];
    const bool isOfArray = id.contains(u'_');
    if (pattern.isEmpty() || id.contains(u'['))
        return {};
    if (isOfArray && baseName(pattern) == u"slurm-%1.out"_s.arg(number)) // squeue gives the default of plain jobs.
        pattern = joinPath(parentOf(pattern), u"slurm-%A_%a.out"_s);
    if (pattern.contains(u'\\'))
        return joinPath(job[u"WorkDir"_s], pattern.remove(u'\\'));
    const QString task = isOfArray ? id.section(u'_', 1) : u"4294967294"_s;
    const QMap<QChar, QString> values{{u'A', isOfArray ? id.section(u'_', 0, 0) : number},
                                      {u'a', task},
                                      {u'b', task.right(1)},
                                      {u'r', job[u"RestartCnt"_s]},
                                      {u'S', job[u"SLUID"_s]},
                                      {u'j', number},
                                      {u'J', number},
                                      {u'n', u"0"_s},
                                      {u't', u"0"_s},
                                      {u's', u"batch"_s},
                                      {u'N', job[u"BatchHost"_s].section(u'.', 0, 0)},
                                      {u'u', job[u"UserName"_s]},
                                      {u'x', job[u"Name"_s]},
                                      {u'%', u"%"_s}};
    static const QRegularExpression code(u"%([0-9]*)([AabjJnrtSsNux%])"_s);
    QString path;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : code.globalMatch(pattern)) {
        const QChar letter = match.captured(2).front();
        if (values[letter].isEmpty())
            return {};
        const int width = "AabjJnrt"_L1.contains(letter) ? qMin(match.captured(1).toInt(), 10) : 0;
        path += pattern.mid(copied, match.capturedStart() - copied) + values[letter].rightJustified(width, u'0');
        copied = match.capturedEnd();
    }
    return joinPath(job[u"WorkDir"_s], path + pattern.mid(copied));
}

/// From `status:signal`, or from the raw wait status that squeue prints before Slurm 23.02.
QString exitWords(const QString& code) {
    const bool isRaw = !code.contains(u':');
    const int status = isRaw ? (code.toInt() >> 8) & 0xFF : code.section(u':', 0, 0).toInt();
    const int signal = isRaw ? code.toInt() & 0x7F : code.section(u':', 1).toInt();
    return signal != 0 ? u"signal %1"_s.arg(signal) : status != 0 ? u"exit code %1"_s.arg(status) : QString();
}

/// The part whose state stands for a heterogeneous job: a live one; else one that the scheduler ended, unless the
/// script completed all the same; else the first, which runs the script.
ClusterJob decidingPart(const QList<ClusterJob>& parts) {
    auto part = std::ranges::find_if_not(parts, &ClusterJob::isOver);
    if (part == parts.end() && parts.first().status != ClusterJob::Completed)
        part = std::ranges::find_if(parts, [](const ClusterJob& each) { return each.status > ClusterJob::Cancelled; });
    return part == parts.end() ? parts.first() : *part;
}

ClusterJob joinParts(QList<ClusterJob> parts) {
    std::ranges::sort(parts, {}, [](const ClusterJob& part) { return part.id.section(u'+', 1).toInt(); });
    const ClusterJob deciding = decidingPart(parts);
    ClusterJob whole = parts.first();
    whole.id = whole.id.section(u'+', 0, 0);
    whole.status = deciding.status;
    whole.statusWord = deciding.statusWord;
    whole.reason = deciding.reason;
    whole.endMs = deciding.endMs;
    for (const ClusterJob& part : parts.mid(1)) {
        whole.numbers += part.numbers;
        whole.gpus += part.gpus;
        whole.nodes += whole.nodes.isEmpty() || part.nodes.isEmpty() ? part.nodes : QString(u',' + part.nodes);
    }
    return whole;
}

QList<ClusterJob> withPartsJoined(const QList<ClusterJob>& listed) {
    QList<ClusterJob> jobs;
    QMap<QString, QList<ClusterJob>> partsById;
    for (const ClusterJob& job : listed)
        (job.id.contains(u'+') ? partsById[job.id.section(u'+', 0, 0)] : jobs) += job;
    for (const QList<ClusterJob>& parts : std::as_const(partsById))
        jobs += joinParts(parts);
    return jobs;
}

} // namespace

QStringList listJobs(qint64 userId) { return squeue(userId, u"--states=all"_s, jobFields()); }

QStringList listSteps(qint64 userId) { return squeue(userId, u"--steps"_s, stepFields()); }

QStringList listSluids(qint64 userId) { return squeue(userId, u"--states=all"_s, sluidFields()); }

QStringList listEndings(const QStringList& ids) {
    return withoutUserDefaults({u"sacct"_s, u"--noheader"_s, u"--parsable2"_s, u"--allocations"_s,
                                "--jobs="_L1 + ids.join(u','), u"--format=JobID,State,ExitCode,Submit,End"_s});
}

QStringList cancelCommand(const ClusterJob& job) {
    static const QRegularExpression form(uR"(\A\d+(?:_\d+)?(?:\.\d+)?\z|\A(\d+_\[[\d,:-]+)(?:%\d+)?\]\z)"_s);
    const auto match = form.match(job.id);
    if (!match.hasMatch() || job.form == ClusterJob::Allocation ||
        job.id.contains(u'.') != (job.form == ClusterJob::Step))
        return {};
    if (match.hasCaptured(1))
        return withoutUserDefaults({u"scancel"_s, u"--state=PENDING"_s, match.captured(1) + u']'});
    return withoutUserDefaults({u"scancel"_s, job.id});
}

QString withoutSecrets(const QString& output) {
    const qsizetype command = jobFields().indexOf("Command"_L1);
    const auto masked = [command](const QString& record) {
        QStringList values = record.split(kFieldEnd);
        if (command < values.size())
            values[command] = maskSecrets(values[command]);
        return values.join(kFieldEnd);
    };
    return mapped(output.split(kRecordEnd), masked).join(kRecordEnd);
}

bool needsSluids(const QString& output) {
    static const QRegularExpression code(u"%[0-9]*S"_s);
    return std::ranges::any_of(recordsOf(output, jobFields()), [](const Record& record) {
        return record[u"StdOut"_s].contains(code) || record[u"StdErr"_s].contains(code);
    });
}

QList<ClusterJob> parseJobs(const QString& output, const QString& sluids) {
    QHash<QString, QString> sluidByNumber;
    for (const Record& record : recordsOf(sluids, sluidFields()))
        sluidByNumber[record[u"JobID"_s]] = record[u"SLUID"_s];
    QList<ClusterJob> jobs;
    for (Record& record : recordsOf(output, jobFields())) {
        record[u"SLUID"_s] = sluidByNumber.value(record[u"JobID"_s]);
        ClusterJob& job = jobs.emplaceBack();
        job.form = record[u"BatchFlag"_s] == u'0' ? ClusterJob::Allocation : ClusterJob::Batch;
        job.id = record[u"JobArrayID"_s];
        job.numbers = {record[u"JobID"_s]};
        job.name = record[u"Name"_s];
        job.ownerId = record[u"UserID"_s].toLongLong();
        job.statusWord = record[u"State"_s];
        job.status = statusOf(job.statusWord, !record[u"NodeList"_s].isEmpty());
        if (job.status == ClusterJob::Failed)
            job.reason = exitWords(record[u"exit_code"_s]);
        else if (job.status == ClusterJob::Pending && record[u"Reason"_s] != "None"_L1)
            job.reason = record[u"Reason"_s];
        job.submittedMs = timeOf(record[u"SubmitTime"_s]).value_or(0);
        job.startMs = timeOf(record[u"StartTime"_s]);
        job.endMs = timeOf(record[u"EndTime"_s]);
        job.restarts = record[u"RestartCnt"_s].toInt();
        job.nodes = record[u"NodeList"_s];
        job.gpus = gpusOf(record);
        job.command = record[u"Command"_s];
        job.workingFolder = record[u"WorkDir"_s];
        if (job.form == ClusterJob::Batch) {
            job.logFile = expandPattern(record[u"StdOut"_s], record);
            job.errorFile = expandPattern(record[u"StdErr"_s], record);
        }
    }
    return withPartsJoined(jobs);
}

QList<ClusterJob> parseSteps(const QString& output, const QList<ClusterJob>& jobs) {
    static const QRegularExpression numbered(uR"(\A(.+)\.\d+\z)"_s);
    static const QRegularExpression shell(uR"(\A((ba|z|t?c|fi|da|k)?sh|tmux|screen|jupyter.*)\z)"_s);
    QList<ClusterJob> steps;
    for (const Record& record : recordsOf(output, stepFields())) {
        const auto job = std::ranges::find(jobs, numbered.match(record[u"StepID"_s]).captured(1), &ClusterJob::id);
        if (job == jobs.end() || job->form != ClusterJob::Allocation || shell.match(record[u"StepName"_s]).hasMatch())
            continue;
        // `srun -J dev --pty bash` gives its name to the job and to the shell, whose end would be the allocation's.
        const QString program = baseName(job->command.section(u' ', 0, 0));
        if (record[u"StepName"_s] == job->name && (program.isEmpty() || shell.match(program).hasMatch()))
            continue;
        if (job->numbers.size() > 1) // Slurm passes the cancelling of such a step on to every part of the job.
            continue;
        ClusterJob& step = steps.emplaceBack(*job);
        step.form = ClusterJob::Step;
        step.id = record[u"StepID"_s];
        step.name = record[u"StepName"_s];
        step.startMs = timeOf(record[u"StartTime"_s]);
        step.nodes = record[u"Nodes"_s];
        step.gpus = 0; // A step may use only some of its allocation's.
    }
    return steps;
}

ClusterJob withEnding(ClusterJob job, const QString& output) {
    job.status = ClusterJob::Forgotten;
    job.reason.clear();
    job.endMs.reset();
    QMap<QString, ClusterJob> parts;
    for (const QString& line : output.split(u'\n')) {
        const QStringList fields = line.split(u'|');
        if (fields.size() != 5 || (fields[0] != job.id && fields[0].section(u'+', 0, 0) != job.id) ||
            timeOf(fields[3]) < job.submittedMs || statusOf(fields[1]) <= ClusterJob::Running)
            continue;
        ClusterJob& part = parts[fields[0]] = job;
        part.statusWord = fields[1];
        part.status = statusOf(fields[1]);
        part.endMs = timeOf(fields[4]);
        if (part.status == ClusterJob::Failed)
            part.reason = exitWords(fields[2]);
    }
    return parts.isEmpty() ? job : decidingPart(parts.values());
}

QStringList expandNodes(const QString& nodes) {
    constexpr qsizetype kMostNodes = 100'000;
    static const QRegularExpression item(uR"((?:[^,\[]|\[[^\]]*\])+)"_s);
    static const QRegularExpression range(uR"(\[([^\]]*)\])"_s);
    QStringList pending;
    for (const QRegularExpressionMatch& match : item.globalMatch(nodes))
        pending += match.captured();
    QStringList names;
    for (qsizetype next = 0; next < pending.size(); ++next) {
        const QString name = pending[next];
        const auto match = range.match(name);
        if (!match.hasMatch())
            names += name;
        for (const QString& part : match.captured(1).split(u',', Qt::SkipEmptyParts)) {
            const QString first = part.section(u'-', 0, 0);
            for (qint64 number = first.toInt(); number <= part.section(u'-', -1).toInt() && pending.size() < kMostNodes;
                 ++number)
                pending += name.left(match.capturedStart()) +
                           QString::number(number).rightJustified(first.size(), u'0') + name.mid(match.capturedEnd());
        }
    }
    return names;
}

} // namespace tw::slurm

#include "discovery/job_candidates.h"

#include "base/paths.h"
#include "discovery/reasons.h"
#include "discovery/run_finder.h"
#include "discovery/run_folder.h"
#include "hosts/clusters/slurm_text.h"
#include "model/event_name.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qint64 kJobTextBytes = 256 * kKiB;
constexpr qsizetype kMostMentions = 6;
constexpr qint64 kNodeClockSlackMs = 5000;
/// An event file that has been silent for longer may be that of an earlier job on the same node.
constexpr qint64 kStillWritingMs = 600'000;

/// The start and the end of a file.
QString endsOf(const Host& host, const QString& file) {
    const FileInfo info = valueOrLog(host.stat(file));
    const qint64 tail = qBound<qint64>(0, info.size - kJobTextBytes, kJobTextBytes);
    if (info.kind != FileInfo::File)
        return {};
    return QString::fromUtf8(
        valueOrLog(host.readSpans(file, {{0, qMin(info.size, kJobTextBytes)}, {info.size - tail, tail}})).join('\n'));
}

/// The folders that a log or a script names for output, the last one first.
QStringList mentionsIn(const QString& text, const QString& workingFolder) {
    static const QRegularExpression mention(
        uR"re((?:\b(?:output|logging|tensorboard)[_-]dir["']?(?: \.{3,} |[:=]? *)|--save[ =]| save \.{3,} |)re"
        uR"re(Saving model checkpoint to )(?:"([^"\r\n]+)"|'([^'\r\n]+)'|(?=([^\r\n\x1B]{1,1000}))))re"_s);
    static const QRegularExpression wordEnd(uR"([\s,\\].*)"_s);
    static const QRegularExpression checkpoint(uR"(/checkpoint-\d+/?$)"_s);
    QStringList paths;
    for (const QRegularExpressionMatch& match : mention.globalMatch(text)) {
        const QString rest = match.captured(match.lastCapturedIndex()).trimmed();
        for (QString path : {match.lastCapturedIndex() == 3 ? QString(rest).remove(wordEnd) : rest, rest}) {
            if (path.isEmpty() || path == "None"_L1 || path.contains(u'$') || path.contains(" --"_L1))
                continue;
            path = cleanPath(joinPath(workingFolder, path.remove(checkpoint)));
            paths.removeAll(path);
            paths.prepend(path);
        }
    }
    return paths.mid(0, kMostMentions);
}

/// The run's event files, rows and settings.
QList<FileInfo> filesOfRun(const Host& host, const QString& run) {
    RunFolder folder;
    folder.refresh(host, run, nullptr, {});
    QList<FileInfo> files{{.modifiedMs = folder.settingsModifiedMs()}};
    for (const auto& info : host.statAll(folder.listing().paths()))
        files += info.valueOr({});
    return files;
}

bool isFromAny(const EventWriterName& writer, const QStringList& nodes) {
    return std::ranges::any_of(nodes, [&](const QString& node) { return writer.isFrom(node); });
}

} // namespace

RunCandidates findJobCandidates(const Host& host, const ClusterJob& job, const QString& otherNodes) {
    const qint64 sinceMs = job.startMs.value_or(0) - kNodeClockSlackMs;
    QString logs = endsOf(host, job.logFile);
    if (job.errorFile != job.logFile)
        logs += u'\n' + endsOf(host, job.errorFile);
    QStringList roots = mentionsIn(logs, job.workingFolder);
    const QStringList nodes = slurm::expandNodes(job.nodes);
    const QStringList others = slurm::expandNodes(otherNodes);
    // A job that only reads a run, as an evaluation does, names its folder too. A node need not go by its Slurm name,
    // so an unknown writer proves nothing.
    const auto isWrittenByAnother = [&](const QList<FileInfo>& files) {
        bool isAnothers = false;
        for (const FileInfo& file : files) {
            const auto writer = parseEventName(baseName(file.path));
            if (!writer || file.modifiedMs < sinceMs)
                continue;
            if (writer->seconds * 1000 >= sinceMs && (isFromAny(*writer, nodes) || !isFromAny(*writer, others)))
                return false;
            isAnothers = true;
        }
        return isAnothers;
    };
    RunCandidates candidates;
    for (const QString& path : std::as_const(roots)) {
        const QString run = runAt(host, path, {}).valueOr({}).folder;
        if (run.isEmpty())
            continue;
        const QList<FileInfo> files = filesOfRun(host, run);
        if (std::ranges::max(files, {}, &FileInfo::modifiedMs).modifiedMs >= sinceMs && !isWrittenByAnother(files)) {
            candidates.byLog += run;
            return candidates;
        }
        qCDebug(discoveryLog).noquote() << "job" << job.id << "- its log names" << run << "but it does not write there";
    }
    roots += mentionsIn(isAbsolute(job.command) ? endsOf(host, job.command) : QString(), job.workingFolder);
    roots += job.workingFolder;
    for (const FileInfo& entry : valueOrLog(host.list(job.workingFolder))) {
        static const QRegularExpression usual(u"^(outputs?|saves|runs|results|checkpoints|logs|RUN)$"_s);
        if (usual.match(baseName(entry.path)).hasMatch())
            roots += entry.path;
    }
    roots.removeDuplicates();
    const auto isByJob = [&, nowMs = host.nowMs()](const FileInfo& file) {
        const auto writer = parseEventName(baseName(file.path));
        return writer && writer->seconds * 1000 >= sinceMs && nowMs - file.modifiedMs < kStillWritingMs &&
               isFromAny(*writer, nodes);
    };
    for (const QString& root : std::as_const(roots)) {
        for (const QString& run :
             findRuns(host, root, {.depth = 4, .folders = 40, .modifiedSinceMs = sinceMs}).folders) {
            if (!candidates.byArguments.contains(run) && std::ranges::any_of(filesOfRun(host, run), isByJob))
                candidates.byArguments += run;
        }
    }
    return candidates;
}

} // namespace tw

#include "runs/sources/companion_logs.h"

#include "base/literals.h"
#include "base/paths.h"
#include "runs/gap_filling.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

/// The nodes of one launch make their folders together.
constexpr qint64 kNodeSpreadMs = 120'000;
constexpr qsizetype kMostNodes = 512;
constexpr qint64 kSearchedBytes = 16 * kKiB;

QList<FileInfo> rankFolders(const Host& host, const QString& attempt) {
    QList<FileInfo> ranks = host.list(attempt).valueOr({});
    ranks.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    std::ranges::sort(ranks, {}, [](const FileInfo& rank) { return baseName(rank.path).toInt(); });
    return ranks;
}

bool holdsRankSign(const Host& host, const QString& log, qint64 offset, Pattern Profile::*sign) {
    const QByteArray text = host.readRange(log, qMax<qint64>(0, offset), kSearchedBytes).valueOr({});
    return std::ranges::any_of(allTrainers(),
                               [&](const Trainer* trainer) { return (trainer->profile().*sign).occursIn(view(text)); });
}

/// The logs of a job's first and last rank, for a trainer that reports on both.
QStringList reportingRankLogs(const Host& host, const QString& attempt) {
    const qint64 launchedMs = host.stat(attempt).valueOr({}).modifiedMs;
    QStringList attempts{attempt};
    for (const FileInfo& node : host.list(parentOf(parentOf(attempt))).valueOr({})) {
        if (qAbs(node.modifiedMs - launchedMs) < kNodeSpreadMs && node.path != parentOf(attempt))
            attempts += joinPath(node.path, baseName(attempt));
    }
    QStringList firsts;
    QStringList lasts;
    for (const QString& node : attempts.first(qMin(attempts.size(), kMostNodes))) {
        const QList<FileInfo> ranks = rankFolders(host, node);
        if (ranks.isEmpty())
            continue;
        const QString first = joinPath(ranks.first().path, u"stdout.log"_s);
        const FileInfo last = host.stat(joinPath(ranks.last().path, u"stdout.log"_s)).valueOr({});
        if (holdsRankSign(host, first, 0, &Profile::firstRankLog))
            firsts += first;
        if (holdsRankSign(host, last.path, last.size - kSearchedBytes, &Profile::lastRankLog))
            lasts += last.path;
    }
    if (firsts.size() <= 1 && lasts.size() <= 1)
        return firsts + lasts;
    QStringList own = firsts + lasts; // Several jobs started at once, and only this node's files are surely this one's.
    own.removeIf([&](const QString& file) { return !isWithin(file, attempt); });
    return own;
}

/// Takes the ending from another log of the same launch, if that says more.
void addEnding(Attempt& own, const Attempt& companion) {

    own.interruption = own.interruption ? own.interruption : companion.interruption;
    const bool explainsBetter = companion.cause.signature && own.cause.yieldsTo(*companion.cause.signature) &&
                                (companion.ending == own.ending || own.ending == Attempt::Finished);
    if (companion.ending <= own.ending && !explainsBetter)
        return;
    if (companion.ending != Attempt::Finished || !own.cause.signature) { // An error after the end is still of interest.
        own.file = companion.file;
        own.cause = companion.cause;
        own.diedSaving = companion.diedSaving;
    }
    own.ending = qMax(own.ending, companion.ending);
    own.evidence = companion.evidence;
    own.evidenceLine = companion.evidenceLine;
}

void addFigures(Launch& own, const Launch& companion) {
    own.settings = own.settings.isEmpty() ? companion.settings : own.settings;
    own.timeline.fillFrom(companion.timeline);
    own.hasGuessedSteps = own.hasGuessedSteps || companion.hasGuessedSteps;
    own.startStep = own.startStep ? own.startStep : companion.startStep;
    if (companion.progress.step > own.progress.step)
        own.progress = companion.progress;
    fillGapsFrom(own.points.front().curves, companion.points.front().curves);
    own.points.insert(own.points.end(), companion.points.begin() + 1, companion.points.end());
}

} // namespace

void addCompanion(Launches& launches, qint64& progressMs, const Launches& companion) {
    // A companion that has been silent for longer than this before the log itself may be an earlier job's.
    constexpr qint64 kSlackMs = 600'000;
    // The launches are paired from the end. A log of errors alone does not show where they begin.
    if (companion.size() > launches.size())
        launches.insert(launches.begin(), companion.size() - launches.size(),
                        {.modifiedMs = launches.back().modifiedMs, .points = std::vector<Section>(1)});
    for (size_t back = 1; back <= companion.size(); ++back)
        addFigures(launches[launches.size() - back], companion[companion.size() - back]);

    std::optional<Attempt>& own = launches.back().log;
    const std::optional<Attempt>& other = companion.back().log;
    const qint64 otherMs = companion.back().modifiedMs;
    if (!own || !other || otherMs + kSlackMs < launches.back().modifiedMs)
        return;
    addEnding(*own, *other);
    if (other->endsWithProgress && (!own->endsWithProgress || otherMs > progressMs)) {
        own->phase = other->phase;
        own->endsWithProgress = true;
        progressMs = otherMs;
    }
}

QStringList companionLogs(const Host& host, const QString& log) {
    QStringList logs;
    if (log.endsWith(".out"_L1) || log.endsWith(".err"_L1))
        logs += log.chopped(3) + (log.endsWith(".out"_L1) ? "err"_L1 : "out"_L1);
    const QString attempt = parentOf(parentOf(log));
    if (baseName(attempt).startsWith("attempt_"_L1) &&
        (log.endsWith("/stdout.log"_L1) || log.endsWith("/stderr.log"_L1))) {
        logs = reportingRankLogs(host, attempt) << joinPath(parentOf(log), u"stdout.log"_s);
        for (const FileInfo& rank : rankFolders(host, attempt))
            logs += joinPath(rank.path, u"stderr.log"_s);
    }
    logs.removeDuplicates();
    logs.removeIf([&](const QString& file) { return file == log || !host.has(file, FileInfo::File); });
    return logs;
}

} // namespace tw

#include "discovery/folder_ties.h"

#include "discovery/database_ties.h"

namespace tw {
namespace {

bool fits(const FolderClaim& claim, const QString& folder) {
    return std::ranges::count(claim.runs, folder, &NearbyRun::folder) > 0;
}

/// A proof that two jobs have is none: they may print to one log.
void dropSharedProofs(QList<FolderClaim>& claims) {
    QHash<QString, int> provers;
    for (FolderClaim& claim : claims) {
        for (NearbyRun& run : claim.runs) {
            if (run.folder == claim.tie->run.folder && claim.tie->run.isProven())
                run.evidence = qMax(run.evidence, claim.tie->run.evidence);
            provers[run.folder] += run.isProven() ? 1 : 0;
        }
    }
    for (FolderClaim& claim : claims) {
        for (NearbyRun& run : claim.runs) {
            if (run.evidence == NearbyRun::SameTimings && provers[run.folder] > 1)
                run.evidence = NearbyRun::SameLosses;
        }
    }
}

/// A job may train several runs in turn, so it gets the newest.
void tieByProof(FolderClaim& claim, QSet<QString>& taken) {
    FolderTie& tie = *claim.tie;
    tie.run = {};
    for (bool hasLogger = false; const NearbyRun& run : std::as_const(claim.runs)) {
        if (!run.isProven() || taken.contains(run.folder))
            continue;
        taken += run.folder;
        if (run.isLogger && !std::exchange(hasLogger, true))
            tie.logger = run;
        else if (!run.isLogger && tie.run.folder.isEmpty())
            tie.run = run;
    }
}

/// Nothing unless one of the folders stands out, and fits no other job.
std::optional<NearbyRun> onlyFit(const FolderClaim& claim, const QList<FolderClaim>& claims) {
    const auto isFree = [&](const NearbyRun& run) {
        return !claim.tie->disputed.contains(run.folder) && std::ranges::none_of(claims, [&](const FolderClaim& other) {
            return &other != &claim && fits(other, run.folder);
        });
    };
    const auto best = std::ranges::max_element(claim.runs, {}, &NearbyRun::evidence);
    const bool standsOut = claim.runs.size() == 1 || (!claim.runs.isEmpty() && best->evidence == NearbyRun::SameLosses);
    return standsOut && isFree(*best) ? std::optional(*best) : std::nullopt;
}

void explainFolderTie(const FolderClaim& claim, const Reasons& reasons) {
    const FolderTie& tie = *claim.tie;
    if (!tie.undecided.isEmpty())
        reasons.onFolder(claim.pid, "The evidence fits several folders, or another task as well: %1.",
                         tie.undecided.join(", "_L1));
    else if (tie.run.folder.isEmpty())
        reasons.onFolder(claim.pid, "No folder for its run was found. It may not have made one yet.");
    if (tie.run.folder.isEmpty())
        return;
    if (tie.run.evidence == NearbyRun::OpenFile)
        reasons.onFolder(claim.pid, "It has a file of that run open for writing.");
    else if (tie.run.evidence == NearbyRun::PidInName)
        reasons.onFolder(claim.pid, "An event file in that folder has the pid of one of its processes in its name.");
    else if (tie.run.evidence == NearbyRun::SameProgram)
        reasons.onFolder(claim.pid,
                         "This is a guess: that run began after the job, records its program, and fits no other job.");
    else if (tie.run.evidence == NearbyRun::SameTimings)
        reasons.onFolder(claim.pid, "Its log and that folder record the same times for an evaluation.");
    else
        reasons.onFolder(claim.pid,
                         "This is a guess: that folder lies near the job, is being written, and fits no other job.");
}

} // namespace

void tieFolders(QList<FolderClaim> claims, QSet<QString> taken, const Reasons& reasons) {
    const QHash<qint64, QStringList> undecidedInDatabases = chooseDatabaseRuns(claims);
    dropSharedProofs(claims);
    for (FolderClaim& claim : claims)
        tieByProof(claim, taken);
    const auto removeSettled = [&] {
        for (FolderClaim& claim : claims) {
            claim.runs.removeIf(
                [&](const NearbyRun& run) { return !claim.tie->run.folder.isEmpty() || taken.contains(run.folder); });
        }
    };
    removeSettled();
    // A job keeps its folder when a newer job begins beside it, unless it has gone on to another run itself.
    const QList<FolderClaim> open = claims;
    for (const FolderClaim& claim : open) {
        const auto earlier = std::ranges::find(claim.runs, claim.earlierFolder, &NearbyRun::folder);
        if (earlier != claim.runs.end() && !taken.contains(earlier->folder)) {
            claim.tie->run = onlyFit(claim, open).value_or(*earlier);
            taken << earlier->folder << claim.tie->run.folder;
        }
    }
    removeSettled();
    for (const FolderClaim& claim : std::as_const(claims)) {
        FolderTie& tie = *claim.tie;
        if (const auto run = onlyFit(claim, claims))
            tie.run = *run;
        tie.undecided.clear();
        for (const NearbyRun& run : tie.run.folder.isEmpty() ? claim.runs : QList<NearbyRun>()) {
            tie.undecided += run.folder;
            if (std::ranges::count_if(claims, [&](const FolderClaim& each) { return fits(each, run.folder); }) > 1)
                tie.disputed += run.folder;
        }
        tie.undecided.sort();
    }
    for (const FolderClaim& claim : std::as_const(claims)) {
        if (claim.tie->run.folder.isEmpty())
            claim.tie->run = claim.tie->logger;
        if (claim.tie->run.folder.isEmpty())
            claim.tie->undecided += undecidedInDatabases.value(claim.pid);
        explainFolderTie(claim, reasons);
    }
}

} // namespace tw

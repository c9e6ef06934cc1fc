#pragma once

#include "runs/sources/run_sources.h"

namespace tw {

/// How long a better source can lag behind a lesser one: an event writer flushes every two minutes.
constexpr qint64 kLongestLagMs = 300'000;
/// Files and jobs that ended within this time of each other ended together.
constexpr qint64 kSameEndMs = 30'000;

/// The launches of one run, as each of its sources has them. The better sources come first.
struct RunParts {
    Launches events;
    Launches rows;
    Launches documents;
    Launches printed;
    bool isLogOwn = false; ///< No later job can have written the end of `printed`.

    /// The first of the sources that has points, or else that has a launch.
    [[nodiscard]] const Launches& best() const;
    [[nodiscard]] bool hasMetricFiles() const { return !events.empty() || !rows.empty(); }
    [[nodiscard]] bool hasOnlyDocuments() const { return !hasMetricFiles() && printed.empty(); }
    /// When its files were last written. The log does not count, since it may go on with other runs.
    [[nodiscard]] qint64 modifiedMs() const;
    [[nodiscard]] bool isWrittenBy(const EventWriterName& process) const;
};

/// The evidence that a log belongs to a folder.
struct LogClaim {
    QString folder;
    RunPlan plan;
    bool liesInFolder = false;  ///< Also true if the log is all that there is.
    bool isNamedOrLive = false; ///< The user named the log, or the folder's live task writes it.
    qint64 taskStartMs = 0;     ///< Of the last task that was seen writing the folder.
};

/// The runs that a folder holds, the newest last. Never empty. Sources with no clock are matched to a run by their
/// values.
[[nodiscard]] std::vector<RunParts> runsInFolder(const FileContents& files, const LogContents& log,
                                                 const LogClaim& claim);

/// Some trainers print each launch's folder. This gives the launches in such a log that name the folder, without what
/// other jobs have mixed into them. Nothing for a log of another kind. `rows` are the launches in the folder's JSON
/// lines.
[[nodiscard]] std::optional<Launches> launchesNaming(const LogContents& log, const LogClaim& claim,
                                                     const Launches& rows);

/// Sets the start step of the Trainer's launches that resumed without saying so. Their first loss can lie at the step
/// at which a fresh start has its own, as when a checkpoint is saved each epoch and the loss is logged every 500 steps.
void findUnnamedResumes(Launches& events, const Launches& documents, const LogContents& log);

} // namespace tw

#pragma once

#include "model/job.h"

#include <QStringList>

// Slurm's commands and their output. Times are asked for as Unix times, so no time zone matters.
namespace tw::slurm {

[[nodiscard]] QStringList listJobs(qint64 userId);
[[nodiscard]] QStringList listSteps(qint64 userId);
/// Each job's unique id, which Slurm has from 25.11 on.
[[nodiscard]] QStringList listSluids(qint64 userId);
[[nodiscard]] QStringList listEndings(const QStringList& ids);
/// Empty unless the id names exactly one job, one step, or the waiting tasks of one array.
[[nodiscard]] QStringList cancelCommand(const ClusterJob& job);

/// The answer to listJobs(), with each job's command masked.
[[nodiscard]] QString withoutSecrets(const QString& output);
/// Whether the answer to listJobs() has an output name with `%S`, for which listSluids() is needed.
[[nodiscard]] bool needsSluids(const QString& output);
/// Takes the answers to listJobs() and listSluids(). The parts of a heterogeneous job, `93+0` and `93+1`, become one
/// job `93`.
[[nodiscard]] QList<ClusterJob> parseJobs(const QString& output, const QString& sluids = {});
/// The steps of the interactive allocations among `jobs`, except the steps that run a shell.
[[nodiscard]] QList<ClusterJob> parseSteps(const QString& output, const QList<ClusterJob>& jobs);
/// The job with its end from the answer to listEndings(), or as Forgotten if it is not listed there.
[[nodiscard]] ClusterJob withEnding(ClusterJob job, const QString& output);

/// Expands `n[01-02],m7` to `n01`, `n02`, `m7`, up to 100,000 names.
[[nodiscard]] QStringList expandNodes(const QString& nodes);

} // namespace tw::slurm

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
/// Whether that answer has an output name with `%S`, for which listSluids() is needed.
[[nodiscard]] bool needsSluids(const QString& output);
/// That answer, with `%S` filled in from the answer to listSluids().
[[nodiscard]] QString withSluids(const QString& output, const QString& sluids);
/// The parts of a heterogeneous job, `93+0` and `93+1`, become one job `93`.
[[nodiscard]] QList<ClusterJob> parseJobs(const QString& output);
/// The steps of those jobs that are interactive allocations, but for their shells.
[[nodiscard]] QList<ClusterJob> parseSteps(const QString& output, const QList<ClusterJob>& jobs);
/// The job as the accounting knows it, or Forgotten.
[[nodiscard]] ClusterJob withEnding(ClusterJob job, const QString& output);

/// `n[01-02],m7` as `n01`, `n02`, `m7`: the first 100,000.
[[nodiscard]] QStringList expandNodes(const QString& nodes);

} // namespace tw::slurm

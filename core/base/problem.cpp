#include "base/problem.h"
#include "base/format.h"
#include "base/language.h"
#include "base/paths.h"

namespace tw {

QString describe(const Problem& problem) {
    // Every placeholder is filled in one call: a path may itself contain "%2".
    const QString path = shownPath(problem.path);
    const QString position = QString::number(problem.position);
    const QString amount = QString::number(problem.amount);
    const QString mebibytes = QString::number(problem.amount / kMiB);
    switch (problem.kind) {
    case Problem::Missing:
        return Tr::tr("%1 does not exist.").arg(path);
    case Problem::Denied:
        return Tr::tr("%1: permission denied.").arg(path);
    case Problem::Busy:
        return Tr::tr("%1 is in use by another program, and will be read when it is free.").arg(path);
    case Problem::NotRegular:
        return Tr::tr("%1 is not a regular file, so it is not read.").arg(path);
    case Problem::InputOutput:
        return Tr::tr("%1: %2.").arg(path, problem.detail);
    case Problem::TooLarge:
        return Tr::tr("%1 is larger than the limit of %2 MiB, so it is not read.").arg(path, mebibytes);
    case Problem::DamagedRecords:
        return Tr::tr("%1 is damaged at byte %2: %3 bytes were skipped.").arg(path, position, amount);
    case Problem::DamagedTail:
        return Tr::tr("%1 is damaged from byte %2 to its end, or that part has not arrived yet.").arg(path, position);
    case Problem::MoreDamage:
        return Tr::tr("%1 has further damage (places: %2).").arg(path, amount);
    case Problem::NotEvents:
        return Tr::tr("%1 holds no valid TensorBoard record.").arg(path);
    case Problem::OversizedRecord:
        return Tr::tr("%1: the record at byte %2 is larger than %3 MiB and was skipped.")
            .arg(path, position, mebibytes);
    case Problem::BadEvents:
        return Tr::tr("%1: the record at byte %2 is not a TensorBoard event (records skipped: %3).")
            .arg(path, position, amount);
    case Problem::BadCompression:
        return Tr::tr("%1: the compressed data is damaged; what came before the damage is shown.").arg(path);
    case Problem::CompressionCut:
        return Tr::tr("%1: the compressed data ends early. The file was cut, or is still being written.").arg(path);
    case Problem::ExpandsTooFar:
        return Tr::tr("%1 expands to more than %2 MiB; the rest is not read. Unpack it to see all of it.")
            .arg(path, mebibytes);
    case Problem::BadSyntax:
        return Tr::tr("%1 cannot be parsed: %2").arg(path, problem.detail);
    case Problem::BadProfile:
        return Tr::tr("The trainer profile %1 was not loaded: %2").arg(path, problem.detail);
    case Problem::BadRows:
        return Tr::tr("%1: line %2 is not a JSON object (lines skipped: %3).").arg(path, position, amount);
    case Problem::BadLines:
        return Tr::tr("%1: line %2 cannot be read as metrics (lines skipped: %3).").arg(path, position, amount);
    case Problem::BadRecords:
        return Tr::tr("%1: the record at byte %2 cannot be decoded (records skipped: %3).").arg(path, position, amount);
    case Problem::BadDatabase:
        return Tr::tr("The database %1 cannot be read in full: %2.").arg(path, problem.detail);
    case Problem::BadTableRows:
        return Tr::tr("%1: row %2 of the table %3 cannot be read (rows skipped: %4).")
            .arg(path, position, problem.detail, amount);
    case Problem::NoSuchRun:
        return Tr::tr("%1 has no run with the name or id \"%2\".").arg(path, problem.detail);
    case Problem::NoSteps:
        return Tr::tr("%1 has no column that counts steps. Name one step, iteration or epoch.").arg(path);
    case Problem::BadCells:
        return Tr::tr("%1: line %2 has text in a column of numbers (cells skipped: %3).").arg(path, position, amount);
    case Problem::DoubtfulNumber:
        return Tr::
            tr("%1, line %2: the mark in %3 could set off decimals or thousands, so values may be wrong. Save the file without thousands separators.")
                .arg(path, position, problem.detail);
    case Problem::ConfigChanged:
        return Tr::tr("%1 has changed since the job began, so the job's settings are unknown.").arg(path);
    case Problem::TooManyTags:
        return Tr::tr("%1 has more than %2 tags. The others are left out.").arg(path, amount);
    case Problem::BadMedia:
        return Tr::tr("%1: what was logged at step %2 is malformed.").arg(path, position);
    case Problem::NotImage:
        return Tr::tr("%1: an image of step %2 is not a readable PNG, JPEG, GIF or BMP.").arg(path, position);
    case Problem::NotTable:
        return Tr::tr("%1 is a chart. Of SwanLab's charts, only tables are shown.").arg(path);
    case Problem::TooManyPixels:
        return Tr::tr("%1: an image is left out, since step %2 would have more than %3 pixels.")
            .arg(path, position, formatCount(problem.amount));
    case Problem::TooManyImages:
        return Tr::tr("%1: the images of step %2 are too many or too large. Only %3 of them are read.")
            .arg(path, position, amount);
    case Problem::TooManyBuckets:
        return Tr::tr("%1: the histogram of step %2 has more than %3 buckets, so it is not read.")
            .arg(path, position, formatCount(problem.amount));
    case Problem::TooManyRows:
        return Tr::tr("%1: the table has more than %2 rows. The others are left out.")
            .arg(path, formatCount(problem.amount));
    case Problem::TooManyColumns:
        return Tr::tr("%1: the table has more than %2 columns. The others are left out.").arg(path, amount);
    case Problem::OutsideRun:
        return Tr::tr("%1 leads out of %2, so it is not read.").arg(problem.detail, path);
    case Problem::PackedMedia:
        return Tr::tr("%1 is compressed. Unpack it to see its histograms and images.").arg(path);
    case Problem::NoRuns:
        return Tr::tr("No training run was found in %1.").arg(path);
    case Problem::SearchCut:
        return Tr::tr("The search of %1 stopped after %2 folders. Open a folder closer to the runs.").arg(path, amount);
    case Problem::NoSuchTask:
        return Tr::tr("Process %1 is not part of a training task, and no file has that name.").arg(position);
    case Problem::ProcessHidden:
        return Tr::tr("This task belongs to %1, and the system does not let you see its working folder or output.")
            .arg(problem.detail);
    case Problem::SeveralFoldersFit:
        return Tr::tr("Nothing shows which of these folders is this job's, if any: %1. Attach the right one.")
            .arg(problem.detail);
    case Problem::FolderTaken:
        return Tr::tr("%1 is written by the task %2, so it was not attached.")
            .arg(problem.path, QString::number(problem.position));
    case Problem::SeveralLogsFit:
        return Tr::tr("Several logs fit this run: %1. Attach the right one.").arg(problem.detail);
    case Problem::OutputBuffered:
        return Tr::tr("No curve yet: Python holds back up to 8 KiB of what it prints to a file. "
                      "Start it with python -u next time.");
    case Problem::NotWritten:
        return Tr::tr("%1 could not be written: %2").arg(problem.path, problem.detail);
    case Problem::StoreNewer:
        return Tr::tr("%1 was written by a newer Trainwatch. It is left as it is, and changes are not saved.")
            .arg(path);
    case Problem::StoreDamaged:
        return Tr::tr("%1 was damaged. It was kept as %2, and a new list was started.").arg(path, problem.detail);
    case Problem::HistoryLost:
        return Tr::tr("%1 and its mirror were both damaged. It was kept as %2, and a new history was started.")
            .arg(path, problem.detail);
    case Problem::Unreachable:
        return Tr::tr("%1 has been unreachable since %2. %3")
            .arg(path, formatClock(QDateTime::fromMSecsSinceEpoch(problem.position)), problem.detail)
            .trimmed();
    case Problem::Asleep:
        return Tr::tr("%1 is asleep. %2").arg(path, problem.detail);
    case Problem::NotConnected:
        return Tr::tr("%1 cannot be reached. %2").arg(path, problem.detail);
    case Problem::BadHostName:
        return Tr::tr("\"%1\" names no host. Give an SSH alias, user@host, docker/NAME or ALIAS/podman/NAME.")
            .arg(path);
    case Problem::NoSuchJob:
        return Tr::tr("The scheduler knows no job %1 of yours, and none is remembered.").arg(problem.detail);
    case Problem::SchedulerSilent:
        return Tr::tr("%1 answered with an error: %2").arg(path, problem.detail);
    case Problem::JobChanged:
        return Tr::tr("Job %1 has ended or been submitted again since it was shown, so nothing was stopped.")
            .arg(problem.detail);
    case Problem::JobHoldsSeveral:
        return Tr::tr("Job %1 holds several training tasks. Name one by its folder or pid.").arg(problem.detail);
    case Problem::JobIsArray:
        return Tr::tr("%1 is an array, or is not listed apart from it. Name one of these: %2")
            .arg(path, problem.detail);
    case Problem::NoScheduler:
        return Tr::
            tr("Job %1 is not remembered, and squeue was not found. It must be on the PATH of a shell that is no login shell.")
                .arg(problem.detail);
    case Problem::NoThread:
#ifdef Q_OS_WIN
        return Tr::tr("Trainwatch cannot start a thread: this machine has run out of memory.");
#else
        return Tr::tr("Trainwatch cannot start a thread: a limit on processes or memory "
                      "has been reached on this machine (see ulimit -a).");
#endif
    case Problem::RayDriver:
        return Tr::tr("This Ray job was not submitted through the Jobs API, so the dashboard can neither give "
                      "its log nor stop it. Add the host on which its driver runs.");
    }
    return problem.path;
}

} // namespace tw

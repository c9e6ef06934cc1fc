#include "runs/launches/run_parts.h"

#include "base/paths.h"
#include "model/arguments.h"

namespace tw {
namespace {

bool namesRun(const ConsoleLaunch& attempt, const LogClaim& claim) {
    const QString flag = u"output_dir"_s;
    const QString named = cleanWrittenPath(
        !attempt.outputDir.isEmpty()
            ? attempt.outputDir
            : flagValue(parseFlags(splitEchoedCommand(attempt.command, {{flag, QString()}})), flag).toString());
    if (named.isEmpty())
        return false;
    if (named == claim.folder || named == cleanWrittenPath(claim.plan.outputDir))
        return true;
    // A relative name can match only the end of the path. So can any name, when the job's own path is not stored.
    QStringList parts = named.split(u'/', Qt::SkipEmptyParts);
    parts.removeAll(u".."_s);
    if (isAbsolute(named) && !isAbsolute(claim.plan.outputDir))
        parts = parts.last(qMin<qsizetype>(2, parts.size()));
    const QString tail = u'/' + parts.join(u'/');
    return claim.folder.endsWith(tail) || claim.plan.outputDir.endsWith(tail);
}

bool showsFolderOrStep(const ConsoleLaunch& attempt) {
    return !attempt.command.isEmpty() || !attempt.outputDir.isEmpty() || attempt.step;
}

/// A bar runs ahead of the last logged step, but by less than one logging interval.
bool keepsStep(const ConsoleLaunch& attempt, const Launch& rows, const LogClaim& claim) {
    const MetricRow& row = rows.progress;
    return attempt.step && row.step && attempt.maxSteps == row.maxSteps &&
           double(*attempt.step) - double(*row.step) <= double(claim.plan.loggingSteps.value_or(rows.stepsBetweenRows));
}

/// Jobs that append to one file at once all write into the latest launch's part of it.
void removeOthers(Launch& launch, const Launch& rows, const LogClaim& claim) {
    if (!rows.progress.step || !launch.log || !launch.log->step)
        return;
    ConsoleLaunch& attempt = *launch.log;
    const bool isInStep = keepsStep(attempt, rows, claim);
    const bool isOthersEnd =
        attempt.ending == ConsoleLaunch::Finished ? !isInStep || !rows.progress.isSummary : rows.progress.isCompletion;
    if (!isInStep) {
        attempt.closing.reset();
        attempt.step = attempt.maxSteps = attempt.startStep = launch.startStep = std::nullopt;
        attempt.secondsPerStep.reset();
    }
    if (isOthersEnd) {
        attempt.ending = ConsoleLaunch::Open;
        attempt.cause = {};
    }
}

} // namespace

std::optional<Launches> launchesNaming(const LogContents& log, const LogClaim& claim, const Launches& rows) {
    if (std::ranges::none_of(log.launches, showsFolderOrStep, &Launch::console))
        return std::nullopt;
    const Launch latestRows = rows.empty() ? Launch() : rows.back();
    Launches own;
    std::ranges::copy_if(log.launches, std::back_inserter(own),
                         [&](const Launch& launch) { return namesRun(launch.console(), claim); });
    bool mayBeMixed = log.launches.size() > 1;
    if (own.empty() && claim.isNamedOrLive) {
        own = {log.launches.back()};
    } else if (const ConsoleLaunch& first = log.launches.front().console(); own.empty() && first.outputDir.isEmpty()) {
        // The start of the launch was not read, or it died before it had a folder.
        const bool hasOnlyBegun = log.launches.size() == 1 && !log.hasSkippedStart && !first.step;
        if (hasOnlyBegun || (keepsStep(first, latestRows, claim) && first.step >= latestRows.progress.step))
            own = {log.launches.front()};
        mayBeMixed = true;
    }
    if (!own.empty() && mayBeMixed)
        removeOthers(own.back(), latestRows, claim);
    return own;
}

} // namespace tw

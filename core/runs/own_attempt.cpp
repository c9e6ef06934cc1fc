#include "runs/own_attempt.h"

#include "discovery/arguments.h"
#include "text/paths.h"

namespace tw {
namespace {

bool namesRun(const Attempt& attempt, const LogClaim& claim) {
    const QString flag = u"output_dir"_s;
    const QString named = QDir::cleanPath(
        !attempt.outputDir.isEmpty()
            ? attempt.outputDir
            : flagValue(parseFlags(splitEchoedCommand(attempt.command, {{flag, QString()}})), flag).toString());
    if (named.isEmpty())
        return false;
    if (named == claim.folder || named == QDir::cleanPath(claim.plan.outputDir))
        return true;
    // A relative name can match only the end of the path. So can any name, when the job's own path is not stored.
    QStringList parts = named.split(u'/', Qt::SkipEmptyParts);
    parts.removeAll(u".."_s);
    if (named.startsWith(u'/') && !claim.plan.outputDir.startsWith(u'/'))
        parts = parts.last(qMin<qsizetype>(2, parts.size()));
    const QString tail = u'/' + parts.join(u'/');
    return claim.folder.endsWith(tail) || claim.plan.outputDir.endsWith(tail);
}

/// A bar runs ahead of the last logged step, but by less than one logging interval.
bool keepsStep(const Attempt& attempt, const LogClaim& claim) {
    const MetricRow& row = claim.latestRow;
    return attempt.step && row.step && attempt.maxSteps == row.maxSteps &&
           double(*attempt.step) - double(*row.step) <=
               double(claim.plan.loggingSteps.value_or(claim.stepsBetweenRows));
}

/// Jobs that append to one file at once all write into the latest launch's part of it.
Attempt withoutOthers(Attempt attempt, const LogClaim& claim) {
    if (!claim.latestRow.step || !attempt.step)
        return attempt;
    const bool isInStep = keepsStep(attempt, claim);
    const bool isOthersEnd =
        attempt.ending == Attempt::Finished ? !isInStep || !claim.latestRow.isSummary : claim.latestRow.isCompletion;
    if (!isInStep) {
        attempt.step = attempt.maxSteps = std::nullopt;
        attempt.secondsPerStep.reset();
    }
    if (isOthersEnd) {
        attempt.ending = Attempt::Open;
        attempt.cause = {};
    }
    return attempt;
}

} // namespace

std::optional<Attempt> ownAttempt(const QList<Attempt>& attempts, const LogClaim& claim) {
    const auto launches = std::ranges::count_if(attempts, [](const Attempt& attempt) { return !attempt.isBlank(); });
    const auto named = std::find_if(attempts.crbegin(), attempts.crend(),
                                    [&](const Attempt& attempt) { return namesRun(attempt, claim); });
    if (named != attempts.crend() || claim.isVouchedFor) {
        const Attempt& own = named != attempts.crend() ? *named : attempts.last();
        return launches > 1 ? withoutOthers(own, claim) : own;
    }
    // The start of the launch was not read, or names no folder.
    const Attempt& first = attempts.first();
    if (first.outputDir.isEmpty() && attempts.size() == 1 && !claim.hasSkippedStart && !first.step)
        return first;
    const bool fits = first.outputDir.isEmpty() && keepsStep(first, claim) && first.step >= claim.latestRow.step;
    return fits ? std::optional(withoutOthers(first, claim)) : std::nullopt;
}

void addCompanion(Attempt& own, const Attempt& companion) {
    const bool explainsBetter =
        companion.ending == own.ending && companion.cause.signature && own.cause.yieldsTo(*companion.cause.signature);
    if (companion.ending <= own.ending && !explainsBetter)
        return;
    own.ending = companion.ending;
    own.evidence = companion.evidence;
    own.evidenceLine = companion.evidenceLine;
    own.file = companion.file;
    own.cause = companion.cause;
}

} // namespace tw

#include "analysis/state.h"

#include "base/language.h"
#include "base/literals.h"
#include "model/exit_meaning.h"

namespace tw {
namespace {

RunStatus failedBy(const Cause& cause) { return {State::Failed, RunStatus::Log, cause.text, cause.line}; }

/// For a run of which nothing says that it has ended. `basis` is for the case that no process is left.
RunStatus judgeByLife(const Evidence& evidence, RunStatus::Basis basis) {
    switch (evidence.record.status == ReportedStatus::None ? evidence.life : Life::Gone) {
    case Life::Advancing:
        return {State::Running, RunStatus::Advancing};
    case Life::HeldOpen:
        return {evidence.hasSteps ? State::Running : State::Starting, RunStatus::HeldOpen};
    case Life::OutOfSight:
        return {evidence.hasSteps ? State::Running : State::Starting, RunStatus::OutOfSight};
    case Life::NoWriterFound:
        return {State::Ended, basis == RunStatus::Nothing ? RunStatus::NoWriterFound : basis};
    case Life::Gone:
        break;
    }
    return {State::Ended, basis};
}

/// True for an error that tells nothing about the model, if it came after the last step.
bool isBesideTraining(const Cause& cause) {
    return cause.signature && (cause.isUploading || cause.signature->category == "hub"_L1 ||
                               (cause.isCaught && cause.signature->tier <= Signature::Exception));
}

/// True if the error that came after training may have kept the model from being written.
bool mayHaveLostModel(const Evidence& evidence) {
    const ConsoleLaunch& attempt = evidence.attempt;
    const Signature* cause = attempt.cause.signature;
    if (!cause || attempt.isClosed || !evidence.isLogOwn || evidence.wasStoppedHere ||
        attempt.ending == ConsoleLaunch::Stopped)
        return false;
    const bool isGrave = (cause->tier >= Signature::Exception || cause->category == "memory"_L1) &&
                         !isBesideTraining(attempt.cause) && attempt.command.isEmpty();
    return attempt.diedSaving || evidence.lastSave == LastSave::Unfinished ||
           (evidence.lastSave != LastSave::Whole &&
            (isGrave || (attempt.phase.kind == Phase::Saving && !attempt.cause.isUploading)));
}

RunStatus judgeByExit(const ProcessExit& exit, bool isFarFromTotal) {
    const ExitMeaning::Kind kind = meaningOf(exit).kind;
    const State state = kind == ExitMeaning::Success && !isFarFromTotal ? State::Finished
                        : kind == ExitMeaning::Interrupted              ? State::Stopped
                        : kind == ExitMeaning::Failure                  ? State::Failed
                                                                        : State::Ended;
    return {.state = state, .basis = RunStatus::Exit, .exit = exit};
}

/// For a run whose trainer has left its training loop.
RunStatus judgeAfterTraining(const Evidence& evidence) {
    const ConsoleLaunch& attempt = evidence.attempt;
    const bool isCutShort = evidence.isShortOfTotal || evidence.lastSave == LastSave::Unfinished;
    if (isCutShort && evidence.wasStoppedHere)
        return {State::Stopped, RunStatus::StoppedHere, evidence.stopReason};
    if (isCutShort && attempt.interruption) {
        const auto& [ending, cause] = *attempt.interruption;
        return ending == ConsoleLaunch::Killed ? failedBy(cause)
                                               : RunStatus{State::Stopped, RunStatus::Log, cause.text, cause.line};
    }
    if (mayHaveLostModel(evidence))
        return failedBy(attempt.cause);
    // The error's text is lost, as with a pane that has closed, so it may have come before the model was written.
    if (evidence.exit && !attempt.cause.signature && !attempt.isClosed && evidence.lastSave != LastSave::Whole) {
        if (RunStatus byExit = judgeByExit(*evidence.exit, false); byExit.state == State::Failed)
            return byExit;
    }
    if (evidence.lastSave == LastSave::Unfinished)
        return judgeByLife(evidence, RunStatus::Unsaved);
    if (evidence.isShortOfTotal && evidence.savesOnSignal)
        return {State::Stopped, RunStatus::LeftEarly};
    return {State::Finished, RunStatus::Completion};
}

bool hasSaidItSucceeded(const ConsoleLaunch& attempt) { return attempt.closing && attempt.closing->isExplicit; }

/// True if the log shows an error or a stop, but also that the training was over by then.
bool hasFailedOnlyAfterTraining(const Evidence& evidence) {
    const ConsoleLaunch& attempt = evidence.attempt;
    if (attempt.ending == ConsoleLaunch::Open || attempt.diedTraining || !evidence.isLogOwn || !evidence.hasSteps)
        return false;
    return hasSaidItSucceeded(attempt) ||
           (evidence.isAtLastStep && attempt.ending == ConsoleLaunch::Failed && isBesideTraining(attempt.cause));
}

/// For a run with no error and no word from a known trainer, whose exit status is not known.
RunStatus judgeQuietEnd(const Evidence& evidence) {
    const std::optional<ConsoleLaunch::Closing>& closing = evidence.attempt.closing;
    const bool isClosed = closing && (closing->isExplicit || !evidence.isFarFromTotal);
    const RunStatus byLife =
        judgeByLife(evidence, isClosed || evidence.isAtLastStep || evidence.isAtLastReport ? RunStatus::LastStep
                                                                                           : RunStatus::Nothing);
    if (isClosed && (byLife.state == State::Ended || (byLife.basis == RunStatus::OutOfSight && closing->isExplicit)))
        return {State::Finished, RunStatus::Closing, closing->text, closing->line};
    return byLife.basis == RunStatus::LastStep && evidence.lastSave != LastSave::Unfinished
               ? RunStatus{State::Finished, RunStatus::LastStep}
               : byLife;
}

std::optional<RunStatus> endByRecord(const ReportedStatus& record) {
    if (record.status == ReportedStatus::Completed)
        return RunStatus{State::Finished, RunStatus::Completion};
    if (record.status != ReportedStatus::Failed && record.status != ReportedStatus::Interrupted)
        return std::nullopt;
    return RunStatus{record.status == ReportedStatus::Failed ? State::Failed : State::Stopped, RunStatus::Record,
                     record.cause};
}

RunStatus judgeByFiles(const Evidence& evidence) {
    const ConsoleLaunch& attempt = evidence.attempt;
    if (evidence.hasTask)
        return {evidence.hasSteps ? State::Running : State::Starting, RunStatus::Task};
    const ReportedStatus& record = evidence.record;
    if (record.status == ReportedStatus::Queued)
        return {State::Queued, RunStatus::Task};
    const std::optional<RunStatus> recordedEnd = endByRecord(record);
    if (recordedEnd && !record.yieldsToLog)
        return *recordedEnd;
    if (record.status == ReportedStatus::Running && evidence.isBeating)
        return {State::Running, RunStatus::Heartbeat};
    // A completed run can be launched again and fail; the log then shows a launch that never reached its last step.
    const bool isRelaunched = !attempt.command.isEmpty() && attempt.ending != ConsoleLaunch::Open &&
                              attempt.ending != ConsoleLaunch::Finished && attempt.step != evidence.step;
    const bool hasSavedItsEnd = evidence.isAtLastStep && evidence.lastSave == LastSave::Whole;
    if ((evidence.isComplete && !isRelaunched) || (hasSavedItsEnd && !evidence.wasStoppedHere))
        return judgeAfterTraining(evidence);
    if (evidence.wasStoppedHere)
        return {State::Stopped, RunStatus::StoppedHere, evidence.stopReason};
    if (attempt.ending == ConsoleLaunch::Finished || hasFailedOnlyAfterTraining(evidence))
        return judgeAfterTraining(evidence);
    if (attempt.ending != ConsoleLaunch::Open && attempt.ending != ConsoleLaunch::Stopped && attempt.cause.signature)
        return failedBy(attempt.cause);
    if (attempt.ending != ConsoleLaunch::Open)
        return {attempt.ending == ConsoleLaunch::Stopped ? State::Stopped : State::Failed, RunStatus::Log,
                attempt.evidence, attempt.evidenceLine};
    if (recordedEnd)
        return *recordedEnd;
    if (evidence.exit)
        return judgeByExit(*evidence.exit, evidence.isFarFromTotal && !hasSaidItSucceeded(attempt));
    if (evidence.hasSummary)
        return {State::Ended, RunStatus::Interrupted};
    return judgeQuietEnd(evidence);
}

} // namespace

RunStatus judge(const Evidence& evidence) {
    RunStatus own = judgeByFiles(evidence);
    if (!evidence.job)
        return own;
    const ClusterJob& job = *evidence.job;
    const auto byJob = [&](State state) { return RunStatus{state, RunStatus::Scheduler, job.sentence(), 0, job}; };
    if (evidence.hasTask)
        return job.status == ClusterJob::Pending ? byJob(State::Queued) : own;
    const Signature* cause = evidence.attempt.cause.signature;
    const bool isExplained = own.state == State::Failed &&
                             (own.basis != RunStatus::Log || evidence.attempt.ending == ConsoleLaunch::Killed ||
                              (cause && cause->tier >= Signature::Outside));
    const bool wasEndedFromOutside = job.status != ClusterJob::Completed && job.status != ClusterJob::Failed;
    const bool isInferred = own.basis == RunStatus::LastStep || own.basis == RunStatus::Closing;
    const bool hasFinished =
        own.state == State::Finished && !isInferred && !(evidence.isShortOfTotal && wasEndedFromOutside);
    if (!job.isOver() || job.status == ClusterJob::Forgotten || hasFinished || isExplained)
        return own;
    if (job.status == ClusterJob::Cancelled)
        return own.basis == RunStatus::StoppedHere ? own : byJob(State::Stopped);
    // A script's exit code is often just that of its last line, so it counts only where the log says nothing.
    const bool isSilent = own.state == State::Ended || isLive(own.state) || own.basis == RunStatus::LastStep;
    if (job.status == ClusterJob::Completed)
        return !isSilent
                   ? own
                   : byJob(evidence.isFarFromTotal || own.basis == RunStatus::Unsaved ? State::Ended : State::Finished);
    return job.status != ClusterJob::Failed || isSilent ? byJob(State::Failed) : own;
}

QString explain(const RunStatus& status) {
    switch (status.basis) {
    case RunStatus::Advancing:
        return Tr::tr("Steps are advancing, but no task of this run is in sight. It may run on another machine.");
    case RunStatus::HeldOpen:
        return Tr::tr("A process is writing its files, but is not known as a task, so it cannot be stopped from here.");
    case RunStatus::OutOfSight:
        return Tr::tr(
            "No task of this run is in sight, and nothing says that it has ended. It may run on another machine, or as a process that is not recognised.");
    case RunStatus::LeftEarly:
        return Tr::tr("It left training before its last step, as it does when it is asked to end and saves first.");
    case RunStatus::Unsaved:
        return Tr::tr("It reached its last step, but its last checkpoint was not completed.");
    case RunStatus::StoppedHere:
        return status.evidence.isEmpty()
                   ? Tr::tr("Stopped from Trainwatch.")
                   : Tr::tr("Stopped by Trainwatch's guard, which found: %1").arg(status.evidence);
    case RunStatus::Log:
    case RunStatus::Closing:
        return Tr::tr("Log line %1: %2").arg(QString::number(status.line), status.evidence);
    case RunStatus::EarlierLog:
        return Tr::tr("Its log, which has since been replaced, said: %1").arg(status.evidence);
    case RunStatus::Record:
        return Tr::tr("Its own record says: %1").arg(status.evidence);
    case RunStatus::Heartbeat:
        return Tr::tr("Its heartbeat is fresh. Its record names no process, so it cannot be stopped from here.");
    case RunStatus::Interrupted:
        return Tr::tr("Training was cut short by an error or by Ctrl-C, and no log says which.");
    case RunStatus::LastStep:
        return Tr::tr("It reached its last step, and no error is known.");
    case RunStatus::Exit:
        return describe(status.exit);
    case RunStatus::Scheduler:
        return status.job ? status.job->sentence() : QString();
    case RunStatus::NoWriterFound:
    case RunStatus::Nothing:
        return Tr::tr("Ended, cause unknown: no process is left, and nothing says why.");
    case RunStatus::Task:
    case RunStatus::Completion:
        break;
    }
    return {};
}

} // namespace tw

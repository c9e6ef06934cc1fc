#include "formats/console/log_evidence.h"

#include "base/literals.h"
#include "base/numbers.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/console/line_marks.h"

namespace tw {
namespace {

/// Printed samples, tables and prompts can quote any error.
bool isData(std::string_view text) {
    text = withoutBlanks(withoutLauncherLabel(text));
    return text.starts_with('{') || text.starts_with("│") || text.starts_with("┃") || isPromptOrResponse(text);
}

} // namespace

void LogEvidence::onText(const FoundRow& row, bool mayHoldWords) {
    const std::string_view text = row.text;
    const bool followsFailure = m_attempt.ending == ConsoleLaunch::Failed;
    if (!text.starts_with('{'))
        m_attempt.endsWithProgress = m_attempt.endsWithBar = false;
    // Most lines of a traceback are frames, which hold no signs.
    if (m_tracebacks.isOpen() && contains(text, "  File \"") && !contains(text, "Traceback") &&
        readTraceback(text, row.line))
        return;
    const bool isKnown = mayHoldWords && m_signs->mayMatter(text);
    const LogSign* sign = isKnown && !isData(text) ? m_signs->inLine(text) : nullptr;
    if (sign && sign->meaning == "traceback"_L1) {
        m_errors.causes.noteContext(text);
        m_tracebacks.begin(text, row.line);
        readError(text, row.line, sign);
        return;
    }
    if ((isKnown || m_tracebacks.isOpen()) && readTraceback(text, row.line))
        return;
    m_plan.noteText(text);
    if (m_attempt.ending == ConsoleLaunch::Open && !hasSaidItSucceeded())
        m_opening.note(text);
    else if (isOver() && m_opening.isRepeatedBy(text, m_attempt.interruption || m_errors.causes.hasReportedDeath()))
        ++m_signsOfRelaunch;
    else if (followsFailure && m_attempt.cause.isCaught && m_opening.isRepeatedBy(text, false))
        ++m_errors.repeatedOpeningLines;
    if ((!isKnown && !followsFailure) || isData(text))
        return;

    if (followsFailure)
        m_errors.causes.noteContext(text);
    if (readError(text, row.line, sign))
        return;
    if (!text.empty() && !text.starts_with("wandb:")) // W&B prints a long summary after any end.
        m_errors.causes.noteOrdinaryLine();
    if (sign)
        onSign(sign->meaning, text, text.substr(text.find(sign->text) + sign->text.size()), row.line);
    if (isKnown && (!sign || sign->meaning == "saving"_L1))
        onLastWords(lastWordsIn(text), text, row.line);
}

void LogEvidence::onLastWords(const LastWords& words, std::string_view text, qint64 line) {
    if (words.meaning == LastWords::None || m_routinePhrases.contains(words.phrase))
        return;
    if (words.meaning == LastWords::Interrupted) {
        if (!hasSaidItSucceeded())
            onStop(text, line);
        return;
    }
    if (words.meaning == LastWords::UploadFailed) {
        noteFailedUpload(text, line);
        return;
    }
    if (words.meaning == LastWords::EndingRanks) {
        if (m_endingRanks.line == 0)
            m_endingRanks = {.text = asEvidence(text).trimmed(), .line = line};
        return;
    }
    const bool isExplicit = words.meaning == LastWords::Succeeded;
    if (isExplicit && m_errors.causes.isLeftBehind(m_attempt.cause))
        clearEnding();
    // A job script prints its own last lines whatever has happened before them.
    if (m_attempt.ending != ConsoleLaunch::Open || hasSaidItSucceeded() || (!isExplicit && !m_hasStepped))
        return;
    m_attempt.closing = {asEvidence(text).trimmed(), line, isExplicit};
    if (m_hasStepped && m_closingPhrases.size() < kMostRemembered)
        m_closingPhrases.insert(words.phrase);
    m_stepsSinceClosing = 0;
}

void LogEvidence::onClosingRecord(const FoundRow& row) {
    if (!std::exchange(m_hasLeftLoop, true) && m_attempt.command.isEmpty())
        onLastWords({LastWords::Succeeded, "train_runtime"}, row.text, row.line);
}

void LogEvidence::onStop(std::string_view text, qint64 line) {
    takeSignsOfRelaunch();
    // An interrupt that only ends a job that has already failed does not turn the failure into a stop.
    if (m_attempt.ending == ConsoleLaunch::Failed && m_attempt.cause.signature) {
        if (!m_errors.causes.isLeftBehind(m_attempt.cause))
            return;
        clearEnding();
    }
    if (!m_attempt.interruption)
        m_attempt.interruption = {ConsoleLaunch::Stopped, {.text = asEvidence(text).trimmed(), .line = line}};
    conclude(ConsoleLaunch::Stopped, text, line);
}

void LogEvidence::onSign(const QString& meaning, std::string_view text, std::string_view rest, qint64 line) {
    if (meaning == "launch"_L1) {
        beginLaunch();
        m_attempt.command = maskSecrets(fromUtf8(rest.substr(0, rest.rfind('`'))));
    } else if (meaning == "output_dir"_L1) {
        // Jobs started without the wrapper print no command, so a second folder is a second launch.
        if (!m_attempt.outputDir.isEmpty() && m_attempt.outputDir != fromUtf8(rest))
            beginLaunch();
        m_attempt.outputDir = fromUtf8(rest);
    } else if (meaning == "training"_L1) { // Of a trainer whose launches have no first line.
        startOver();
        enter({Phase::Training});
    } else if (meaning == "settings"_L1) {
        startOver();
    } else if (meaning == "scale_floor"_L1) {
        ++m_attempt.overflowsAtFloor;
    } else if (meaning == "finished"_L1 || meaning == "closed"_L1) {
        m_attempt.isClosed = meaning == "closed"_L1;
        conclude(ConsoleLaunch::Finished, text, line);
    } else if (meaning == "launcher"_L1) {
        m_signsOfRelaunch += isOver() ? 2 : 0;
    } else if (meaning == "chained"_L1) {
        m_tracebacks.chain(text);
    } else if (meaning == "fatal_next"_L1) {
        m_tracebacks.expectFatal(line);
    } else if (meaning == "harmless_next"_L1) {
        m_tracebacks.expectHarmless(line);
    } else if (meaning == "harmless_last"_L1 || meaning == "harmless_this"_L1) {
        m_attempt.skippedRows += meaning == "harmless_last"_L1 ? 1 : 0;
        dismissTraceback();
    } else if (meaning == "stopped"_L1) {
        if (!contains(text, "except "))
            onStop(text, line);
    } else if (meaning == "evaluating_set"_L1) {
        enter({Phase::Evaluating, asEvidence(rest.substr(0, 80)).trimmed()});
    } else {
        enter({meaning == "saved"_L1 ? Phase::Training : Phase::named(meaning)});
    }
}

void LogEvidence::onBar(const FoundRow& row, const Bar& bar, bool isNested) {
    const std::string_view name = bar.ownName();
    const bool isNewTrainersBar = name.empty() && !isNested && bar.done == 0;
    m_errors.isOutputReplayed = m_errors.isOutputReplayed && !isNewTrainersBar; // Bars go to standard error.
    // A bar that has not moved yet is drawn once more as the process dies.
    const bool isRedrawn = bar.elapsedSeconds > 0 || m_anyBarDone == 0;
    if (isNewTrainersBar && !isRedrawn && m_hasStepped && m_attempt.ending == ConsoleLaunch::Failed &&
        m_attempt.cause.signature)
        startOver();
    else if (isNewTrainersBar && m_attempt.interruption)
        takeSignsOfRelaunch();
    noteFullness(row, bar);
    if (name.empty() && !isNested && bar.total) {
        if (m_attempt.ending != ConsoleLaunch::Finished && !m_hasLeftLoop)
            m_trainingsTotal = bar.total;
        else if (isNewTrainersBar || m_barAfterEnd)
            m_barAfterEnd = bar;
    }
    m_attempt.endsWithProgress = m_attempt.endsWithBar = true;
    if (m_attempt.threadError.line > 0 && bar.done > m_anyBarDone)
        m_attempt.threadError = {};
    // The Trainer's bar has no name, and moves for a while before anything says that it is the training's.
    const bool hasMoved = name.empty() && !isNested && std::exchange(m_namelessDone, bar.done) < bar.done;
    const bool hasAnyMoved = std::exchange(m_anyBarDone, bar.done) < bar.done;
    if (m_attempt.ending == ConsoleLaunch::Failed && (hasMoved || (hasAnyMoved && m_attempt.cause.isCaught)) &&
        ++m_barMoves >= 3)
        clearEnding();
    if (isNested || !bar.total || name != "Train") {
        const std::optional<Phase::Kind> phase = name.empty() ? std::nullopt : m_signs->phaseOfBar(name);
        if (phase || (isNested && name.empty()))
            enter({phase.value_or(Phase::Evaluating)}, bar.elapsedSeconds);
        return;
    }
    // A bar is drawn once more as the process exits, perhaps a step on. Two new steps mean that it lived,
    // and so does a first bar.
    if (!m_attempt.step || (wholeOf(bar.done) > *m_attempt.step && ++m_stepsSinceEnding >= 2))
        clearEnding();
    if (m_attempt.step != wholeOf(bar.done))
        noteStep(row);
    m_barProgress.take(bar);
    m_attempt.step = wholeOf(bar.done);
    m_attempt.maxSteps = wholeOf(*bar.total);
    m_attempt.startStep = m_barProgress.startStep();
    m_attempt.secondsPerStep = m_barProgress.secondsPerStep();
}

void LogEvidence::noteFullness(const FoundRow& row, const Bar& bar) {
    // A job that is killed nearly always leaves a bar unfinished.
    if (m_attempt.closing && !m_attempt.closing->isExplicit && !bar.isComplete())
        m_attempt.closing.reset();
    else if (bar.isComplete() && m_hasStepped && !m_attempt.closing && m_attempt.ending == ConsoleLaunch::Open)
        m_attempt.closing = {asEvidence(row.text).trimmed(), row.line};
}

void LogEvidence::onStep(qint64 step, const FoundRow& row) {
    m_plan.noteStep(step, row.kind == LogRow::Progress ? std::string_view() : row.text, row.line);
    const qint64 before = std::exchange(m_lastStep, step);
    if (before != step)
        noteStep(row);
    if (before >= step || ++m_stepsSinceEnding < 2)
        return;
    if (!m_errors.caughtPlaces.empty() && m_survivedPlaces.size() < kMostRemembered)
        m_survivedPlaces.merge(m_errors.caughtPlaces);
    clearEnding();
}

void LogEvidence::noteStep(const FoundRow& row) {
    // The last step may come after the last words, from another rank or from a bar that closes.
    const bool isBar = row.kind == LogRow::Progress;
    if (auto& closing = m_attempt.closing; closing && (closing->isExplicit ? ++m_stepsSinceClosing >= 2 : !isBar))
        closing.reset();
    if (!m_attempt.closing && !m_closingPhrases.empty()) {
        if (m_routinePhrases.size() < kMostRemembered)
            m_routinePhrases.merge(m_closingPhrases);
        m_closingPhrases.clear();
    }
    if (m_attempt.failedUpload.line > 0)
        m_attempt.failedUpload = {};
    if (m_attempt.threadError.line > 0)
        m_attempt.threadError = {};
    m_hasStepped = true;
    enter({Phase::Training});
}

void LogEvidence::beginLaunch() {
    const Cause& cause = m_attempt.cause;
    const bool isPieceOfRoutineError =
        !m_survivedPlaces.empty() &&
        (!cause.signature || (cause.isCaught && !cause.ownFrame && cause.signature == &signatures().back()));
    // A log that only the script's logger writes has no steps, and each start of the script appends to it.
    const bool hasStartedAgain = m_errors.repeatedOpeningLines >= 3;
    if (m_attempt.ending == ConsoleLaunch::Failed && (m_hasStepped || hasStartedAgain) &&
        (isPieceOfRoutineError || m_errors.causes.isLeftBehind(cause)))
        clearEnding();
    if (const Cause stop = std::exchange(m_endingRanks, {});
        stop.line > m_plan.lastLine() && m_attempt.ending == ConsoleLaunch::Open && !hasSaidItSucceeded())
        conclude(ConsoleLaunch::Stopped, stop.text.toStdString(), stop.line);
    if (!m_attempt.closing && m_attempt.ending == ConsoleLaunch::Open && m_plan.isFulfilled())
        m_attempt.closing = {asEvidence(m_plan.lastReport()).trimmed(), m_plan.lastLine()};
    m_plan = {};
    m_ended += std::exchange(m_attempt, {.serial = m_attempt.serial + 1});
    m_errors = {};
    m_barProgress = {};
    m_barAfterEnd.reset();
    m_lastStep = m_signsOfRelaunch = 0;
    m_survivedPlaces.clear();
    m_routinePhrases.clear();
    m_closingPhrases.clear();
    m_hasTrained = m_hasStepped = m_hasLeftLoop = false;
}

void LogEvidence::startOver() {
    if (m_errors.isOutputReplayed)
        return;
    // Jobs that append to one file at once mix their lines. Where a trainer announces its launches, only that counts.
    if (m_hasStepped && m_attempt.command.isEmpty() && m_attempt.outputDir.isEmpty()) {
        beginLaunch();
        return;
    }
    m_attempt.ending = ConsoleLaunch::Failed;
    m_attempt.overflowsAtFloor = 0;
    m_attempt.interruption.reset();
    m_attempt.closing.reset();
    m_hasTrained = false;
    clearEnding();
}

void LogEvidence::enter(const Phase& phase, qint64 seconds) {
    // While a launch is still loading, one rank can die and the others go on printing.
    const bool hasDied = m_attempt.ending != ConsoleLaunch::Open && m_attempt.ending != ConsoleLaunch::Finished &&
                         (m_hasTrained || m_errors.hasLauncherEnded);
    if (hasDied && phase.kind < Phase::Training && m_attempt.command.isEmpty())
        startOver();
    m_hasTrained = m_hasTrained || phase.kind == Phase::Training;
    if (phase.kind != m_attempt.phase.kind || !phase.detail.isEmpty()) // A set's own bar does not take its name away.
        m_attempt.phase = phase;
    m_attempt.phaseSeconds = seconds;
    m_attempt.endsWithProgress = true;
}

void LogEvidence::conclude(ConsoleLaunch::Ending ending, std::string_view text, qint64 line) {
    if (ending <= m_attempt.ending || (ending == ConsoleLaunch::Finished && m_errors.isOutputReplayed))
        return;
    m_attempt.ending = ending;
    m_attempt.evidence = asEvidence(text).trimmed();
    m_attempt.evidenceLine = line;
    m_stepsSinceEnding = m_barMoves = 0;
    if (ending == ConsoleLaunch::Finished) {
        m_attempt.cause = {};
        m_attempt.diedSaving = false;
        m_errors = {};
    }
}

void LogEvidence::clearEnding() {
    if (m_attempt.ending == ConsoleLaunch::Open || m_attempt.ending == ConsoleLaunch::Finished ||
        m_errors.isOutputReplayed)
        return;
    m_signsOfRelaunch = 0;
    m_endingRanks = {};
    m_attempt.ending = ConsoleLaunch::Open;
    m_attempt.evidence.clear();
    m_attempt.evidenceLine = 0;
    m_attempt.diedSaving = m_attempt.diedTraining = false;
    m_attempt.cause = {};
    m_errors = {};
}

} // namespace tw

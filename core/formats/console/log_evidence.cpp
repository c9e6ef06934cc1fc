#include "formats/console/log_evidence.h"

#include "base/literals.h"
#include "base/numbers.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Trainers print some tracebacks as Python lists of their lines. Empty for any other text.
std::string_view endOfListedTraceback(std::string_view text) {
    constexpr std::string_view kBetween = "\\n', '";
    constexpr std::string_view kEnd = "\\n']";
    const size_t last = text.ends_with(kEnd) ? text.rfind(kBetween) : std::string_view::npos;
    return last == std::string_view::npos ? std::string_view()
                                          : text.substr(0, text.size() - kEnd.size())
                                                .substr(qMin(last + kBetween.size(), text.size() - kEnd.size()));
}

/// Printed samples, tables and prompts can quote any error.
bool isData(std::string_view text) {
    text = withoutBlanks(withoutLauncherLabel(text));
    return text.starts_with('{') || text.starts_with("│") || text.starts_with("┃") || isPromptOrResponse(text);
}

} // namespace

void LogEvidence::onText(const FoundRow& row) {
    const std::string_view text = row.text;
    const bool followsFailure = m_attempt.ending == ConsoleLaunch::Failed || m_errors.awaitsException || m_isHarmless;
    if (!text.starts_with('{'))
        m_attempt.endsWithProgress = m_attempt.endsWithBar = false;
    const bool isKnown = m_signs->mayMatter(text);
    if ((!isKnown && !followsFailure) || isData(text))
        return;

    m_errors.causes.noteContext(text);
    noteFrame(text, row.line);
    const std::string_view message = withoutLauncherLabel(text);
    const bool isException = followsFailure && closesTraceback(text);
    if (std::exchange(m_errors.followsFileLine, withoutBlanks(message).starts_with("File \"")) &&
        message.starts_with("    "))
        return; // Source code.
    m_errors.hasLauncherEnded = m_errors.hasLauncherEnded || contains(text, "ChildFailedError");
    if (isException && std::exchange(m_isHarmless, false))
        return;
    const Signature* signature = isKnown ? signatureOf(text) : nullptr;
    const LogSign* sign = isKnown ? m_signs->inLine(text) : nullptr;
    if (signature && (!sign || sign->text == " CANCELLED AT " || signature->tier == Signature::Outside))
        onError(*signature, text, row.line);
    else if (sign)
        onSign(sign->meaning, text, text.substr(text.find(sign->text) + sign->text.size()), row.line);
    else if (isException)
        onError(signatures().back(), text, row.line);
    if (const std::string_view listed = m_errors.awaitsException ? endOfListedTraceback(text) : std::string_view();
        !listed.empty()) {
        const std::string closing =
            std::string(text.substr(0, text.size() - withoutLauncherLabel(text).size())).append(listed);
        onError(signatureOf(closing) ? *signatureOf(closing) : signatures().back(), closing, row.line);
    }
}

void LogEvidence::noteFrame(std::string_view text, qint64 line) {
    static const RE2 frame(R"(File "[^"]*", line \d+, in (\w+)$)");
    static const RE2 saving(R"(_?save(_(model|pretrained|checkpoint\w*|file|state_dict))?)");
    std::string function;
    if (!m_errors.awaitsException || m_attempt.cause.signature || !RE2::PartialMatch(text, frame, &function))
        return;
    if (function == kTrainingLoop) {
        if (m_barAfterEnd)
            failNextLaunch(text, line);
        m_attempt.diedTraining = true;
    } else if (contains(function, "push_to_hub") || contains(function, "upload")) { // The model is on disk by then.
        m_attempt.diedSaving = false;
    } else if (RE2::FullMatch(function, saving)) {
        m_attempt.diedSaving = true;
    }
}

void LogEvidence::failNextLaunch(std::string_view text, qint64 line) {
    beginLaunch();
    m_attempt.diedTraining = true;
    onTraceback(text, line);
}

bool LogEvidence::closesTraceback(std::string_view text) {
    static const RE2 anyClass(R"(^ ?(?:\w+\.)*_?[A-Z][a-z]\w*(?:\(\w+\))?(?::|$))");
    const std::string_view message = withoutLauncherLabel(text);
    const bool followsFrame = std::exchange(m_errors.followsFrame, message.starts_with("  "));
    return isExceptionLine(text) ||
           ((m_errors.awaitsException || m_isHarmless) && followsFrame && RE2::PartialMatch(message, anyClass));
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
    } else if (meaning == "traceback"_L1) {
        if (!m_isHarmless && m_barAfterEnd && !m_barAfterEnd->isComplete() && m_barAfterEnd->total == m_trainingsTotal)
            failNextLaunch(text, line);
        else
            onTraceback(text, line);
    } else if (meaning == "chained"_L1) {
        m_errors.isNextChained = true;
        m_errors.causes.noteChain(text, line, m_attempt.cause);
    } else if (meaning == "harmless_next"_L1) {
        m_isHarmless = true;
    } else if (meaning == "harmless_last"_L1 || meaning == "harmless_this"_L1) {
        m_attempt.skippedRows += meaning == "harmless_last"_L1 ? 1 : 0;
        m_errors.awaitsException = m_errors.awaitsException && m_attempt.ending != ConsoleLaunch::Finished;
        m_errors.openTracebacks = qMax(0, m_errors.openTracebacks - 1);
        if (m_errors.openTracebacks == 0 && m_attempt.ending == ConsoleLaunch::Failed)
            clearEnding();
    } else if (meaning == "stopped"_L1) {
        // An interrupt that only ends a job that has already failed does not turn the failure into a stop.
        const bool followsError = m_attempt.ending == ConsoleLaunch::Failed && m_attempt.cause.signature;
        if (followsError || contains(text, "except "))
            return;
        if (!m_attempt.interruption)
            m_attempt.interruption = {ConsoleLaunch::Stopped, {.text = asEvidence(text).trimmed(), .line = line}};
        conclude(ConsoleLaunch::Stopped, text, line);
    } else if (meaning == "evaluating_set"_L1) {
        enter({Phase::Evaluating, asEvidence(rest.substr(0, 80)).trimmed()});
    } else {
        enter({meaning == "saved"_L1 ? Phase::Training : Phase::named(meaning)});
    }
}

void LogEvidence::onTraceback(std::string_view text, qint64 line) {
    if (m_isHarmless)
        return;
    m_errors.openTracebacks += std::exchange(m_errors.isNextChained, false) ? 0 : 1;
    m_errors.awaitsException = true;
    conclude(ConsoleLaunch::Failed, text, line);
}

void LogEvidence::onError(const Signature& signature, std::string_view text, qint64 line) {
    const bool isFromOutside = signature.tier == Signature::Outside || signature.tier == Signature::Kernel;
    if (m_attempt.ending == ConsoleLaunch::Stopped && !isFromOutside)
        return;
    if (!m_attempt.cause.signature)
        m_attempt.cause.isEvaluating = m_attempt.phase.kind == Phase::Evaluating;
    m_errors.awaitsException = false;
    m_errors.causes.offer(m_attempt.cause, signature, text, line);
    if (isFromOutside && m_attempt.cause.signature == &signature)
        m_attempt.interruption = {ConsoleLaunch::Killed, m_attempt.cause};
    conclude(isFromOutside ? ConsoleLaunch::Killed : ConsoleLaunch::Failed, text, line);
}

void LogEvidence::onBar(const FoundRow& /*row*/, const Bar& bar, bool isNested) {
    const bool isNewTrainersBar = bar.ownName().empty() && !isNested && bar.done == 0;
    if (isNewTrainersBar && m_hasStepped && m_attempt.ending == ConsoleLaunch::Failed && m_attempt.cause.signature)
        startOver();
    if (bar.ownName().empty() && !isNested && bar.total) {
        if (m_attempt.ending != ConsoleLaunch::Finished && !m_hasLeftLoop)
            m_trainingsTotal = bar.total;
        else if (isNewTrainersBar || m_barAfterEnd)
            m_barAfterEnd = bar;
    }
    m_attempt.endsWithProgress = m_attempt.endsWithBar = true;
    // The Trainer's bar has no name, and moves for a while before anything says that it is the training's.
    if (bar.ownName().empty() && !isNested && std::exchange(m_namelessDone, bar.done) < bar.done &&
        m_attempt.ending == ConsoleLaunch::Failed && ++m_namelessMoves >= 3)
        clearEnding();
    if (isNested || !bar.total || bar.ownName() != "Train") {
        const std::optional<Phase::Kind> phase = m_signs->phaseOfBar(bar.ownName());
        if (phase || (isNested && bar.ownName().empty()))
            enter({phase.value_or(Phase::Evaluating)}, bar.elapsedSeconds);
        return;
    }
    // A bar is drawn once more as the process exits, perhaps a step on. Two new steps mean that it lived,
    // and so does a first bar.
    if (!m_attempt.step || (wholeOf(bar.done) > *m_attempt.step && ++m_stepsSinceEnding >= 2))
        clearEnding();
    if (m_attempt.step != wholeOf(bar.done))
        noteStep();
    m_barProgress.take(bar);
    m_attempt.step = wholeOf(bar.done);
    m_attempt.maxSteps = wholeOf(*bar.total);
    m_attempt.startStep = m_barProgress.startStep();
    m_attempt.secondsPerStep = m_barProgress.secondsPerStep();
}

void LogEvidence::onStep(qint64 step) {
    const qint64 before = std::exchange(m_lastStep, step);
    if (before != step)
        noteStep();
    if (before < step && ++m_stepsSinceEnding >= 2)
        clearEnding();
}

void LogEvidence::noteStep() {
    m_hasStepped = true;
    enter({Phase::Training});
}

void LogEvidence::beginLaunch() {
    m_ended += std::exchange(m_attempt, {.serial = m_attempt.serial + 1});
    m_errors = {};
    m_barProgress = {};
    m_barAfterEnd.reset();
    m_lastStep = 0;
    m_isHarmless = m_hasTrained = m_hasStepped = m_hasLeftLoop = false;
}

void LogEvidence::startOver() {
    // Jobs that append to one file at once mix their lines. Where a trainer announces its launches, only that counts.
    if (m_hasStepped && m_attempt.command.isEmpty() && m_attempt.outputDir.isEmpty()) {
        beginLaunch();
        return;
    }
    m_attempt.ending = ConsoleLaunch::Failed;
    m_attempt.overflowsAtFloor = 0;
    m_attempt.interruption.reset();
    m_hasTrained = false;
    clearEnding();
}

void LogEvidence::enter(const Phase& phase, qint64 seconds) {
    // While a launch is still loading, one rank can die and the others go on printing.
    const bool isOver = m_attempt.ending != ConsoleLaunch::Open && m_attempt.ending != ConsoleLaunch::Finished &&
                        (m_hasTrained || m_errors.hasLauncherEnded);
    if (isOver && phase.kind < Phase::Training && m_attempt.command.isEmpty())
        startOver();
    m_hasTrained = m_hasTrained || phase.kind == Phase::Training;
    if (phase.kind != m_attempt.phase.kind || !phase.detail.isEmpty()) // A set's own bar does not take its name away.
        m_attempt.phase = phase;
    m_attempt.phaseSeconds = seconds;
    m_attempt.endsWithProgress = true;
}

void LogEvidence::conclude(ConsoleLaunch::Ending ending, std::string_view text, qint64 line) {
    if (ending <= m_attempt.ending)
        return;
    m_attempt.ending = ending;
    m_attempt.evidence = asEvidence(text).trimmed();
    m_attempt.evidenceLine = line;
    m_stepsSinceEnding = m_namelessMoves = 0;
    if (ending == ConsoleLaunch::Finished) {
        m_attempt.cause = {};
        m_attempt.diedSaving = false;
        m_errors = {};
    }
}

void LogEvidence::clearEnding() {
    m_isHarmless = false;
    if (m_attempt.ending == ConsoleLaunch::Open || m_attempt.ending == ConsoleLaunch::Finished)
        return;
    m_attempt.ending = ConsoleLaunch::Open;
    m_attempt.evidence.clear();
    m_attempt.evidenceLine = 0;
    m_attempt.diedSaving = m_attempt.diedTraining = false;
    m_attempt.cause = {};
    m_errors = {};
}

} // namespace tw

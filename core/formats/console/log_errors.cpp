// The part of LogEvidence that follows tracebacks and other errors.
#include "formats/console/log_evidence.h"

#include "base/literals.h"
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

/// Errors that the other processes of a job report when Ctrl-C has ended one of them first.
bool mayComeOfInterrupt(const Cause& cause) {
    const Signature* signature = cause.signature;
    return cause.isCaught || (signature && (signature->kind == "peer_lost"_L1 || signature->name == "worker"_L1));
}

} // namespace

bool LogEvidence::readTraceback(std::string_view text, qint64 line) {
    const TracebackReader::Reading reading = m_tracebacks.read(text, line);
    if (reading.part == TracebackReader::Reading::Foreign)
        return false;
    const Traceback* traceback = reading.traceback;
    if (reading.part == TracebackReader::Reading::End && traceback->isUploading())
        noteFailedUpload(text, line);
    if (traceback && traceback->isHarmless) {
        if (reading.part == TracebackReader::Reading::End)
            noteThreadError(*traceback, text, line);
        return true;
    }
    if (traceback && reading.isNew)
        onTraceback(*traceback, text, line);
    if (!text.empty())
        m_errors.causes.noteContext(text);
    if (traceback && !m_attempt.cause.signature)
        onFrames(reading.isNew ? traceback->calls : traceback->innermostCall(), text, line);
    if (traceback && reading.part == TracebackReader::Reading::End)
        onException(*traceback, text, line);
    return true;
}

void LogEvidence::onTraceback(const Traceback& traceback, std::string_view text, qint64 line) {
    takeSignsOfRelaunch();
    if (m_barAfterEnd && !m_barAfterEnd->isComplete() && m_barAfterEnd->total == m_trainingsTotal)
        failNextLaunch(text, line);
    else
        m_errors.openTracebacks += traceback.continues > 0 ? 0 : 1;
    conclude(ConsoleLaunch::Failed, text, line);
}

void LogEvidence::onFrames(std::string_view calls, std::string_view text, qint64 line) {
    static const RE2 saving(R"((?m):_?save(?:_(?:model|pretrained|checkpoint\w*|file|state_dict))?$)");
    if (contains(calls, kTrainingLoop)) {
        if (m_barAfterEnd)
            failNextLaunch(text, line);
        m_attempt.diedTraining = true;
    } else if (contains(calls, "push_to_hub") || contains(calls, ":upload")) { // The model is on disk by then.
        m_attempt.diedSaving = false;
    } else if (RE2::PartialMatch(calls, saving)) {
        m_attempt.diedSaving = true;
    }
}

void LogEvidence::failNextLaunch(std::string_view text, qint64 line) {
    beginLaunch();
    m_attempt.diedTraining = true;
    m_errors.openTracebacks = 1;
    conclude(ConsoleLaunch::Failed, text, line);
}

void LogEvidence::onException(const Traceback& traceback, std::string_view text, qint64 line) {
    // A script that cannot be parsed has not run at all, so whatever came before was another launch.
    const Signature* earlier = m_attempt.cause.signature;
    if (traceback.type.ends_with("SyntaxError") && traceback.innermostCall().ends_with(':') && !traceback.isCaught &&
        traceback.continues == 0 && earlier && earlier->name != "syntax"_L1) {
        m_signsOfRelaunch += 2;
        takeSignsOfRelaunch();
    }
    // Nor has one whose imports fail, so it is not the job that was stopped while it trained.
    const bool failsToImport = (traceback.type == "ModuleNotFoundError" || traceback.type == "ImportError") &&
                               traceback.innermostCall().ends_with(":<module>") && traceback.continues == 0;
    if (failsToImport && m_attempt.ending == ConsoleLaunch::Stopped && m_hasStepped) {
        m_signsOfRelaunch += 2;
        takeSignsOfRelaunch();
    }
    if (traceback.isCaught || text.starts_with('(')) { // Ray relays the lines of its workers in any order.
        std::string place = traceback.type + std::string(traceback.innermostCall());
        if (traceback.continues == 0 && m_survivedPlaces.contains(place)) {
            dismissTraceback();
            return;
        }
        if (m_errors.caughtPlaces.size() < kMostRemembered)
            m_errors.caughtPlaces.insert(std::move(place));
    }
    const Signature* signature = signatureOf(text);
    const LogSign* sign = signature && signature->tier == Signature::Outside ? nullptr : m_signs->inLine(text);
    if (sign && sign->meaning == "harmless_this"_L1) {
        dismissTraceback();
    } else if (sign && sign->meaning == "stopped"_L1) {
        if (mayComeOfInterrupt(m_attempt.cause) && traceback.type.ends_with("KeyboardInterrupt"))
            clearEnding();
        onStop(text, line);
    } else {
        onError({signature ? Diagnosis{signature} : diagnose(traceback), text, line, &traceback});
    }
}

bool LogEvidence::readError(std::string_view text, qint64 line, const LogSign* sign) {
    if (const std::string_view listed = sign ? endOfListedTraceback(text) : std::string_view(); !listed.empty()) {
        const std::string closing =
            std::string(text.substr(0, text.size() - withoutLauncherLabel(text).size())).append(listed);
        return readTraceback(closing, line);
    }
    const Signature* signature = m_signs->mayMatter(text) ? signatureOf(text) : nullptr;
    if (signature && (!sign || sign->text == " CANCELLED AT " || signature->tier == Signature::Outside)) {
        // Arguments are read first of all, so an error in them is never that of a launch which has trained.
        if (signature->name == "arguments"_L1 && (m_hasStepped || m_attempt.ending == ConsoleLaunch::Finished) &&
            isOver())
            m_signsOfRelaunch += 2;
        if (signature->tier >= Signature::Exception && signature->tier != Signature::Kernel)
            takeSignsOfRelaunch();
        const Diagnosis quoted =
            signature->tier == Signature::LauncherReport ? diagnoseQuotedMessage(text) : Diagnosis();
        onError({quoted.signature ? quoted : Diagnosis{signature}, text, line});
        return true;
    }
    // Other output has torn the exception from its traceback.
    const bool isAwaited = m_attempt.ending == ConsoleLaunch::Failed && !sign &&
                           (!m_attempt.cause.signature || m_attempt.cause.signature->tier <= Signature::Listed);
    const Diagnosis diagnosis = isAwaited && isExceptionLine(text) ? diagnoseLine(text) : Diagnosis();
    if (diagnosis.signature)
        onError({diagnosis, text, line});
    return diagnosis.signature != nullptr;
}

void LogEvidence::onError(const LoggedError& error) {
    const Signature& signature = *error.diagnosis.signature;
    const bool isFromOutside = signature.tier == Signature::Outside || signature.tier == Signature::Kernel;
    if (isFromOutside && m_attempt.ending == ConsoleLaunch::Failed && m_signsOfRelaunch >= 2)
        takeSignsOfRelaunch();
    m_errors.hasLauncherEnded = m_errors.hasLauncherEnded || contains(error.text, "ChildFailedError");
    m_errors.isOutputReplayed = m_errors.isOutputReplayed || contains(error.text, "conda.cli.main_run");
    if (m_attempt.ending == ConsoleLaunch::Stopped && !isFromOutside)
        return;
    if (!m_attempt.cause.signature)
        m_attempt.cause.isEvaluating = m_attempt.phase.kind == Phase::Evaluating;
    m_errors.repeatedOpeningLines = 0;
    const bool wasReported = m_errors.causes.hasReportedDeath();
    m_errors.causes.offer(m_attempt.cause, error);
    if (!wasReported && m_errors.causes.hasReportedDeath()) // What looked like a relaunch was a slower rank.
        m_signsOfRelaunch = 0;
    if (isFromOutside && m_attempt.cause.signature == &signature)
        m_attempt.interruption = {ConsoleLaunch::Killed, m_attempt.cause};
    conclude(isFromOutside ? ConsoleLaunch::Killed : ConsoleLaunch::Failed, error.text, error.line);
}

void LogEvidence::noteFailedUpload(std::string_view text, qint64 line) {
    if (m_attempt.failedUpload.line == 0)
        m_attempt.failedUpload = {.signature = signatureNamed(u"hub"_s),
                                  .text = asEvidence(text).trimmed(),
                                  .line = line,
                                  .isUploading = true};
}

void LogEvidence::noteThreadError(const Traceback& traceback, std::string_view text, qint64 line) {
    const std::optional<StackFrame>& frame = traceback.ownFrame;
    if (m_attempt.threadError.line > 0 || !frame || !contains(traceback.calls, ":_bootstrap_inner"))
        return;
    const Signature* known = signatureOf(text);
    m_attempt.threadError = {.signature = known ? known : diagnose(traceback).signature,
                             .text = asEvidence(text).trimmed(),
                             .line = line,
                             .ownFrame = CodePlace{asEvidence(frame->file), frame->line, asEvidence(frame->function)}};
}

void LogEvidence::dismissTraceback() {
    m_errors.openTracebacks = qMax(0, m_errors.openTracebacks - 1);
    if (m_errors.openTracebacks == 0 && m_attempt.ending == ConsoleLaunch::Failed)
        clearEnding();
}

bool LogEvidence::isOver() const {
    if (m_attempt.ending != ConsoleLaunch::Failed)
        return m_attempt.ending != ConsoleLaunch::Open || hasSaidItSucceeded();
    const Cause& cause = m_attempt.cause;
    return m_errors.causes.hasReportedDeath() || (cause.signature && !cause.isCaught);
}

void LogEvidence::takeSignsOfRelaunch() {
    // After a good end, a job script often starts other programs, which may begin much as the training did.
    const bool hasEndedWell = m_attempt.ending == ConsoleLaunch::Finished || m_attempt.ending == ConsoleLaunch::Open;
    if (m_signsOfRelaunch < (hasEndedWell ? 2 : 1) || !m_attempt.command.isEmpty() || !m_attempt.outputDir.isEmpty())
        return;
    m_errors.isOutputReplayed = false;
    startOver();
}

} // namespace tw

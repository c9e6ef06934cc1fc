#include "formats/console/log_evidence.h"

#include "base/embedded.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/console/launcher_label.h"
#include "formats/console/severity.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <re2/re2.h>

namespace tw {
namespace {

constexpr auto kTrainingLoop = "_inner_training_loop";

struct Signs {
    std::vector<std::pair<std::string, QString>> meanings; ///< The first that a line holds decides.
    std::vector<std::pair<std::string, Phase::Kind>> bars; ///< By the start of their names.
    std::unique_ptr<RE2> any;                              ///< Of these meanings, or a signature.
};

const Signs& signs() {
    static const Signs all = [] {
        Signs loaded;
        std::string pattern;
        for (const std::string& text : signatureTexts())
            pattern += (pattern.empty() ? "" : "|") + RE2::QuoteMeta(text);
        for (const auto& group : QJsonDocument::fromJson(embeddedFile(u":/log_signs.json"_s)).array()) {
            const QString meaning = group.toObject()["means"_L1].toString();
            for (const auto& text : group.toObject()["texts"_L1].toArray()) {
                loaded.meanings.emplace_back(text.toString().toStdString(), meaning);
                pattern += "|" + RE2::QuoteMeta(loaded.meanings.back().first);
            }
            for (const auto& name : group.toObject()["bars"_L1].toArray())
                loaded.bars.emplace_back(name.toString().toStdString(), Phase::named(meaning));
        }
        loaded.any = std::make_unique<RE2>(pattern);
        return loaded;
    }();
    return all;
}

/// Megatron prints some tracebacks as Python lists of their lines. Empty for any other text.
std::string_view endOfListedTraceback(std::string_view text) {
    constexpr std::string_view kBetween = "\\n', '";
    constexpr std::string_view kEnd = "\\n']";
    const size_t last = text.ends_with(kEnd) ? text.rfind(kBetween) : std::string_view::npos;
    return last == std::string_view::npos ? std::string_view()
                                          : text.substr(0, text.size() - kEnd.size())
                                                .substr(qMin(last + kBetween.size(), text.size() - kEnd.size()));
}

/// Printed samples and prompts can quote any error.
bool isData(std::string_view text) {
    text = withoutBlanks(withoutLauncherLabel(text));
    constexpr std::array kStarts{"{",         "│",          "┃",           "[prompt]",  "[response]", "[ground_truth]",
                                 "Prompt:",   "Response:",  "Completion:", "Question:", "Answer:",    "prompt:",
                                 "response:", "completion:"};
    return std::ranges::any_of(kStarts, [&](const char* start) { return text.starts_with(start); }) ||
           contains(text, "[INPUT] ") || contains(text, "[LABELS] ");
}

} // namespace

QByteArrayList LogEvidence::texts() {
    QByteArrayList all{kTrainingLoop};
    for (const std::string& text : signatureTexts())
        all += QByteArray::fromStdString(text);
    for (const auto& [text, meaning] : signs().meanings)
        all += QByteArray::fromStdString(text);
    for (const auto& [name, phase] : signs().bars) {
        if (phase == Phase::Loading) // It shows that a launch has begun.
            all += QByteArray::fromStdString(name);
    }
    return all;
}

void LogEvidence::onText(const FoundRow& row) {
    const std::string_view text = row.text;
    const bool isInWreck = m_attempt.ending == Attempt::Failed || m_wreck.awaitsException || m_isHarmless;
    if (!text.starts_with('{'))
        m_attempt.endsWithProgress = m_attempt.endsWithBar = false;
    const bool isKnown = RE2::PartialMatch(text, *signs().any);
    if ((!isKnown && !isInWreck) || isData(text))
        return;

    m_wreck.causes.noteContext(text);
    noteFrame(text, row.line);
    const std::string_view message = withoutLauncherLabel(text);
    const bool isException = isInWreck && closesTraceback(text);
    if (std::exchange(m_wreck.followsFileLine, withoutBlanks(message).starts_with("File \"")) &&
        message.starts_with("    "))
        return; // Source code.
    m_wreck.hasLauncherEnded = m_wreck.hasLauncherEnded || contains(text, "ChildFailedError");
    if (isException && std::exchange(m_isHarmless, false))
        return;
    const Signature* signature = isKnown ? signatureOf(text) : nullptr;
    const auto sign = !isKnown ? signs().meanings.end()
                               : std::ranges::find_if(signs().meanings,
                                                      [&](const auto& entry) { return contains(text, entry.first); });
    if (signature &&
        (sign == signs().meanings.end() || sign->first == " CANCELLED AT " || signature->tier == Signature::Outside))
        onError(*signature, text, row.line);
    else if (sign != signs().meanings.end())
        onSign(sign->second, text, text.substr(text.find(sign->first) + sign->first.size()), row.line);
    else if (isException)
        onError(signatures().back(), text, row.line);
    if (const std::string_view listed = m_wreck.awaitsException ? endOfListedTraceback(text) : std::string_view();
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
    if (!m_wreck.awaitsException || m_attempt.cause.signature || !RE2::PartialMatch(text, frame, &function))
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
    const bool followsFrame = std::exchange(m_wreck.followsFrame, message.starts_with("  "));
    return isExceptionLine(text) ||
           ((m_wreck.awaitsException || m_isHarmless) && followsFrame && RE2::PartialMatch(message, anyClass));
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
        conclude(Attempt::Finished, text, line);
    } else if (meaning == "traceback"_L1) {
        if (!m_isHarmless && m_barAfterEnd && !m_barAfterEnd->isComplete() && m_barAfterEnd->total == m_trainingsTotal)
            failNextLaunch(text, line);
        else
            onTraceback(text, line);
    } else if (meaning == "chained"_L1) {
        m_wreck.isNextChained = true;
        m_wreck.causes.noteChain(text, line, m_attempt.cause);
    } else if (meaning == "harmless_next"_L1) {
        m_isHarmless = true;
    } else if (meaning == "harmless_last"_L1 || meaning == "harmless_this"_L1) {
        m_attempt.skippedRows += meaning == "harmless_last"_L1 ? 1 : 0;
        m_wreck.awaitsException = m_wreck.awaitsException && m_attempt.ending != Attempt::Finished;
        m_wreck.openTracebacks = qMax(0, m_wreck.openTracebacks - 1);
        if (m_wreck.openTracebacks == 0 && m_attempt.ending == Attempt::Failed)
            forgive();
    } else if (meaning == "stopped"_L1) {
        // An interrupt that only ends the wreck of an earlier error does not make that a stop.
        const bool followsError = m_attempt.ending == Attempt::Failed && m_attempt.cause.signature;
        if (followsError || contains(text, "except "))
            return;
        if (!m_attempt.interruption)
            m_attempt.interruption = {Attempt::Stopped, {.text = asEvidence(text).trimmed(), .line = line}};
        conclude(Attempt::Stopped, text, line);
    } else if (meaning == "evaluating_set"_L1) {
        enter({Phase::Evaluating, asEvidence(rest.substr(0, 80)).trimmed()});
    } else {
        enter({meaning == "saved"_L1 ? Phase::Training : Phase::named(meaning)});
    }
}

void LogEvidence::onTraceback(std::string_view text, qint64 line) {
    if (m_isHarmless)
        return;
    m_wreck.openTracebacks += std::exchange(m_wreck.isNextChained, false) ? 0 : 1;
    m_wreck.awaitsException = true;
    conclude(Attempt::Failed, text, line);
}

void LogEvidence::onError(const Signature& signature, std::string_view text, qint64 line) {
    const bool isFromOutside = signature.tier == Signature::Outside || signature.tier == Signature::Kernel;
    if (m_attempt.ending == Attempt::Stopped && !isFromOutside)
        return;
    if (!m_attempt.cause.signature)
        m_attempt.cause.isEvaluating = m_attempt.phase.kind == Phase::Evaluating;
    m_wreck.awaitsException = false;
    m_wreck.causes.offer(m_attempt.cause, signature, text, line);
    if (isFromOutside && m_attempt.cause.signature == &signature)
        m_attempt.interruption = {Attempt::Killed, m_attempt.cause};
    conclude(isFromOutside ? Attempt::Killed : Attempt::Failed, text, line);
}

void LogEvidence::onBar(const FoundRow& /*row*/, const Bar& bar, bool isNested) {
    const bool isNewTrainersBar = bar.ownName().empty() && !isNested && bar.done == 0;
    if (isNewTrainersBar && m_hasStepped && m_attempt.ending == Attempt::Failed && m_attempt.cause.signature)
        startOver();
    if (bar.ownName().empty() && !isNested && bar.total) {
        if (m_attempt.ending != Attempt::Finished && !m_hasLeftLoop)
            m_trainingsTotal = bar.total;
        else if (isNewTrainersBar || m_barAfterEnd)
            m_barAfterEnd = bar;
    }
    m_attempt.endsWithProgress = m_attempt.endsWithBar = true;
    // The Trainer's bar has no name, and moves for a while before anything says that it is the training's.
    if (bar.ownName().empty() && !isNested && std::exchange(m_namelessDone, bar.done) < bar.done &&
        m_attempt.ending == Attempt::Failed && ++m_namelessMoves >= 3)
        forgive();
    if (isNested || !bar.total || bar.ownName() != "Train") {
        const auto known = std::ranges::find_if(
            signs().bars, [&](const auto& entry) { return bar.ownName().starts_with(entry.first); });
        if (known != signs().bars.end() || (isNested && bar.ownName().empty()))
            enter({known == signs().bars.end() ? Phase::Evaluating : known->second}, bar.elapsedSeconds);
        return;
    }
    // A bar is drawn once more as the process exits, perhaps a step on. Two new steps mean that it lived,
    // and so does a first bar.
    if (!m_attempt.step || (wholeOf(bar.done) > *m_attempt.step && ++m_stepsSinceEnding >= 2))
        forgive();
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
        forgive();
}

void LogEvidence::noteStep() {
    m_hasStepped = true;
    enter({Phase::Training});
}

void LogEvidence::beginLaunch() {
    m_ended += std::exchange(m_attempt, {.serial = m_attempt.serial + 1});
    m_wreck = {};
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
    m_attempt.ending = Attempt::Failed;
    m_attempt.overflowsAtFloor = 0;
    m_attempt.interruption.reset();
    m_hasTrained = false;
    forgive();
}

void LogEvidence::enter(const Phase& phase, qint64 seconds) {
    // While a launch is still loading, one rank can die and the others go on printing.
    const bool isOver = m_attempt.ending != Attempt::Open && m_attempt.ending != Attempt::Finished &&
                        (m_hasTrained || m_wreck.hasLauncherEnded);
    if (isOver && phase.kind < Phase::Training && m_attempt.command.isEmpty())
        startOver();
    m_hasTrained = m_hasTrained || phase.kind == Phase::Training;
    if (phase.kind != m_attempt.phase.kind || !phase.detail.isEmpty()) // A set's own bar does not take its name away.
        m_attempt.phase = phase;
    m_attempt.phaseSeconds = seconds;
    m_attempt.endsWithProgress = true;
}

void LogEvidence::conclude(Attempt::Ending ending, std::string_view text, qint64 line) {
    if (ending <= m_attempt.ending)
        return;
    m_attempt.ending = ending;
    m_attempt.evidence = asEvidence(text).trimmed();
    m_attempt.evidenceLine = line;
    m_stepsSinceEnding = m_namelessMoves = 0;
    if (ending == Attempt::Finished) {
        m_attempt.cause = {};
        m_attempt.diedSaving = false;
        m_wreck = {};
    }
}

void LogEvidence::forgive() {
    m_isHarmless = false;
    if (m_attempt.ending == Attempt::Open || m_attempt.ending == Attempt::Finished)
        return;
    m_attempt.ending = Attempt::Open;
    m_attempt.evidence.clear();
    m_attempt.evidenceLine = 0;
    m_attempt.diedSaving = m_attempt.diedTraining = false;
    m_attempt.cause = {};
    m_wreck = {};
}

} // namespace tw

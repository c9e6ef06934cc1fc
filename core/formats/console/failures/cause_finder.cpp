#include "formats/console/failures/cause_finder.h"

#include "base/encoding.h"
#include "base/literals.h"
#include "base/secret_names.h"
#include "base/secrets.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>

namespace tw {
namespace {

constexpr size_t kLongestEvidence = 1000;
/// More is masked than is shown, since half a token is no longer recognised.
constexpr size_t kLongestMasked = 4 * kLongestEvidence;
constexpr qsizetype kLongestCutWord = 200;
constexpr size_t kContextLines = 100;
constexpr qsizetype kExcerptLines = 12;

/// A launcher's line names the rank that it speaks of, counted on its node.
std::optional<int> rankBehind(std::string_view text) {
    static const RE2 named(R"(local_rank: (\d{1,6}) \(pid|srun: error: \S+ task (\d{1,6}):)");
    std::string local;
    std::string task;
    return RE2::PartialMatch(text, named, &local, &task) ? std::stoi(local + task) : rankOf(text);
}

/// A line with no traceback may be one that a program printed about an error that it had dealt with.
bool mayBeSurvived(const LoggedError& error) {
    return error.traceback ? error.traceback->isCaught : error.diagnosis.signature->tier == Signature::Exception;
}

/// The program that the error has ended, or nothing if that is not known.
std::string_view scriptEndedBy(const LoggedError& error) {
    if (error.traceback)
        return error.traceback->isCaught ? std::string_view() : error.traceback->script;
    const size_t refusal = error.text.find(": error: ");
    return error.diagnosis.signature->name == "arguments"_L1 && refusal != std::string_view::npos
               ? error.text.substr(0, refusal)
               : std::string_view();
}

bool reportsDeath(const LoggedError& error) {
    static const RE2 askedToEnd(R"((?:exitcode *:|return code =) -(?:1|2|15)\b|exit code (?:129|130|143)\b)");
    static const RE2 death("exitcode|return code|exit code|ChildFailedError|CalledProcessError");
    return RE2::PartialMatch(error.text, death) && !RE2::PartialMatch(error.text, askedToEnd);
}

void addFactsOfTraceback(Cause& cause, const Traceback& traceback) {
    static const RE2 evaluating(R"((?m):_?(?:evaluate|evaluation_loop|prediction_step|validat(?:e|ion_step))$)");
    static const RE2 training(R"((?m):(?:backward|training_step|train_step|update_policy)$)");
    cause.isCaught = traceback.isCaught;
    // The frames know better than the last phase that the log showed.
    cause.isEvaluating = RE2::PartialMatch(traceback.calls, evaluating) ||
                         (cause.isEvaluating && !RE2::PartialMatch(traceback.calls, training));
    cause.isUploading = cause.isUploading || traceback.isUploading();
    if (const std::optional<StackFrame>& frame = traceback.ownFrame)
        cause.ownFrame = CodePlace{asEvidence(frame->file), frame->line, asEvidence(frame->function)};
}

} // namespace

QString asEvidence(std::string_view text) {
    const QByteArray masked = maskSecrets(fromUtf8(withoutCutCharacter(text.substr(0, kLongestMasked)))).toUtf8();
    std::string_view shown = view(masked).substr(0, kLongestEvidence);
    // A word at the cut may prove to be a secret later, when its first half could no longer be recognised.
    const auto isInWord = [](char c) { return isAsciiLetterOrDigit(c) || c == '_' || c == '-'; };
    if (shown.size() < size_t(masked.size()) && isInWord(masked[kLongestEvidence])) {
        if (const auto last = std::find_if_not(shown.rbegin(), shown.rend(), isInWord);
            last - shown.rbegin() < kLongestCutWord)
            shown.remove_suffix(size_t(last - shown.rbegin()));
    }
    return fromUtf8(withoutCutCharacter(shown));
}

void CauseFinder::noteContext(std::string_view text) {
    if (m_context.size() == kContextLines)
        m_context.pop_front();
    m_context.emplace_back(text.substr(0, kLongestMasked));
}

bool CauseFinder::replacesEarlierLink(const Cause& cause, const LoggedError& error) const {
    const Signature& earlier = *cause.signature;
    const Signature& later = *error.diagnosis.signature;
    const bool saysLess = later.tier < earlier.tier || (error.diagnosis.isGuess && !m_isGuess);
    return m_isWrapper || !saysLess || (later.category == earlier.category && later.kind == earlier.kind);
}

bool CauseFinder::isRetry(const Cause& cause, const LoggedError& error) const {
    return !m_script.empty() && m_script == scriptEndedBy(error) && !m_hasReportedDeath && !cause.rank &&
           cause.fallout.empty() && error.diagnosis.signature->tier >= Signature::Exception;
}

bool CauseFinder::replaces(const Cause& cause, const LoggedError& error) const {
    const Signature& earlier = *cause.signature;
    const Signature& later = *error.diagnosis.signature;
    if (later.tier == Signature::Outside && earlier.tier != Signature::Outside) {
        // A job whose ranks have died can hang on until its time limit.
        const bool hadDied = m_hasReportedDeath || earlier.tier == Signature::Weak || earlier.kind == "nccl_timeout"_L1;
        return isLeftBehind(cause) || (!hadDied && cause.isOutrankedBy(later));
    }
    if (cause.isCaught && !mayBeSurvived(error)) {
        if (isLeftBehind(cause) && later.tier > Signature::Communication)
            return true;
        if (later.tier >= Signature::Exception &&
            (earlier.tier == Signature::Exception || earlier.category == "hub"_L1))
            return true;
    }
    if (cause.isCaught && !cause.ownFrame && error.traceback && &later == &earlier) // It was announced, and here it is.
        return true;
    // Another script of the job, such as a monitor, has died long before. A file that is missing may be its doing.
    const std::string_view script = scriptEndedBy(error);
    if (!m_script.empty() && !script.empty() && script != m_script && !cause.rank && !m_hasReportedDeath &&
        m_ordinaryLines == kLinesAfterHarmlessError && earlier.tier == Signature::Exception &&
        later.tier >= Signature::Exception && !contains(error.text, "FileNotFoundError"))
        return true;
    const bool isHandledBeside = error.traceback && error.traceback->isCaught && later.category == "hub"_L1;
    return (cause.isOutrankedBy(later) && (cause.isCaught || !isHandledBeside)) ||
           (isLeftBehind(cause) && later.tier >= Signature::Exception);
}

void CauseFinder::offer(Cause& cause, const LoggedError& error) {
    const Signature& signature = *error.diagnosis.signature;
    const std::optional<int> rank = rankBehind(error.text);
    if (rank && (signature.tier != Signature::LauncherReport || !cause.signature))
        cause.fallout.insert(*rank);
    const bool isReport = signature.tier <= Signature::Weak && reportsDeath(error);
    if (isReport && m_beforeRetries)
        cause = *std::exchange(m_beforeRetries, std::nullopt);

    if (cause.signature && error.traceback && error.traceback->continues == m_lastLinkLine) {
        const Cause earlier = cause;
        if (replacesEarlierLink(cause, error))
            take(cause, error, rank);
        addFactsOfTraceback(cause, *error.traceback);
        cause.ownFrame = cause.line == earlier.line && earlier.ownFrame ? earlier.ownFrame
                         : cause.ownFrame                               ? cause.ownFrame
                                                                        : earlier.ownFrame;
        m_lastLinkLine = error.line;
        m_script = scriptEndedBy(error);
    } else if (!cause.signature || replaces(cause, error)) {
        take(cause, error, rank);
    } else if (isRetry(cause, error)) {
        m_beforeRetries = m_beforeRetries.value_or(cause);
        take(cause, error, rank);
    } else if (rank && &signature == cause.signature) {
        cause.ranks.insert(*rank);
    }
    m_hasReportedDeath = m_hasReportedDeath || isReport;
    m_hasFallout = m_hasFallout || signature.tier <= Signature::Communication;
    cause.isCaught = cause.isCaught && !isReport;
}

void CauseFinder::take(Cause& cause, const LoggedError& error, std::optional<int> rank) {
    // The lines right after an exception are the rest of its message.
    const bool isSameMessage =
        cause.signature && !error.traceback && rank == cause.rank && error.line - cause.line <= 5;
    cause = {.signature = error.diagnosis.signature,
             .text = asEvidence(error.text).trimmed(),
             .line = error.line,
             .rank = rank,
             .fallout = cause.fallout,
             .isEvaluating = cause.isEvaluating,
             .ownFrame = isSameMessage ? cause.ownFrame : std::nullopt,
             .isCaught = isSameMessage ? cause.isCaught : mayBeSurvived(error),
             .isUploading = isSameMessage && cause.isUploading};
    if (error.traceback)
        addFactsOfTraceback(cause, *error.traceback);
    if (rank)
        cause.ranks.insert(*rank);
    for (auto earlier = m_context.rbegin(); earlier != m_context.rend() && cause.excerpt.size() < kExcerptLines;
         ++earlier) {
        if (rankOf(*earlier) == rankOf(error.text))
            cause.excerpt.prepend(asEvidence(*earlier));
    }
    if (cause.excerpt.isEmpty())
        cause.excerpt += cause.text;
    m_ordinaryLines = 0;
    m_lastLinkLine = isSameMessage ? m_lastLinkLine : error.line;
    m_script = scriptEndedBy(error);
    m_isGuess = error.diagnosis.isGuess;
    m_isWrapper = error.traceback && error.traceback->isWrapper;
}

} // namespace tw

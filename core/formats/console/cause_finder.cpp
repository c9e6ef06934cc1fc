#include "formats/console/cause_finder.h"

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

void CauseFinder::noteChain(std::string_view text, qint64 line, const Cause& cause) {
    m_isChained = m_isChained || (m_isCauseLatest && cause.signature->tier == Signature::Exception &&
                                  rankOf(text) == cause.rank && (cause.rank || line - cause.line <= 2));
}

void CauseFinder::offer(Cause& cause, const Signature& signature, std::string_view text, qint64 line) {
    const std::optional<int> rank = rankBehind(text);
    const bool isSameRank = cause.signature && rank == cause.rank;
    const bool endsChain =
        isSameRank && std::exchange(m_isChained, false) && signature.tier != Signature::LauncherReport;
    if (rank && (signature.tier != Signature::LauncherReport || !cause.signature))
        cause.fallout.insert(*rank);
    if (!endsChain && !cause.isOutrankedBy(signature)) {
        if (rank && &signature == cause.signature)
            cause.ranks.insert(*rank);
        m_isCauseLatest = m_isCauseLatest && !isSameRank;
        return;
    }
    cause = {&signature, asEvidence(text).trimmed(), line, rank, {}, cause.fallout, {}, cause.isEvaluating};
    if (rank)
        cause.ranks.insert(*rank);
    for (auto earlier = m_context.rbegin(); earlier != m_context.rend() && cause.excerpt.size() < kExcerptLines;
         ++earlier) {
        if (rankOf(*earlier) == rankOf(text))
            cause.excerpt.prepend(asEvidence(*earlier));
    }
    if (cause.excerpt.isEmpty())
        cause.excerpt += cause.text;
    m_isCauseLatest = true;
    m_isChained = false;
}

} // namespace tw

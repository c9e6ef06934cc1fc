#include "base/word_finder.h"

#include "base/bytes.h"
#include "base/literals.h"
#include "base/secret_names.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace tw {
namespace {

constexpr size_t kGroupBytes = 4;
constexpr size_t kShortestInTable = 3;
constexpr int kGroupCodeBits = 18;
/// Only the low five bits of a byte count, which makes the case not matter.
constexpr int kByteClasses = 32;

[[gnu::always_inline]] inline quint32 codeOfGroup(const char* bytes) {
    quint32 group = 0;
    std::memcpy(&group, bytes, kGroupBytes);
    return ((group & 0x1F1F1F1FU) * 0x9E3779B1U) >> (32 - kGroupCodeBits);
}

/// Where the five bytes of a word begin that are least likely to occur in other text.
int rarestPartOf(std::string_view word) {
    constexpr std::string_view kCommonFirst = " 0e1t.a:or2nis,3l54-6789cd_pmu/gfh";
    const auto rarityAt = [&](size_t start) {
        size_t rarity = 0;
        for (const char c : word.substr(start, kGroupBytes + 1))
            rarity += std::min(kCommonFirst.find(c), kCommonFirst.size());
        return rarity;
    };
    size_t best = 0;
    for (size_t start = 1; start + kGroupBytes < word.size(); ++start)
        best = rarityAt(start) > rarityAt(best) ? start : best;
    return int(best);
}

} // namespace

WordFinder::WordFinder(const std::vector<std::string>& words) : m_codeBits((size_t(1) << kGroupCodeBits) / 64) {
    for (const std::string& word : words)
        (word.size() < kShortestInTable ? m_shortWords : m_words).push_back(toBytes(word).toLower().toStdString());
    // Of two groups that are one byte apart, one is always looked at.
    for (size_t word = 0; word < m_words.size(); ++word) {
        const int start = m_words[word].size() == kShortestInTable ? 1 : -rarestPartOf(m_words[word]);
        addGroup(word, start);
        addGroup(word, start - 1);
    }
    std::ranges::sort(m_candidates, {}, &Candidate::code);
}

void WordFinder::addGroup(size_t word, int start) {
    const std::string& text = m_words[word];
    const bool isInsideWord = start <= 0 && size_t(-start) + kGroupBytes <= text.size();
    for (int other = 0; other < (isInsideWord ? 1 : kByteClasses); ++other) { // For the one byte outside the word.
        std::array<char, kGroupBytes> group{};
        for (int index = -start; char& byte : group) {
            byte = index >= 0 && index < std::ssize(text) ? text[size_t(index)] : char(other);
            ++index;
        }
        const quint32 code = codeOfGroup(group.data());
        m_codeBits[code / 64] |= quint64(1) << (code % 64);
        m_candidates.push_back({code, start, word});
    }
}

[[gnu::noinline]] bool WordFinder::isWordAround(std::string_view text, size_t group) const {
    const quint32 code = codeOfGroup(text.data() + group);
    for (auto each = std::ranges::lower_bound(m_candidates, code, {}, &Candidate::code);
         each != m_candidates.end() && each->code == code; ++each) {
        const std::string& word = m_words[each->word];
        const qint64 start = qint64(group) + each->start;
        const auto isSame = [](char wanted, char c) { return wanted == (isAsciiUpper(c) ? c | 0x20 : c); };
        if (start >= 0 && size_t(start) + word.size() <= text.size() &&
            std::equal(word.begin(), word.end(), text.begin() + start, isSame))
            return true;
    }
    return false;
}

[[gnu::flatten]] bool WordFinder::isAnyIn(std::string_view text) const {
    const auto isIn = [text](const std::string& word) {
        const bool lacksStart = !word.empty() && !isAsciiLower(word[0]) && text.find(word[0]) == std::string_view::npos;
        return word.empty() || (!lacksStart && findAnyCase(text, word) < text.size());
    };
    if (std::ranges::any_of(m_shortWords, isIn))
        return true;
    if (text.size() < kGroupBytes)
        return text.size() == kShortestInTable && std::ranges::any_of(m_words, isIn);
    const auto bitAt = [bits = m_codeBits.data(), bytes = text.data()](size_t group) {
        const quint32 code = codeOfGroup(bytes + group);
        return bits[code / 64] >> (code % 64);
    };
    const auto isWordAt = [&](size_t group) { return (bitAt(group) & 1) != 0 && isWordAround(text, group); };
    const size_t last = text.size() - kGroupBytes;
    size_t at = 0;
    for (; at + 6 <= last; at += 8) {
        if (((bitAt(at) | bitAt(at + 2) | bitAt(at + 4) | bitAt(at + 6)) & 1) == 0) [[likely]]
            continue;
        if (isWordAt(at) || isWordAt(at + 2) || isWordAt(at + 4) || isWordAt(at + 6))
            return true;
    }
    // At most three groups are left, and then the one at the very end.
    return isWordAt(std::min(at, last)) || isWordAt(std::min(at + 2, last)) || isWordAt(std::min(at + 4, last)) ||
           isWordAt(last);
}

} // namespace tw

#include "formats/console/literal_prefilter.h"

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/literals.h"

#include <re2/filtered_re2.h>

#include <algorithm>
#include <numeric>

namespace tw {

std::optional<std::vector<std::string>> wordsOfRegex(const std::string& regex, size_t mostParts,
                                                     std::string_view avoided) {
    re2::FilteredRE2 filter(2);
    int id = 0;
    if (filter.Add(regex, RE2::Quiet, &id) != RE2::NoError)
        return std::nullopt;
    std::vector<std::string> atoms;
    filter.Compile(&atoms);
    const auto mayMatch = [&](const std::vector<int>& present) {
        std::vector<int> patterns;
        filter.AllPotentials(present, &patterns);
        return !patterns.empty();
    };
    if (atoms.size() > mostParts || mayMatch({}))
        return std::nullopt;

    // Drop as many atoms (RE2's literal fragments) as possible, the least wanted first. An atom can go if all the
    // dropped atoms together still cannot make a match.
    std::vector<int> order(atoms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int atom) {
        return std::pair(!contains(atoms[size_t(atom)], avoided), atoms[size_t(atom)].size());
    });
    std::vector<int> harmless;
    std::vector<std::string> words;
    for (const int atom : order) {
        harmless.push_back(atom);
        if (!mayMatch(harmless))
            continue;
        harmless.pop_back();
        words.push_back(atoms[size_t(atom)]);
    }
    return words;
}

bool LiteralPrefilter::add(std::string_view word) {
    // Stars may come from a masked secret, and are then not in the raw bytes. Use the longest part without a star.
    const QByteArrayList parts = toBytes(word).split('*');
    const QByteArray& longest = *std::ranges::max_element(parts, {}, &QByteArray::size);
    for (const QChar c : QString::fromUtf8(longest)) {
        if (c.unicode() >= 0x80 && c.toUpper() != c.toLower())
            return false;
        m_isAscii = m_isAscii && c.unicode() < 0x80;
    }
    m_words.push_back(longest.toLower().toStdString());
    return !longest.isEmpty();
}

std::optional<LiteralPrefilter> LiteralPrefilter::ofText(std::string_view text) {
    LiteralPrefilter prefilter;
    return prefilter.add(text) ? std::optional(prefilter) : std::nullopt;
}

std::optional<LiteralPrefilter> LiteralPrefilter::ofRegex(const std::string& regex) {
    constexpr size_t kMostAtoms = 200;
    constexpr size_t kMostWords = 8;
    const auto words = wordsOfRegex(regex, kMostAtoms);
    LiteralPrefilter prefilter;
    if (!words || words->size() > kMostWords ||
        !std::ranges::all_of(*words, [&](const std::string& word) { return prefilter.add(word); }))
        return std::nullopt;
    return prefilter;
}

bool LiteralPrefilter::isAnyIn(std::string_view text) const {
    return std::ranges::any_of(m_words,
                               [text](const std::string& word) { return findAnyCase(text, word) < text.size(); });
}

std::string LiteralPrefilter::asRawRegex() const {
    const std::string codes = "(\x1B\\[[0-?]*[@-~]|[\x01-\x08\x0B\x0C\x0E-\x1F])*";
    std::string regex;
    for (const std::string& word : m_words) {
        for (const char byte : word) {
            if (byte < ' ' || quint8(byte) >= 0x7F)
                return {};
            regex += (contains(R"(.[\(*+?{|^$))", {&byte, 1}) ? "\\" : "") + (byte + codes);
        }
        regex += '|';
    }
    return regex.substr(0, regex.size() - 1);
}

std::vector<size_t> LiteralPrefilter::placesIn(std::string_view segments) const {
    std::vector<size_t> places;
    const auto collect = [&](auto find) {
        const auto known = qsizetype(places.size());
        for (size_t at = 0; at < segments.size() && (at += find(segments.substr(at))) < segments.size();) {
            places.push_back(at);
            at += findLineEnd(segments.substr(at)) + 1;
        }
        std::inplace_merge(places.begin(), places.begin() + known, places.end());
    };
    if (!m_isAscii && !isUtf8(segments)) {
        collect([](std::string_view) { return size_t(0); });
        return places;
    }
    collect(findStrayControl);
    for (const std::string& word : m_words)
        collect([&](std::string_view bytes) { return findAnyCase(bytes, word); });
    return places;
}

} // namespace tw

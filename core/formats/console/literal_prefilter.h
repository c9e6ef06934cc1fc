#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tw {

/// Words in lower case, one of which occurs in every match of the regular expression. Short words are avoided, and
/// before them those with `avoided` in them. Nothing if there are no such words, or if it has over `mostParts` literal
/// parts.
[[nodiscard]] std::optional<std::vector<std::string>> wordsOfRegex(const std::string& regex, size_t mostParts,
                                                                   std::string_view avoided = {});

/// A few literal words, at least one of which occurs in every match of a search pattern. Looking for them in the raw
/// bytes avoids collapsing most of a log. No word contains `*`, so a word that occurs in a masked row also occurs in
/// the file.
class LiteralPrefilter {
public:
    /// Nothing if the regular expression has no such words, or too many.
    [[nodiscard]] static std::optional<LiteralPrefilter> ofRegex(const std::string& regex);
    /// Nothing if the text has non-ASCII letters with an upper and a lower case.
    [[nodiscard]] static std::optional<LiteralPrefilter> ofText(std::string_view text);

    /// True if the text contains one of the words, ignoring ASCII case.
    [[nodiscard]] bool isAnyIn(std::string_view text) const;
    /// Ascending offsets into `segments`, with at least one in each segment that contains a word or that may hide one
    /// behind an escape code or in another encoding.
    [[nodiscard]] std::vector<size_t> placesIn(std::string_view segments) const;
    /// A POSIX extended regular expression that finds any of the words in raw bytes, even with escape codes inside a
    /// word. Empty if the words' bytes depend on the encoding.
    [[nodiscard]] std::string asRawRegex() const;

private:
    [[nodiscard]] bool add(std::string_view word);

    std::vector<std::string> m_words; ///< In lower case.
    bool m_isAscii = true;
};

} // namespace tw

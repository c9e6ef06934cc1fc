#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tw {

/// Words of which every match of a pattern holds one. Looking for them in raw bytes spares folding most of a log.
/// No word has a star, so a row that holds one after masking holds it in the file too.
class LiteralPrefilter {
public:
    /// Nothing if the regular expression has no such words, or too many.
    [[nodiscard]] static std::optional<LiteralPrefilter> ofRegex(const std::string& regex);
    /// Nothing if the text has letters beyond ASCII that have another case.
    [[nodiscard]] static std::optional<LiteralPrefilter> ofText(std::string_view text);

    /// Whatever the case of its ASCII letters.
    [[nodiscard]] bool isAnyIn(std::string_view text) const;
    /// Rising places in whole segments, among them one in each segment that has a word or that hides one: behind an
    /// escape code, or in another encoding.
    [[nodiscard]] std::vector<size_t> placesIn(std::string_view segments) const;
    /// An extended regular expression for the raw bytes of any of them, also with escape codes inside. Empty if their
    /// bytes depend on the encoding.
    [[nodiscard]] std::string asRawRegex() const;

private:
    [[nodiscard]] bool add(std::string_view word);

    std::vector<std::string> m_words; ///< In lower case.
    bool m_isAscii = true;
};

} // namespace tw

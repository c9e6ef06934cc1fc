#pragma once

#include <QtGlobal>

#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// Looks for any number of words in one pass, whatever the case of their ASCII letters. It is made for texts that
/// seldom hold one: it looks up every second group of four bytes in a table, and compares words only where that says
/// so.
class WordFinder {
public:
    explicit WordFinder(const std::vector<std::string>& words);

    [[nodiscard]] bool isAnyIn(std::string_view text) const;

private:
    /// A word may begin `start` bytes after a group with this code. That is negative if the group lies inside the word.
    struct Candidate {
        quint32 code = 0;
        int start = 0;
        size_t word = 0;
    };

    void addGroup(size_t word, int start);
    [[nodiscard]] bool isWordAround(std::string_view text, size_t group) const;

    std::vector<std::string> m_words;      ///< In lower case, like the next.
    std::vector<std::string> m_shortWords; ///< Too short for the table.
    std::vector<quint64> m_codeBits;
    std::vector<Candidate> m_candidates; ///< Sorted by code.
};

} // namespace tw

#pragma once

#include <QtGlobal>

#include <string>
#include <string_view>

namespace tw {

/// What a script, a launcher or a job's wrapper says in its own words as it ends.
struct LastWords {
    enum Meaning : quint8 {
        None,
        Succeeded,    ///< The training is complete, or its launcher reports success.
        Left,         ///< The program came to an orderly end, which it may also do after it has given up.
        Interrupted,  ///< Someone stopped it.
        EndingRanks,  ///< A launcher ends its ranks. If one of them has failed, it says so next.
        UploadFailed, ///< Its results did not reach a hub or a tracker.
    };

    Meaning meaning = None;
    std::string phrase; ///< The words that say so, without digits.
};

[[nodiscard]] LastWords lastWordsIn(std::string_view line);
/// A regular expression that matches every line with last words, and some others.
[[nodiscard]] std::string patternOfLastWords();

} // namespace tw

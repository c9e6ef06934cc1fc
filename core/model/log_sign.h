#pragma once

#include <QString>

#include <array>
#include <string>

namespace tw {

/// A text in a console log that shows what a job is doing, or how it ended.
struct LogSign {
    /// Where a line holds several signs, the meaning that comes first here decides.
    static constexpr std::array kMeanings{
        "launch",         "output_dir",    "training", "settings",    "launcher",      "closed",
        "finished",       "traceback",     "chained",  "fatal_next",  "harmless_next", "harmless_this",
        "scale_floor",    "harmless_last", "stopped",  "downloading", "loading",       "preparing",
        "evaluating_set", "evaluating",    "saved",    "saving"};

    QString meaning;
    std::string text;
    std::string marker;     ///< The sign counts only in a line that holds this text too.
    bool isBarName = false; ///< The text is the start of a progress bar's name.
};

} // namespace tw

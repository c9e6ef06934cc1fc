#pragma once

#include <QtGlobal>

#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// The first lines of a launch. A program that is started again into the same log begins with the same lines, apart
/// from their times, pids and other numbers.
class LaunchOpening {
public:
    static constexpr size_t kMostLines = 4;
    /// An opening line that comes again within this many lines is one that each rank prints.
    static constexpr int kWatchedLines = 200;

    /// For each line while the launch shows no error.
    void note(std::string_view line) {
        if (m_seenLines < kWatchedLines)
            noteEarlyLine(line);
    }
    /// `isEveryRankOver` lets a line count that several ranks print, since none of them can still be starting.
    [[nodiscard]] bool isRepeatedBy(std::string_view line, bool isEveryRankOver) const;

private:
    struct Line {
        std::string withoutDigits;
        bool isUnique = true;
    };

    void noteEarlyLine(std::string_view line);

    std::vector<Line> m_lines;
    int m_seenLines = 0;
};

} // namespace tw

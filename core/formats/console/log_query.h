#pragma once

#include "formats/console/literal_prefilter.h"
#include "formats/console/log_row.h"

#include <QString>

#include <memory>

namespace re2 {
class RE2;
}

namespace tw {

/// What a user searches a log for. Matching takes linear time, and any thread may do it.
class LogPattern {
public:
    struct Options {
        bool isRegex = false;
        bool matchesCase = false;
    };

    LogPattern(const QString& text, Options options);
    ~LogPattern();
    Q_DISABLE_COPY_MOVE(LogPattern)

    /// Empty unless the regular expression is wrong, in which case nothing matches.
    [[nodiscard]] QString error() const;
    [[nodiscard]] const LiteralPrefilter* prefilter() const { return m_prefilter ? &*m_prefilter : nullptr; }
    /// Matches against the row as it is shown, with secrets masked. Otherwise a search could confirm a guess at a
    /// secret.
    [[nodiscard]] bool matches(std::string_view text) const;
    /// The start and the length of the first `most` matches that are not empty.
    [[nodiscard]] QList<std::pair<int, int>> spansIn(const QString& text, qsizetype most) const;

private:
    /// Threads that share an RE2 take turns at its lock for every row.
    [[nodiscard]] const re2::RE2& regexOfThisThread() const;

    std::string m_text;
    bool m_matchesCase;
    bool m_isLiteral; ///< A plain text search is enough, with no regular expression.
    std::optional<LiteralPrefilter> m_prefilter;
    std::shared_ptr<const re2::RE2> m_regex;
};
using PatternPtr = std::shared_ptr<const LogPattern>;

/// Selects the rows that meet every condition that is set.
struct LogQuery {
    bool onlyProblems = false;
    std::optional<int> rank = {};
    PatternPtr pattern = {};

    [[nodiscard]] bool takesAll() const { return !onlyProblems && !rank && !pattern; }
    [[nodiscard]] bool takes(std::string_view text, LogRow::Kind kind) const;
    bool operator==(const LogQuery&) const = default;
};

} // namespace tw

#pragma once

#include "formats/console/failures/exception_rules.h"

#include <deque>

namespace tw {

/// A line of a log that reports an error.
struct LoggedError {
    Diagnosis diagnosis;
    std::string_view text;
    qint64 line = 0;
    const Traceback* traceback = nullptr; ///< Null if the line ends none.
};

/// Picks the cause among the errors of one launch, in the order of the log. docs/reference/failures.md has the method.
class CauseFinder {
public:
    /// A caught error is left behind once this many lines have followed that belong to no error.
    static constexpr int kLinesAfterHarmlessError = 50;

    /// Any line from the first traceback on.
    void noteContext(std::string_view text);
    void noteOrdinaryLine() { m_ordinaryLines += m_ordinaryLines < kLinesAfterHarmlessError ? 1 : 0; }
    void offer(Cause& cause, const LoggedError& error);

    /// True if the program caught the error and clearly went on.
    [[nodiscard]] bool isLeftBehind(const Cause& cause) const {
        return cause.isCaught && !m_hasFallout && m_ordinaryLines == kLinesAfterHarmlessError;
    }
    /// True once a launcher has reported that a process died, and not of a signal that asked it to end.
    [[nodiscard]] bool hasReportedDeath() const { return m_hasReportedDeath; }

private:
    [[nodiscard]] bool replaces(const Cause& cause, const LoggedError& error) const;
    [[nodiscard]] bool replacesEarlierLink(const Cause& cause, const LoggedError& error) const;
    /// True if the same script has died again, with nothing to suggest that it runs as several ranks.
    [[nodiscard]] bool isRetry(const Cause& cause, const LoggedError& error) const;
    void take(Cause& cause, const LoggedError& error, std::optional<int> rank);

    std::deque<std::string> m_context;
    int m_ordinaryLines = 0;   ///< Since the cause.
    qint64 m_lastLinkLine = 0; ///< Where the cause's chain of exceptions ends so far.
    std::string m_script;      ///< That the cause ended.
    bool m_isGuess = false;
    bool m_isWrapper = false;
    bool m_hasReportedDeath = false;
    bool m_hasFallout = false; ///< Other ranks have lost touch, as they do when one has left its loop over an error.
    /// The cause before the first retry. If a launcher then reports, the retries were other ranks after all.
    std::optional<Cause> m_beforeRetries;
};

/// A line of a log as evidence: of bounded length, with secrets masked.
[[nodiscard]] QString asEvidence(std::string_view text);

} // namespace tw

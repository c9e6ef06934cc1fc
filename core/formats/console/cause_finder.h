#pragma once

#include "model/cause.h"

#include <deque>

namespace tw {

/// Picks the cause among the errors of one launch, in the order of the log. docs/health.md has the method.
class CauseFinder {
public:
    /// Any line from the first traceback on.
    void noteContext(std::string_view text);
    /// The line says that the traceback which follows continues the one before.
    void noteChain(std::string_view text, qint64 line, const Cause& cause);
    void offer(Cause& cause, const Signature& signature, std::string_view text, qint64 line);

private:
    std::deque<std::string> m_context;
    bool m_isCauseLatest = false; ///< Its rank has reported nothing since.
    bool m_isChained = false;
};

/// A line of a log as evidence: of bounded length, with secrets masked.
[[nodiscard]] QString asEvidence(std::string_view text);

} // namespace tw

#pragma once

#include "text/literals.h"

#include <functional>
#include <string>

namespace tw {

/// Cuts console output at `\r`, `\n` and cursor movements, and drops escape codes and other control characters.
/// The pieces are the same wherever the input is cut.
class TerminalSplitter {
public:
    static constexpr size_t kLongestPiece = size_t(kMiB); ///< What is longer goes on in another piece.

    enum class End : quint8 { Newline, Return, CursorUp };
    using Sink = std::function<void(std::string_view text, End end)>;

    void feed(std::string_view bytes, const Sink& sink);
    /// Text whose end has not come yet.
    [[nodiscard]] std::string_view pending() const { return m_text; }

private:
    enum class Mode : quint8 { Text, Escape, Sequence, Title };

    void control(char byte, const Sink& sink);
    void escaped(char byte, const Sink& sink);
    void finish(End end, const Sink& sink);

    Mode m_mode = Mode::Text;
    std::string m_text;
};

} // namespace tw

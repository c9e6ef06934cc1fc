#pragma once

#include "logs/folded_log.h"
#include "logs/terminal.h"
#include "text/encoding.h"

namespace tw {

/// Is told of each line of text and each drawing of a bar, in the order of the file.
class LogListener {
public:
    LogListener() = default;
    virtual ~LogListener() = default;
    LogListener(const LogListener&) = default;
    LogListener& operator=(const LogListener&) = default;

    virtual void onText(std::string_view text, qint64 line) = 0;
    virtual void onBar(const Bar& bar, bool isNested) = 0;
};

/// Turns the bytes of a console log into a FoldedLog. The result is the same wherever the bytes are cut.
class LogFolder {
public:
    void feed(std::string_view bytes, LogListener* listener = nullptr);
    /// Goes on at a later line of the file, after its first bytes have shown its encoding.
    void skipTo(qint64 line);
    void trim(qint64 rows) { m_state.log.trim(rows); }

    /// Includes the unterminated end of the file, which is where a live bar always is.
    /// The listener hears only of that end, and will hear of it again from feed().
    [[nodiscard]] FoldedLog current(LogListener* listener = nullptr) const;

private:
    struct State {
        FoldedLog log;
        qint64 line = 1;
        bool lineHasContent = false;
        bool followsBar = false;

        void add(std::string_view piece, TerminalSplitter::End end, LogRow::Kind textKind, LogListener* listener);
    };

    BomFilter m_filter;
    TerminalSplitter m_splitter;
    State m_state;
};

} // namespace tw

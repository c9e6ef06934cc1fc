#include "logs/log_folder.h"

namespace tw {

void LogFolder::State::add(std::string_view piece, TerminalSplitter::End end, LogRow::Kind textKind,
                           LogListener* listener) {
    using End = TerminalSplitter::End;
    QByteArray converted;
    if (!isUtf8(piece)) {
        converted = decodeText(piece).toUtf8();
        piece = view(converted);
    }
    lineHasContent = lineHasContent || !piece.empty();
    piece = piece.substr(0, piece.find_last_not_of(" \t") + 1);
    while (!piece.empty()) {
        const auto bar = parseBar(piece);
        followsBar = bar.has_value();
        if (const size_t length = bar ? log.textBefore(*bar, piece) : piece.size(); length > 0) {
            log.addText(piece.substr(0, length), line, bar ? LogRow::Text : textKind);
            if (listener)
                listener->onText(piece.substr(0, length), line);
            piece.remove_prefix(length);
            continue;
        }
        log.drawBar(*bar, piece.substr(0, bar->length), line, end == End::CursorUp);
        if (listener)
            listener->onBar(*bar, end == End::CursorUp);
        piece.remove_prefix(qMin(piece.find_first_not_of(' ', bar->length), piece.size()));
    }
    if (end != End::Newline)
        return;
    if (!lineHasContent && !followsBar) // After a bar, an empty line is tqdm moving down to a nested one.
        log.addText({}, line);
    lineHasContent = false;
    ++line;
}

void LogFolder::feed(std::string_view bytes, LogListener* listener) {
    m_splitter.feed(m_filter.feed(bytes), [&](std::string_view piece, TerminalSplitter::End end) {
        m_state.add(piece, end, LogRow::Text, listener);
    });
}

void LogFolder::skipTo(qint64 line) {
    m_splitter = {};
    m_state = {};
    m_state.line = line;
}

FoldedLog LogFolder::current(LogListener* listener) const {
    State state = m_state;
    state.add(withoutCutCharacter(m_splitter.pending()), TerminalSplitter::End::Return, LogRow::Unfinished, listener);
    return std::move(state.log);
}

} // namespace tw

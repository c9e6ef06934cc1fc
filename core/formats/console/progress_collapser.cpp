#include "formats/console/progress_collapser.h"

#include "base/bytes.h"
#include "base/encoding.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Redraws a bar's blocks as `#`, as tqdm does in ASCII. In GBK a block is two bytes that belong to no language, so the
/// encoding of a line with blocks cannot be detected.
std::string withAsciiBlocks(std::string line) {
    const size_t start = line.find("%|");
    const size_t end = start == std::string::npos ? start : line.find('|', start + 2);
    if (end == std::string::npos)
        return line;
    static const RE2 block("[\\x80-\\xFF]{2}", RE2::Latin1);
    std::string blocks = line.substr(start, end - start);
    RE2::GlobalReplace(&blocks, block, "#");
    return line.replace(start, end - start, blocks);
}

} // namespace

void ProgressCollapser::feed(std::string_view bytes, LogListener& listener) {
    m_cutter.feed(bytes, [&](std::string_view segments, qint64 offset) {
        if (offset == m_start && m_start > 0) {
            m_state.line += countNewlines(segments);
            m_state.lineHasContent = !segments.ends_with('\n');
        } else if (m_prefilter) {
            foldCandidates(segments, offset, listener);
        } else {
            fold(m_state, segments, offset, listener);
        }
    });
}

void ProgressCollapser::peek(LogListener& listener) const {
    if (reached() == m_start && m_start > 0)
        return;
    State state = m_state;
    fold(state, withoutCutCharacter(m_cutter.pending()), m_cutter.pendingOffset(), listener);
    endRedraw(state, listener);
}

void ProgressCollapser::foldCandidates(std::string_view segments, qint64 offset, LogListener& listener) {
    size_t done = 0;
    for (const size_t place : m_prefilter->placesIn(segments)) {
        if (place < done)
            continue;
        const std::string_view before = segments.substr(done, place - done);
        const size_t start = done + findLastSegment(before);
        m_state.line += countNewlines(before);
        done = place + findLineEnd(segments.substr(place)) + 1;
        fold(m_state, segments.substr(start, done - start), offset + qint64(start), listener);
    }
    m_state.line += countNewlines(segments.substr(done));
    if (done > 0)
        m_lastCandidateEnd = offset + qint64(done);
    if (m_lastCandidateEnd && offset - *m_lastCandidateEnd <= TerminalLines::kReach)
        m_hasMissedErasure = m_hasMissedErasure || hasEraseCode(segments);
}

void ProgressCollapser::fold(State& state, std::string_view segments, qint64 offset, LogListener& listener) const {
    std::string scratch;
    for (std::string_view rest = segments.substr(offset == 0 && segments.starts_with(kUtf8Mark) ? 3 : 0);
         !rest.empty();) {
        state.serial = offset + qint64(segments.size() - rest.size());
        add(state, takePiece(rest, scratch), listener);
    }
}

void ProgressCollapser::endRedraw(State& state, LogListener& listener) const {
    if (!state.screen.isRedrawing())
        return;
    for (const qint64 serial : state.screen.endRedraw(state.serial)) {
        if (!m_prefilter)
            listener.onReplaced(serial);
    }
}

void ProgressCollapser::add(State& state, const TerminalText& piece, LogListener& listener) const {
    if (piece.clearsRest)
        state.screen.erase(false, state.lineHasContent);
    if (!piece.text.empty() || piece.end == TerminalText::Newline)
        endRedraw(state, listener);
    if (!piece.text.empty())
        addRows(state, piece, listener);
    if (piece.end == TerminalText::CursorUp || piece.end == TerminalText::CursorDown)
        state.screen.move(piece.end == TerminalText::CursorUp ? -piece.lines : piece.lines, state.lineHasContent);
    else if (piece.end == TerminalText::EraseLine || piece.end == TerminalText::EraseDown)
        state.screen.erase(piece.end == TerminalText::EraseDown, state.lineHasContent);
    if (piece.end != TerminalText::Newline)
        return;
    if (!state.lineHasContent && !state.followsBar) { // After a bar, an empty line is tqdm moving down to a nested one.
        state.screen.addRow(state.serial, false);
        listener.onText({{}, state.line, state.serial, LogRow::Text});
    }
    state.lineHasContent = false;
    state.screen.addNewline();
    ++state.line;
}

void ProgressCollapser::addRows(State& state, const TerminalText& piece, LogListener& listener) const {
    std::string_view text = piece.text;
    QByteArray converted;
    if (!isUtf8(text)) {
        // The blank keeps stray bytes at the start of a line from being taken for a file's byte-order mark.
        converted = decodeText(withAsciiBlocks(' ' + std::string(text))).mid(1).toUtf8();
        text = view(converted);
    }
    state.lineHasContent = true;
    while (text.ends_with(' ') || text.ends_with('\t'))
        text.remove_suffix(1);
    while (!text.empty()) {
        std::optional<Bar> bar = parseBar(text);
        // Text that another print appends would end in a newline.
        if (bar && bar->isEndGuessed && piece.end != TerminalText::Newline)
            bar->length = text.size();
        state.followsBar = bar.has_value();
        if (const size_t length = bar ? state.bars.textBefore(*bar, text) : text.size(); length > 0) {
            const bool isWhole = bar || piece.end != TerminalText::None;
            state.screen.addRow(state.serial, false);
            listener.onText(
                {text.substr(0, length), state.line, state.serial++, isWhole ? LogRow::Text : LogRow::Unfinished});
            text.remove_prefix(length);
            continue;
        }
        const bool isNested = piece.end == TerminalText::CursorUp;
        if (const auto replaced = m_prefilter ? std::nullopt : state.bars.draw(*bar, state.serial, isNested))
            listener.onReplaced(*replaced);
        state.screen.addRow(state.serial, true);
        listener.onBar({text.substr(0, bar->length), state.line, state.serial++, LogRow::Progress}, *bar, isNested);
        text.remove_prefix(qMin(text.find_first_not_of(' ', bar->length), text.size()));
    }
}

} // namespace tw

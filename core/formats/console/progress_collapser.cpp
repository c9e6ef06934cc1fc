#include "formats/console/progress_collapser.h"

#include "base/bytes.h"
#include "base/encoding.h"

#include <QtEndian>

#include <re2/re2.h>

#include <algorithm>

namespace tw {
namespace {

/// Redraws a bar's blocks as `#`, as tqdm does in ASCII. In GBK a block is two bytes that belong to no language, so the
/// encoding of a line with blocks cannot be detected.
[[gnu::noinline]] std::string withAsciiBlocks(std::string line) {
    const size_t start = line.find("%|");
    const size_t end = start == std::string::npos ? start : line.find('|', start + 2);
    if (end == std::string::npos)
        return line;
    static const RE2 block("[\\x80-\\xFF]{2}", RE2::Latin1);
    std::string blocks = line.substr(start, end - start);
    RE2::GlobalReplace(&blocks, block, "#");
    return line.replace(start, end - start, blocks);
}

/// Much quicker on a short text than a call of isUtf8().
bool isAsciiText(std::string_view text) {
    constexpr size_t kWord = sizeof(quint64);
    if (text.size() < kWord)
        return std::ranges::all_of(text, [](char c) { return quint8(c) < 0x80; });
    auto bits = qFromUnaligned<quint64>(text.data() + text.size() - kWord);
    for (size_t at = 0; at + kWord <= text.size(); at += kWord)
        bits |= qFromUnaligned<quint64>(text.data() + at);
    return (bits & 0x8080808080808080) == 0;
}

/// True if so many of the first segments hold a word that picking them out would take longer than parsing all.
bool areWordsDense(std::string_view segments, const LiteralPrefilter& prefilter) {
    constexpr size_t kSample = 4 * kKiB;
    constexpr size_t kLeastPlaces = 20;
    return segments.size() >= kSample &&
           prefilter.placesIn(segments.substr(0, findLastSegment(segments.substr(0, kSample)))).size() >= kLeastPlaces;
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
    if (areWordsDense(segments, *m_prefilter)) {
        fold(m_state, segments, offset, listener);
        done = segments.size();
    }
    for (const size_t place : m_prefilter->placesIn(segments.substr(0, segments.size() - done))) {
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

[[gnu::flatten]] void ProgressCollapser::addRows(State& state, const TerminalText& piece, LogListener& listener) const {
    std::string_view text = piece.text;
    QByteArray converted;
    size_t knownStart = state.parser.knownStartOf(text);
    if (const std::string_view rest = text.substr(knownStart); !isAsciiText(rest) && !isUtf8(rest)) {
        // The blank keeps stray bytes at the start of a line from being taken for a file's byte-order mark.
        converted = decodeText(withAsciiBlocks(' ' + std::string(text))).mid(1).toUtf8();
        text = view(converted);
        knownStart = 0;
    }
    state.lineHasContent = true;
    for (constexpr std::string_view kBlanks = "        "; text.ends_with(kBlanks);) // A bar is cleared with blanks.
        text.remove_suffix(kBlanks.size());
    while (text.ends_with(' ') || text.ends_with('\t'))
        text.remove_suffix(1);
    for (knownStart = knownStart < text.size() ? knownStart : 0; !text.empty(); knownStart = 0) {
        Bar* bar = state.parser.parse(text, knownStart);
        // Text that another print appends would end in a newline.
        if (bar && bar->isEndGuessed && piece.end != TerminalText::Newline)
            bar->length = text.size();
        state.followsBar = bar != nullptr;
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

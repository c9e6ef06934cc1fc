#include "formats/console/terminal.h"

#include "base/bytes.h"
#include "base/encoding.h"

#include <algorithm>
#include <charconv>

namespace tw {
namespace {

constexpr char kEscape = 0x1B;

bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

/// Takes the rest of an escape code. Any control character ends the code, so an unfinished code cannot swallow a line.
void takeEscapeCode(std::string_view& bytes, TerminalText& piece) {
    const std::string_view code = bytes.substr(0, findControl(bytes));
    const auto firstFrom = [code](size_t at, quint8 least) {
        while (at < code.size() && quint8(code[at]) < least)
            ++at;
        return at;
    };
    size_t last = firstFrom(0, 0x30);
    const char kind = last < code.size() ? code[last] : '\0';
    if (kind == '[' || kind == ']') // A CSI sequence ends in a letter, and a window title at a control character.
        last = kind == '[' ? firstFrom(last + 1, 0x40) : code.size();
    bytes.remove_prefix(std::min(last + 1, code.size()));
    const char command = kind == '[' && last < code.size() ? code[last] : '\0';
    if (command < 'A' || command > 'K') // Most codes only set colours.
        return;
    int number = 0;
    std::from_chars(code.data() + 1, code.data() + last, number);
    if (command == 'A' || command == 'F' || command == 'B' || command == 'E') {
        piece.end = command == 'A' || command == 'F' ? TerminalText::CursorUp : TerminalText::CursorDown;
        piece.lines = qMax(1, number);
    } else if (command == 'G') {
        piece.end = TerminalText::Return;
    } else if (command == 'J' && number == 0) {
        piece.end = TerminalText::EraseDown;
    } else if (command == 'K' && number == 2) {
        piece.end = TerminalText::EraseLine;
    } else if (command == 'K' && number == 0) {
        piece.clearsRest = true;
    }
}

} // namespace

void SegmentSplitter::feed(std::string_view bytes, const Sink& sink) {
    while (!bytes.empty()) {
        if (m_offset % kLongSegment == 0 && m_offset - m_pendingOffset >= kLongSegment) {
            const std::string cutCharacter = m_pending.substr(withoutCutCharacter(m_pending).size());
            m_pending.resize(m_pending.size() - cutCharacter.size());
            sink(m_pending += '\r', std::exchange(m_pendingOffset, m_offset));
            m_pending = cutCharacter;
        }
        const std::string_view part = bytes.substr(0, size_t(kLongSegment - m_offset % kLongSegment));
        const size_t first = findLineEnd(part) + 1;
        const size_t whole = first > part.size() ? 0 : findLastSegment(part);
        if (whole > 0) {
            sink(m_pending.append(part, 0, first), m_pendingOffset);
            sink(part.substr(first, whole - first), m_offset + qint64(first));
            m_pending.clear();
            m_pendingOffset = m_offset + qint64(whole);
        }
        m_pending.append(part, whole);
        m_offset += qint64(part.size());
        bytes.remove_prefix(part.size());
    }
}

size_t findLastSegment(std::string_view bytes) {
    return size_t(bytes.rend() - std::find_if(bytes.rbegin(), bytes.rend(), [](char byte) { return isLineEnd(byte); }));
}

bool hasEraseCode(std::string_view bytes) {
    for (size_t at = bytes.find(kEscape); at != std::string_view::npos; at = bytes.find(kEscape)) {
        TerminalText piece;
        bytes.remove_prefix(at + 1);
        takeEscapeCode(bytes, piece);
        if (piece.clearsRest || piece.end == TerminalText::EraseLine || piece.end == TerminalText::EraseDown)
            return true;
    }
    return false;
}

TerminalText takePiece(std::string_view& bytes, std::string& scratch) {
    if (const size_t end = findControl(bytes); end < bytes.size() && isLineEnd(bytes[end])) { // It has no codes.
        const TerminalText whole{{bytes.data(), end},
                                 bytes[end] == '\n' ? TerminalText::Newline : TerminalText::Return};
        bytes.remove_prefix(end + 1);
        return whole;
    }
    scratch.clear();
    TerminalText piece;
    while (true) {
        const std::string_view text = bytes.substr(0, findControl(bytes));
        const bool isLast = text.size() == bytes.size();
        const char control = isLast ? '\0' : bytes[text.size()];
        bytes.remove_prefix(text.size() + (isLast ? 0 : 1));
        if (control == kEscape)
            takeEscapeCode(bytes, piece);
        else if (isLineEnd(control))
            piece.end = control == '\n' ? TerminalText::Newline : TerminalText::Return;
        if (piece.end != TerminalText::None || isLast) {
            piece.text = scratch.empty() ? text : scratch.append(text);
            return piece;
        }
        scratch += text;
        bytes.remove_prefix(findNonZero(bytes)); // A log that was truncated while open starts with a run of zeros.
    }
}

} // namespace tw

#include "logs/terminal.h"

#include "text/encoding.h"

#include <algorithm>

namespace tw {
namespace {

constexpr char kEscape = 0x1B;

bool isControl(char byte) { return (quint8(byte) < 0x20 && byte != '\t') || byte == 0x7F; }

} // namespace

void TerminalSplitter::feed(std::string_view bytes, const Sink& sink) {
    while (!bytes.empty()) {
        size_t used = 1;
        if (isControl(bytes.front())) {
            control(bytes.front(), sink);
        } else if (m_mode != Mode::Text) {
            escaped(bytes.front(), sink);
        } else {
            if (m_text.size() == kLongestPiece) {
                const std::string cut = m_text.substr(withoutCutCharacter(m_text).size());
                m_text.resize(m_text.size() - cut.size());
                finish(End::Return, sink);
                m_text = cut;
            }
            const std::string_view room = bytes.substr(0, kLongestPiece - m_text.size());
            used = size_t(std::ranges::find_if(room, [](char byte) { return isControl(byte); }) - room.begin());
            m_text.append(room.data(), used);
        }
        bytes.remove_prefix(used);
    }
}

void TerminalSplitter::control(char byte, const Sink& sink) {
    // Any control character ends an escape code, so an unfinished one never swallows the lines after it.
    m_mode = byte == kEscape ? Mode::Escape : Mode::Text;
    if (byte == '\n' || byte == '\r')
        finish(byte == '\n' ? End::Newline : End::Return, sink);
}

void TerminalSplitter::escaped(char byte, const Sink& sink) {
    if (m_mode == Mode::Escape) {
        if (byte == '[')
            m_mode = Mode::Sequence;
        else if (byte == ']')
            m_mode = Mode::Title;
        else if (quint8(byte) >= 0x30)
            m_mode = Mode::Text;
    } else if (m_mode == Mode::Sequence && quint8(byte) >= 0x40) {
        m_mode = Mode::Text;
        if (byte == 'A' || byte == 'F')
            finish(End::CursorUp, sink);
        else if (byte == 'G')
            finish(End::Return, sink);
    }
}

void TerminalSplitter::finish(End end, const Sink& sink) {
    sink(m_text, end);
    m_text.clear();
}

} // namespace tw

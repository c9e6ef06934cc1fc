#include "formats/text_parser.h"

#include "base/bytes.h"

namespace tw {

void TextParser::rewind() {
    m_offset = m_awaited = 0;
    m_holes.clear();
    m_decoder.reset();
}

void TextParser::resume(qint64 fileSize, const Parser* /*earlier*/) {
    m_fileSize = fileSize;
    m_awaited = 0;
}

void TextParser::feed(std::string_view bytes) {
    if (m_offset == 0)
        m_decoder = LogDecoder::forStart(bytes);
    m_awaited = 0;
    if (m_offset == 0 && LogDecoder::mayBeNeededFor(bytes))
        m_awaited = qint64(bytes.size());
    else if (!m_decoder && m_offset + qint64(bytes.size()) == m_fileSize)
        m_awaited = qint64(bytes.size() - (bytes.find_last_not_of('\0') + 1));
    bytes.remove_suffix(size_t(m_awaited));
    if (!m_decoder)
        findZeros(bytes);
    m_offset += qint64(bytes.size());
    if (!m_decoder) {
        take(bytes);
        return;
    }
    for (std::string_view text;
         m_decoder->textGiven() <= m_decoder->textLimit() && !(text = m_decoder->next(bytes)).empty();)
        take(text);
}

void TextParser::findZeros(std::string_view bytes) {
    constexpr qsizetype kMostEdges = 16;
    constexpr std::string_view kZeros("\0\0\0\0\0\0\0\0", 8);
    for (size_t at = 0; m_holes.size() < kMostEdges && (at = bytes.find(kZeros, at)) != std::string_view::npos;) {
        const size_t end = at + findNonZero(bytes.substr(at));
        for (const size_t edge : {at, end - kZeros.size()})
            m_holes += {m_offset + qint64(edge), std::ssize(kZeros)};
        at = end;
    }
}

bool TextParser::skipTo(qint64 offset) {
    m_offset = m_decoder ? m_offset : offset;
    return !m_decoder;
}

Problems TextParser::problemsOf(const QString& path) const {
    if (m_decoder && m_decoder->textGiven() > m_decoder->textLimit())
        return {{.kind = Problem::ExpandsTooFar, .path = path, .amount = m_decoder->textLimit()}};
    if (m_decoder && m_decoder->isBroken())
        return {{Problem::BadCompression, path}};
    if (m_decoder && m_decoder->awaitsMore() && m_offset == m_fileSize)
        return {{Problem::CompressionCut, path}};
    return {};
}

} // namespace tw

#include "runs/sources/text_source.h"

#include "base/bytes.h"

namespace tw {

void TextSource::reset() {
    m_offset = m_awaited = m_holeCount = 0;
    m_decoder.reset();
    forgetText();
}

void TextSource::consume(std::string_view bytes) {
    if (m_offset == 0)
        m_decoder = LogDecoder::forStart(bytes);
    m_awaited = 0;
    if (m_offset == 0 && LogDecoder::mayBeNeededFor(bytes))
        m_awaited = qint64(bytes.size());
    else if (!m_decoder && m_offset + qint64(bytes.size()) == info().size)
        m_awaited = qint64(bytes.size() - (bytes.find_last_not_of('\0') + 1));
    bytes.remove_suffix(size_t(m_awaited));
    relyOn(m_offset, bytes);
    if (!m_decoder)
        watchZeros(bytes);
    m_offset += qint64(bytes.size());
    if (!m_decoder) {
        take(bytes);
        return;
    }
    for (std::string_view text;
         m_decoder->textGiven() <= m_decoder->textLimit() && !(text = m_decoder->next(bytes)).empty();)
        take(text);
}

void TextSource::watchZeros(std::string_view bytes) {
    constexpr int kMostHoles = 8;
    constexpr std::string_view kZeros("\0\0\0\0\0\0\0\0", 8);
    for (size_t at = 0; m_holeCount < kMostHoles && (at = bytes.find(kZeros, at)) != std::string_view::npos;) {
        const size_t end = at + findNonZero(bytes.substr(at));
        for (const size_t edge : {at, end - kZeros.size()})
            watchHole(m_offset + qint64(edge), toBytes(kZeros));
        ++m_holeCount;
        at = end;
    }
}

bool TextSource::jumpTo(const Host& host, qint64 offset) {
    const QByteArray start = host.readRange(path(), 0, qMin(info().size, kKiB)).valueOr({});
    if (start.isEmpty() || LogDecoder::forStart(view(start)))
        return false;
    if (m_offset == 0)
        relyOn(0, view(start));
    m_offset = offset;
    return true;
}

Problems TextSource::contentProblems() const {
    if (m_decoder && m_decoder->textGiven() > m_decoder->textLimit())
        return {{.kind = Problem::ExpandsTooFar, .path = path(), .amount = m_decoder->textLimit()}};
    if (m_decoder && m_decoder->isBroken())
        return {{Problem::BadCompression, path()}};
    if (m_decoder && m_decoder->awaitsMore() && m_offset == info().size)
        return {{Problem::CompressionCut, path()}};
    return {};
}

} // namespace tw

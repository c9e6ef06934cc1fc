#include "runs/log/log_text.h"

#include <algorithm>

namespace tw {

LogCursor::LogCursor(const LogText& text, qint64 offset) : m_text(text), m_offset(offset) {
    const auto later = std::partition_point(text.bookmarks.begin(), text.bookmarks.end(),
                                            [offset](const auto& mark) { return mark->textGiven() <= offset; });
    if (later != text.bookmarks.begin())
        m_decoder.emplace(**(later - 1));
}

std::string_view LogCursor::fetch(qint64 offset, qint64 length) {
    m_buffer.resize(length);
    const auto count = m_text.host->read(m_text.path, offset, {m_buffer.data(), size_t(length)});
    if (!count)
        m_failure = count.problem();
    return view(m_buffer).substr(0, size_t(count.valueOr(0)));
}

std::string_view LogCursor::next(qint64 end) {
    /// Small enough to stay in the processor's cache while it is scanned several times.
    constexpr qint64 kFetchSize = 256 * kKiB;
    const qint64 wanted = qMin(end, m_text.size) - m_offset;
    if (wanted <= 0 || m_failure)
        return {};
    std::string_view bytes;
    if (m_decoder) {
        while (m_decoder->textGiven() <= m_offset) {
            m_decoded = m_decoder->next(m_undecoded);
            if (m_decoded.empty() && (m_undecoded = fetch(m_decoder->bytesTaken(), kFetchSize)).empty())
                return {};
        }
        bytes = m_decoded.substr(m_decoded.size() - size_t(m_decoder->textGiven() - m_offset), size_t(wanted));
    } else {
        bytes = fetch(m_offset, qMin(wanted, kFetchSize));
    }
    m_offset += qint64(bytes.size());
    return bytes;
}

} // namespace tw

#include "formats/console/recorded_rows.h"

#include <functional>

namespace tw {

void RecordedRows::begin(std::string_view piece) {
    m_piece = piece;
    m_copies.clear();
    m_rows.clear();
    m_barCount = 0;
}

void RecordedRows::onText(const FoundRow& row) {
    const char* text = row.text.data();
    const bool isCopied = std::less()(text, m_piece.data()) || !std::less()(text, m_piece.data() + m_piece.size());
    const size_t start = isCopied ? m_copies.size() : size_t(text - m_piece.data());
    if (isCopied)
        m_copies += row.text;
    m_rows.push_back({row.line, row.serial, quint32(start), quint32(row.text.size()), row.kind, isCopied});
}

void RecordedRows::onBar(const FoundRow& row, const Bar& bar, bool isNested) {
    RecordedRows::onText(row);
    m_rows.back().isNested = isNested;
    if (m_barCount == m_bars.size())
        m_bars.emplace_back();
    m_bars[m_barCount++].become(bar);
}

void RecordedRows::replay(LogListener& listener) const {
    auto bar = m_bars.begin();
    for (const Row& row : m_rows) {
        const FoundRow found{{(row.isCopied ? m_copies.data() : m_piece.data()) + row.start, row.length},
                             row.line,
                             row.serial,
                             row.kind};
        if (row.kind == LogRow::Progress)
            listener.onBar(found, *bar++, row.isNested);
        else
            listener.onText(found);
    }
}

} // namespace tw

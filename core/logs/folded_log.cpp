#include "logs/folded_log.h"

#include "text/literals.h"
#include "text/secrets.h"

#include <algorithm>

namespace tw {
namespace {

/// How many of the latest bars a drawing may continue: enough for every rank of a node to draw several.
constexpr qsizetype kOpenBars = 256;
/// The clocks of the ranks' bars differ by this much. One that goes back further has started over.
constexpr qint64 kRankSpreadSeconds = 3;

/// The first index in [0, size) for which `isBefore` is false.
template <typename Test>
qint64 partitionPoint(qint64 size, Test isBefore) {
    qint64 low = 0;
    while (low < size) {
        const qint64 middle = low + (size - low) / 2;
        if (isBefore(middle))
            low = middle + 1;
        else
            size = middle;
    }
    return low;
}

} // namespace

QString LogRow::display() const {
    QString shown = QString::fromUtf8(text);
    shown.removeIf([](QChar c) { return c.unicode() >= 0x80 && c.unicode() < 0xA0; }); // Some terminals obey these too.
    return maskSecrets(shown);
}

const LogRow& FoldedLog::at(qint64 row) const {
    const qint64 bars = partitionPoint(m_bars.size(), [&](qint64 bar) { return m_bars[bar].textsBefore + bar < row; });
    if (bars < m_bars.size() && m_bars[bars].textsBefore + bars == row)
        return m_bars[bars].row;
    return m_pages[(row - bars) / kPage][(row - bars) % kPage];
}

qint64 FoldedLog::rowOf(qint64 serial) const {
    return partitionPoint(size(), [&](qint64 row) { return at(row).serial < serial; });
}

void FoldedLog::addText(std::string_view text, qint64 line, LogRow::Kind kind) {
    if (m_textCount++ % kPage == 0)
        m_pages.emplaceBack();
    m_pages.last().append({toBytes(text), line, m_nextSerial++, kind});
}

qsizetype FoldedLog::continuedBar(const Bar& bar, bool isNested) const {
    qsizetype fallback = -1;
    bool isLatest = true;
    for (qsizetype index = m_bars.size() - 1; index >= qMax<qsizetype>(0, m_bars.size() - kOpenBars); --index) {
        const Bar& old = m_bars[index].bar;
        if (old.total != bar.total || old.name != bar.name)
            continue;
        if (std::exchange(isLatest, false)) {
            if (bar.done == old.done && bar.elapsedSeconds >= old.elapsedSeconds)
                return index;
            if (bar.done == 0)
                return -1;
        }
        // Several bars of one name and size can be open: an evaluation inside training, or one a rank.
        if (old.isComplete() || bar.done < old.done || bar.elapsedSeconds + kRankSpreadSeconds < old.elapsedSeconds ||
            (!old.total && fallback >= 0))
            continue;
        if (m_bars[index].isNested == isNested)
            return index;
        fallback = qMax(fallback, index);
    }
    return fallback;
}

size_t FoldedLog::textBefore(const Bar& bar, std::string_view text) const {
    size_t start = 0;
    for (qsizetype index = m_bars.size() - 1; index >= qMax<qsizetype>(0, m_bars.size() - kOpenBars); --index) {
        const Bar& old = m_bars[index].bar;
        if (old.total != bar.total)
            continue;
        if (old.name == bar.name)
            return 0;
        if (start == 0 && !old.isComplete() && bar.done >= old.done && !old.name.empty() &&
            bar.name.ends_with(old.name))
            start = text.substr(0, bar.nameEnd).rfind(old.name);
    }
    return start < bar.nameEnd ? start : 0;
}

void FoldedLog::drawBar(const Bar& bar, std::string_view text, qint64 line, bool isNested) {
    if (const qsizetype old = continuedBar(bar, isNested); old >= 0)
        m_bars.removeAt(old);
    m_bars.append({{toBytes(text), line, m_nextSerial++, LogRow::Progress}, bar, isNested, m_textCount});
}

void FoldedLog::trim(qint64 rows) {
    const qint64 pages = (m_textCount - rows) / kPage;
    if (pages <= 0)
        return;
    m_isTrimmed = true;
    m_pages.remove(0, pages);
    m_textCount -= pages * kPage;
    m_bars.removeIf([&](const PlacedBar& placed) { return placed.textsBefore < pages * kPage; });
    for (PlacedBar& placed : m_bars)
        placed.textsBefore -= pages * kPage;
}

} // namespace tw

#include "plots/legend.h"

#include "plots/chart_painting.h"
#include "theme/theme.h"

namespace tw {
namespace {

constexpr int kLegendKeyWidth = 14;
constexpr int kLegendValueGap = 5;
constexpr int kLegendEntryGap = 14;
constexpr int kMostLegendRowsWithValues = 2;

int legendRowHeight() { return QFontMetrics(uiFont(TextSize::Small)).height() + 3; }

void paintLegendKey(QPainter& painter, const QPointF& centre, const LegendEntry& entry) {
    if (entry.key == LegendEntry::Line)
        painter.fillRect(QRectF(centre.x() - 4, centre.y() - 1, 8, 2), entry.colour);
    else if (entry.key == LegendEntry::Ring)
        paintRing(painter, centre, entry.colour);
    else if (entry.key == LegendEntry::Diamond)
        paintDiamond(painter, centre, entry.colour);
}

} // namespace

void Legend::layOut(const QList<LegendEntry>& entries, int width) {
    m_width = width;
    m_showsDiamonds = m_showsValues = true;
    setEntries(entries);
    if (wrap() > 1) {
        m_showsDiamonds = false;
        setEntries(entries);
    }
    if (wrap() > kMostLegendRowsWithValues) {
        m_showsValues = false;
        setEntries(entries);
        wrap();
    }
}

void Legend::setEntries(const QList<LegendEntry>& entries) {
    m_entries.clear();
    for (LegendEntry entry : entries) {
        if (!m_showsValues)
            entry.value.clear();
        if (m_showsDiamonds || entry.key != LegendEntry::Diamond)
            m_entries += entry;
    }
}

int Legend::wrap() {
    const QFontMetrics metrics(uiFont(TextSize::Small));
    m_rowOfEntry.clear();
    int row = 0;
    for (int x = 0; const LegendEntry& entry : std::as_const(m_entries)) {
        const int width = (entry.key == LegendEntry::NoKey ? 0 : kLegendKeyWidth) +
                          metrics.horizontalAdvance(entry.name + entry.value) + kLegendValueGap;
        if (x > 0 && x + width > m_width) {
            ++row;
            x = 0;
        }
        m_rowOfEntry += row;
        x += width + kLegendEntryGap;
    }
    return row + 1;
}

int Legend::height() const { return m_rowOfEntry.isEmpty() ? 0 : (m_rowOfEntry.last() + 1) * legendRowHeight(); }

QStringList Legend::texts() const {
    QStringList texts;
    for (const LegendEntry& entry : m_entries)
        texts += QString(entry.name + u' ' + entry.value).trimmed();
    return texts;
}

void Legend::paint(QPainter& painter, int top) const {
    const Theme& theme = Theme::current();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(uiFont(TextSize::Small));
    const QFontMetrics metrics = painter.fontMetrics();
    QRect box(0, top, m_width, legendRowHeight());
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine, text);
        box.translate(metrics.horizontalAdvance(text), 0);
    };
    for (qsizetype index = 0; index < m_entries.size(); ++index) {
        const LegendEntry& entry = m_entries[index];
        if (index > 0 && m_rowOfEntry.value(index) > m_rowOfEntry.value(index - 1))
            box.moveTo(0, box.top() + box.height());
        paintLegendKey(painter, QPointF(box.left() + 4, box.center().y() + 1), entry);
        box.translate(entry.key == LegendEntry::NoKey ? 0 : kLegendKeyWidth, 0);
        const int room = m_width - kLegendKeyWidth - metrics.horizontalAdvance(entry.value);
        write(metrics.elidedText(entry.name, Qt::ElideMiddle, room), theme.mutedText);
        box.translate(kLegendValueGap, 0);
        write(entry.value, theme.text);
        box.translate(kLegendEntryGap, 0);
    }
}

} // namespace tw

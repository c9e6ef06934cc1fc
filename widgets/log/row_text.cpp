#include "log/row_text.h"

#include "base/literals.h"
#include "base/secrets.h"
#include "theme/theme.h"

#include <QPainter>

namespace tw {
namespace {

constexpr qsizetype kMostMarkedMatches = 200;
constexpr int kShownBeforeMatch = 40;

QColor textColourOf(const LogRow& row) {
    const Theme& theme = Theme::current();
    if (row.kind == LogRow::Progress)
        return theme.accent;
    const Severity severity = LogDocument::severityOf(row);
    return severity == Severity::Error ? theme.danger : severity == Severity::Warning ? theme.warning : theme.text;
}

} // namespace

RowText::RowText(LogRow row, const QFont& font, PatternPtr search)
    : m_row(std::move(row)), m_search(std::move(search)), m_secretsRevision(secretsRevision()) {
    // Masking a megabyte is slow, so decode only as much as can be shown.
    QString text = LogRow{m_row.text.left(qsizetype(4) * kLongestShown + 4)}.display();
    if (text.size() > kLongestShown && m_search && m_search->matches(view(m_row.text))) {
        text = m_row.display();
        if (const auto [start, length] = m_search->spansIn(text, 1).value(0); start + length > kLongestShown)
            m_firstColumn = qMax(0, start - kShownBeforeMatch);
    }
    m_isCut = text.size() - m_firstColumn > kLongestShown ||
              (m_firstColumn == 0 && m_row.text.size() > qsizetype(4) * kLongestShown + 4);
    text = text.mid(m_firstColumn, kLongestShown) + (m_isCut ? u"…"_s : QString());
    if (m_firstColumn > 0)
        text[0] = u'…';
    if (m_search)
        m_matches = m_search->spansIn(text, kMostMarkedMatches);
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    m_layout.setText(text);
    m_layout.setFont(font);
    m_layout.setTextOption(option);
    m_layout.setCacheEnabled(true);
    m_layout.beginLayout();
    m_layout.createLine();
    m_layout.endLayout();
}

bool RowText::shows(const LogRow& row, const PatternPtr& search) const {
    return m_row.serial == row.serial && m_row == row && m_search == search && m_secretsRevision == secretsRevision();
}

int RowText::columnAt(double x) const {
    const int column = m_layout.lineAt(0).xToCursor(x);
    if (m_isCut && column == m_layout.text().size())
        return kEnd;
    return column == 0 ? 0 : m_firstColumn + column;
}

double RowText::xOf(int column) const {
    return m_layout.lineAt(0).cursorToX(qBound(0, column - m_firstColumn, int(m_layout.text().size())));
}

std::optional<double> RowText::firstMatchX() const {
    return m_matches.isEmpty() ? std::nullopt : std::optional(xOf(m_firstColumn + m_matches.first().first));
}

void RowText::paint(QPainter& painter, const QRectF& box, std::pair<int, int> selected) const {
    const auto fill = [&](int from, int to, const QColor& colour) {
        painter.fillRect(QRectF(box.left() + xOf(from), box.top(), xOf(to) - xOf(from), box.height()), colour);
    };
    if (selected.first < selected.second)
        fill(selected.first, selected.second, Theme::current().selection);
    for (const auto& [start, length] : m_matches)
        fill(m_firstColumn + start, m_firstColumn + start + length, Theme::current().match);
    painter.setPen(textColourOf(m_row));
    const double baseline = box.top() + 2 + QFontMetrics(m_layout.font()).ascent();
    m_layout.draw(&painter, QPointF(box.left(), baseline - m_layout.lineAt(0).ascent()), {},
                  painter.clipBoundingRect());
}

} // namespace tw

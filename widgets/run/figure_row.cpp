#include "run/figure_row.h"

#include "theme/controls.h"

#include <QMouseEvent>
#include <QPainter>

namespace tw {
namespace {

constexpr int kFigureRemarkGap = 6;
constexpr int kLeastFigureGap = 36;
constexpr int kFigureBarWidth = 96;

} // namespace

/// A caption above a large value, its remark and perhaps a bar of progress. It is a label for screen readers.
class FigureCell final : public QLabel {
public:
    explicit FigureCell(QWidget* parent) : QLabel(parent) { setTextFormat(Qt::PlainText); }

    void setFigure(const KeyFigure& figure, bool isStale) {
        m_figure = figure;
        m_isStale = isStale;
        if (figure.value.isEmpty())
            m_figure.value = u"—"_s;
        setText(QString(figure.caption + u' ' + m_figure.value + u' ' + figure.remark).trimmed());
        setToolTip(plainToolTip(figure.toolTip));
        update();
    }

    [[nodiscard]] int neededWidth() const {
        const QFontMetrics small(uiFont(TextSize::Small));
        const int bar =
            m_figure.progress ? kFigureBarWidth + small.horizontalAdvance(u"100%"_s) + 3 * kFigureRemarkGap : 0;
        return qMax(small.horizontalAdvance(m_figure.caption), textWidth() + bar);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        const QFontMetrics small(uiFont(TextSize::Small));
        const QFontMetrics large(uiFont(TextSize::Figure, true));
        const int baseline = height() - large.descent() - 1;
        QPainter painter(this);
        painter.setFont(uiFont(TextSize::Figure, true));
        painter.setPen(m_isStale ? theme.mutedText : theme.text);
        painter.drawText(0, baseline, m_figure.value);
        painter.setFont(uiFont(TextSize::Small));
        painter.setPen(theme.mutedText);
        painter.drawText(0, small.ascent(), m_figure.caption);
        painter.drawText(large.horizontalAdvance(m_figure.value) + kFigureRemarkGap, baseline, m_figure.remark);
        if (!m_figure.progress)
            return;
        QRectF bar(textWidth() + 2 * kFigureRemarkGap, baseline - 6, kFigureBarWidth, 4);
        painter.drawText(int(bar.right()) + kFigureRemarkGap, baseline,
                         QString::number(int(100 * *m_figure.progress + 1e-9)) + u'%');
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.grid);
        painter.drawRoundedRect(bar, 2, 2);
        bar.setWidth(bar.width() * *m_figure.progress);
        painter.setBrush(m_isStale ? theme.mutedText : theme.accent);
        painter.drawRoundedRect(bar, 2, 2);
    }

private:
    [[nodiscard]] int textWidth() const {
        return QFontMetrics(uiFont(TextSize::Figure, true)).horizontalAdvance(m_figure.value) + kFigureRemarkGap +
               QFontMetrics(uiFont(TextSize::Small)).horizontalAdvance(m_figure.remark);
    }

    KeyFigure m_figure;
    bool m_isStale = false;
};

FigureRow::FigureRow() {
    for (FigureCell*& cell : m_cells)
        cell = new FigureCell(this);
    m_cells[KeyFigure::Step]->setObjectName(u"stepFigure"_s);
    m_cells[KeyFigure::Checkpoint]->setObjectName(u"checkpointFigure"_s);
    m_cells[KeyFigure::Checkpoint]->setCursor(Qt::PointingHandCursor);
    setFixedHeight(QFontMetrics(uiFont(TextSize::Small)).height() + QFontMetrics(uiFont(TextSize::Figure)).height() +
                   6);
}

void FigureRow::setFigures(const QList<KeyFigure>& figures, bool areStale) {
    constexpr int kWidthStep = 8;
    m_byImportance.clear();
    for (const KeyFigure& figure : figures) {
        m_byImportance += figure.name;
        m_cells[figure.name]->setFigure(figure, areStale);
        m_widths[figure.name] =
            qMax(m_widths[figure.name], (m_cells[figure.name]->neededWidth() / kWidthStep + 1) * kWidthStep);
    }
    place();
}

void FigureRow::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && childAt(event->pos()) == m_cells[KeyFigure::Checkpoint])
        emit checkpointClicked();
}

void FigureRow::setCompact(bool isCompact) {
    m_isCompact = isCompact;
    place();
}

void FigureRow::place() {
    constexpr int kWidestGap = 96;
    QList<int> shown;
    int spare = width();
    for (const KeyFigure::Name name : std::as_const(m_byImportance)) {
        const bool fits = spare - m_widths[name] >= shown.size() * kLeastFigureGap;
        if (shown.size() >= kEssentialFigures && (m_isCompact || !fits))
            break;
        shown += name;
        spare -= m_widths[name];
    }
    const int gap = qBound(kFigureRemarkGap, spare / qMax(1, int(shown.size()) - 1), kWidestGap);
    int x = 0;
    for (size_t name = 0; name < m_cells.size(); ++name) {
        const bool isShown = shown.contains(int(name));
        m_cells[name]->setVisible(isShown);
        if (isShown)
            m_cells[name]->setGeometry(std::exchange(x, x + m_widths[name] + gap), 0, m_widths[name], height());
    }
}

QStringList FigureRow::texts() const {
    QStringList texts;
    for (const FigureCell* cell : m_cells) {
        if (!cell->isHidden())
            texts += cell->text();
    }
    return texts;
}

} // namespace tw

#include "theme/banner.h"

#include "theme/box_layout.h"

#include <QPainter>

namespace tw {

Banner::Banner(QWidget* parent) : Translated(parent) {
    installLayout(this, {34, 4, 8, 4}, makeRow(8, {{m_text, 1}, m_more, m_action, m_dismiss}));
    connect(m_action, &QToolButton::clicked, this, &Banner::actionClicked);
    connect(m_more, &QToolButton::clicked, this, [this] {
        ++m_shownLine;
        setLines(m_level, QStringList(m_lines), m_action->text());
    });
    connect(m_dismiss, &QToolButton::clicked, this, [this] {
        m_dismissed += m_lines;
        setLines(m_level, {});
    });
    retranslate();
    hide();
}

void Banner::setLines(Level level, const QStringList& lines, const QString& action) {
    constexpr qsizetype kLongestText = 420;
    m_level = level;
    m_lines = lines;
    m_lines.removeIf([this](const QString& line) { return line.isEmpty() || m_dismissed.contains(line); });
    m_shownLine = m_lines.isEmpty() ? 0 : m_shownLine % m_lines.size();
    const QString line = m_lines.value(m_shownLine);
    QString text = line;
    if (text.size() > kLongestText)
        text = text.left(kLongestText) + u'…';
    m_text->setText(m_lines.size() > 1 ? tr("%1 (and %n more)", nullptr, int(m_lines.size() - 1)).arg(text) : text);
    m_text->setToolTip(m_text->text() == line ? QString() : plainToolTip(m_lines.join(u'\n')));
    m_more->setVisible(m_lines.size() > 1);
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
    setVisible(!m_lines.isEmpty());
    update();
}

void Banner::retranslate() {
    m_more->setText(tr("Next"));
    m_dismiss->setText(tr("Dismiss"));
}

void Banner::paintEvent(QPaintEvent* /*event*/) { paintBackground(this, m_level, height() / 2.0); }

void Banner::paintBackground(QWidget* widget, Level level, double signY) {
    const Theme& theme = Theme::current();
    const QColor colour = level == Error ? theme.danger : level == Warning ? theme.warning : theme.accent;
    QPainter painter(widget);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.tint(colour));
    painter.drawRoundedRect(widget->rect(), 6, 6);
    painter.setBrush(colour);
    painter.translate(18, signY);
    if (level == Note)
        painter.drawEllipse(QPointF(), 7, 7);
    else
        painter.drawPolygon(QPolygonF({{0, -8}, {8, 6.5}, {-8, 6.5}}));
    const double flip = level == Note ? -1 : 1; // An "i" is a "!" upside down.
    painter.setPen(QPen(theme.page, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(0, -3 * flip, 0, 1 * flip));
    painter.drawPoint(QPointF(0, 4 * flip));
}

} // namespace tw

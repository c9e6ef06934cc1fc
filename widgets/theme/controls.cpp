#include "theme/controls.h"

#include "text/encoding.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>

namespace tw {
namespace {

constexpr qsizetype kLongestToolTip = 3000;

void setUp(QLabel& label, Tone tone) {
    label.setTextFormat(Qt::PlainText);
    label.setProperty("muted", tone == Tone::Muted);
}

} // namespace

QString plainToolTip(const QString& text) {
    if (text.isEmpty())
        return {};
    return Qt::convertFromPlainText(text.size() > kLongestToolTip ? QString(text.left(kLongestToolTip) + u'…') : text,
                                    Qt::WhiteSpaceNormal);
}

QLabel* makeLabel(Tone tone) {
    auto* label = new QLabel;
    setUp(*label, tone);
    return label;
}

QToolButton* makeLink() {
    auto* link = new QToolButton;
    link->setProperty("link", true);
    link->setCursor(Qt::PointingHandCursor);
    link->setFocusPolicy(Qt::TabFocus);
    return link;
}

ElidedLabel::ElidedLabel(Tone tone, Qt::TextElideMode mode) : m_mode(mode) { setUp(*this, tone); }

QSize ElidedLabel::minimumSizeHint() const {
    return {qMin(sizeHint().width(), 3 * fontMetrics().height()), fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    const QString line = withoutControls(text());
    const bool fits = fontMetrics().horizontalAdvance(line) <= contentsRect().width();
    painter.drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                     fits ? line : fontMetrics().elidedText(line, m_mode, contentsRect().width()));
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

} // namespace tw

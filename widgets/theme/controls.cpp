#include "theme/controls.h"

#include "base/encoding.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QHelpEvent>
#include <QIconEngine>
#include <QMenu>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QTextDocument>
#include <QToolTip>

namespace tw {
namespace {

constexpr qsizetype kLongestToolTip = 3000;

/// As in resources/style.qss.
QString toneName(Tone tone) {
    return std::array{u""_s, u"muted"_s, u"good"_s, u"warning"_s, u"danger"_s}[size_t(tone)];
}

QLabel* setUp(QLabel* label, Tone tone) {
    label->setTextFormat(Qt::PlainText);
    label->setProperty("tone", toneName(tone));
    return label;
}

/// Draws an embedded SVG icon in one colour, at each size only when that is first needed.
class TintedIconEngine final : public QIconEngine {
public:
    TintedIconEngine(QString name, const QColor& colour, const QColor& disabledColour)
        : m_name(std::move(name)), m_colour(colour), m_disabledColour(disabledColour) {}

    [[nodiscard]] QIconEngine* clone() const override {
        return new TintedIconEngine(m_name, m_colour, m_disabledColour);
    }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(box, pixmap(box.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1) * qMin(size.width(), size.height());
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QSize square = actualSize(size, mode, state);
        QPixmap& drawn = m_drawn[{square.width(), mode == QIcon::Disabled}];
        if (!drawn.isNull() || square.isEmpty())
            return drawn;
        drawn = QPixmap(square);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(u":/icons/%1.svg"_s.arg(m_name)).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(drawn.rect(), mode == QIcon::Disabled ? m_disabledColour : m_colour);
        painter.end();
        return drawn;
    }

private:
    QString m_name;
    QColor m_colour;
    QColor m_disabledColour;
    QHash<std::pair<int, bool>, QPixmap> m_drawn; ///< By width, and by whether it is disabled.
};

} // namespace

QString plainToolTip(const QString& text) {
    if (text.isEmpty())
        return {};
    return Qt::convertFromPlainText(text.size() > kLongestToolTip ? QString(text.left(kLongestToolTip) + u'…') : text,
                                    Qt::WhiteSpaceNormal);
}

void copyToClipboard(const QString& text) { QApplication::clipboard()->setText(text); }

QLabel* makeLabel(Tone tone, const QString& text) { return setUp(new QLabel(text), tone); }

QLabel* makeTitle(TextSize size, const QString& text) {
    QLabel* label = makeLabel(Tone::Normal, text);
    label->setFont(uiFont(size, true));
    return label;
}

QLabel* makeParagraph(Tone tone, const QString& text) {
    QLabel* label = makeLabel(tone, text);
    label->setWordWrap(true);
    return label;
}

QLabel* makeMessage() {
    QLabel* label = makeParagraph();
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QLabel* makePlaceholder() {
    QLabel* label = makeParagraph(Tone::Muted);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

void setTone(QLabel* label, Tone tone) {
    label->setProperty("tone", toneName(tone));
    label->style()->unpolish(label); // The style sheet does not notice a changed property by itself.
    label->style()->polish(label);
}

void setTextOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton;
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(plainToolTip(action->statusTip()));
    };
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

QToolButton* makeLink() {
    auto* link = new QToolButton;
    link->setProperty("link", true);
    link->setCursor(Qt::PointingHandCursor);
    link->setFocusPolicy(Qt::TabFocus);
    return link;
}

QToolButton* makeMenuButton() {
    auto* button = new QToolButton;
    button->setProperty("quiet", true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    return button;
}

void makeExclusive(const QList<QAction*>& choices) {
    auto* group = new QActionGroup(choices.first()->parent());
    for (QAction* choice : choices)
        group->addAction(choice)->setCheckable(true);
}

void paintPanel(QPainter& painter, const QRect& box) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().panel);
    painter.drawRoundedRect(box, 6, 6);
}

QIcon themedIcon(const QString& name, bool isLit) {
    static QHash<std::pair<QString, QRgb>, QIcon> made;
    const QColor colour = isLit ? Theme::current().accent : Theme::current().mutedText;
    QIcon& icon = made[{name, colour.rgb()}];
    if (icon.isNull())
        icon = QIcon(new TintedIconEngine(name, colour, Theme::current().hairline));
    return icon;
}

IconButton::IconButton(QString name, QWidget* parent) : QToolButton(parent), m_name(std::move(name)) {
    setProperty("quiet", true);
    setFocusPolicy(Qt::TabFocus);
    setIcon(themedIcon(m_name));
}

void IconButton::setPicture(const QString& name, bool isLit) {
    m_name = name;
    m_isLit = isLit;
    setIcon(themedIcon(m_name, m_isLit));
}

void IconButton::setLabel(const QString& label, const QString& hint) {
    setAccessibleName(label);
    setToolTip(hint.isEmpty() ? label : QString(label + u'\n' + hint));
}

void IconButton::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        setIcon(themedIcon(m_name, m_isLit));
    QToolButton::changeEvent(event);
}

ElidedLabel::ElidedLabel(Tone tone, Qt::TextElideMode mode) : m_mode(mode) { setUp(this, tone); }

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

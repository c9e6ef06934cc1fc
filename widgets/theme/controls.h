#pragma once

#include <QEvent>
#include <QLabel>
#include <QToolButton>

// The small parts that every panel is made of. All of them show outside text as plain text.
namespace tw {

/// A tooltip that shows the text as it is, even if it looks like HTML.
[[nodiscard]] QString plainToolTip(const QString& text);

enum class Tone : quint8 { Normal, Muted };
[[nodiscard]] QLabel* makeLabel(Tone tone = Tone::Normal);
/// A label that wraps.
[[nodiscard]] QLabel* makeParagraph(Tone tone = Tone::Normal);
/// Muted, centred text that says why a panel is empty.
[[nodiscard]] QLabel* makePlaceholder();
/// A button that looks like a link.
[[nodiscard]] QToolButton* makeLink();

/// A flat text button that opens its menu(), which is empty at first.
[[nodiscard]] QToolButton* makeMenuButton();

/// Gives a widget the name by which the style sheet and the tests find it.
template <typename Widget>
[[nodiscard]] Widget* named(const char* name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

/// Paints the background of a card.
void paintPanel(QPainter& painter, const QRect& box);

/// One of resources/icons in the theme's colours: muted, or the accent if it is lit.
[[nodiscard]] QIcon themedIcon(const QString& name, bool isLit = false);

/// A button with only an icon, which follows the theme.
class IconButton : public QToolButton {
    Q_OBJECT
public:
    explicit IconButton(QString name, QWidget* parent = nullptr);

    void setIconName(const QString& name);
    void setLit(bool isLit);
    /// Sets the accessible name and the tooltip, in which `hint` follows on another line.
    void setLabel(const QString& label, const QString& hint = {});

protected:
    void changeEvent(QEvent* event) override;

private:
    QString m_name;
    bool m_isLit = false;
};

/// A one-line label that is elided when space is short, and then shows its whole text as a tooltip.
class ElidedLabel : public QLabel {
    Q_OBJECT
public:
    explicit ElidedLabel(Tone tone = Tone::Normal, Qt::TextElideMode mode = Qt::ElideRight);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

/// A widget whose fixed strings are all set in retranslate(), which it calls when the language changes.
template <typename Base = QWidget>
class Translated : public Base {
public:
    using Base::Base;

protected:
    virtual void retranslate() = 0;
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::LanguageChange)
            retranslate();
        Base::changeEvent(event);
    }
};

} // namespace tw

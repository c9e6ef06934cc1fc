#pragma once

#include "base/literals.h"
#include "theme/theme.h"

#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

// The small widgets that panels are made of. They all show text from outside as plain text, never as HTML.
namespace tw {

/// A tooltip that shows the text as it is, even if it looks like HTML.
[[nodiscard]] QString plainToolTip(const QString& text);

void copyToClipboard(const QString& text);

/// Gives the widget the name by which the style sheet and the tests find it.
template <typename Widget>
[[nodiscard]] Widget* named(const char* name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

/// Which of the theme's colours a label has.
enum class Tone : quint8 { Normal, Muted, Good, Warning, Danger };
[[nodiscard]] QLabel* makeLabel(Tone tone = Tone::Normal, const QString& text = {});
[[nodiscard]] QLabel* makeTitle(TextSize size, const QString& text = {});
/// A label that wraps.
[[nodiscard]] QLabel* makeParagraph(Tone tone = Tone::Normal, const QString& text = {});
/// A paragraph that can be selected, and that never widens its layout.
[[nodiscard]] QLabel* makeMessage();
/// A muted and centred paragraph that says why a page is empty.
[[nodiscard]] QLabel* makePlaceholder();
void setTone(QLabel* label, Tone tone);
/// The label is visible only while it has a text.
void setTextOrHide(QLabel* label, const QString& text);

/// A dialog's button that does not become the default one when it gets the focus.
template <typename Receiver, typename Slot>
[[nodiscard]] QPushButton* makeButton(const QString& text, Receiver* receiver, Slot onClick) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, receiver, onClick);
    return button;
}

/// Shows a dialog that deletes itself. It blocks its window, so the language cannot change while it is open.
template <typename Dialog>
Dialog* openDialog(Dialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

/// A button that triggers the action, and shares its enabled state and its reason for being disabled.
[[nodiscard]] QPushButton* buttonFor(QAction* action);
/// A button that looks like a link.
[[nodiscard]] QToolButton* makeLink();
/// A flat text button that opens its menu(), which is empty at first.
[[nodiscard]] QToolButton* makeMenuButton();

/// Makes the actions checkable, one at a time.
void makeExclusive(const QList<QAction*>& choices);

/// Paints the background of a card.
void paintPanel(QPainter& painter, const QRect& box);

/// An icon from resources/icons in the theme's muted colour, or in its accent colour if `isLit`.
[[nodiscard]] QIcon themedIcon(const QString& name, bool isLit = false);

/// A button with only an icon, which follows the theme.
class IconButton : public QToolButton {
    Q_OBJECT
public:
    explicit IconButton(QString name, QWidget* parent = nullptr);

    void setPicture(const QString& name, bool isLit = false);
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

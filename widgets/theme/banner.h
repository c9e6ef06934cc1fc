#pragma once

#include "theme/controls.h"

#include <QFrame>

namespace tw {

/// A one-line message inside the page, with at most one action. It is hidden while it has no text.
class Banner : public Translated<QFrame> {
    Q_OBJECT
public:
    enum Level : quint8 { Note, Warning, Error };

    explicit Banner(QWidget* parent = nullptr);

    /// Shows one line at a time, with a count of the others and a link to the next. Dismissed lines stay hidden.
    void setLines(Level level, const QStringList& lines, const QString& action = {});
    /// Paints a background in the level's colour, and the level's icon near the left edge.
    static void paintBackground(QWidget* widget, Level level, double signY);
    void setDismissable(bool isDismissable) { m_dismiss->setVisible(isDismissable); }
    /// Lets dismissed lines come back.
    void forgetDismissed() { m_dismissed.clear(); }
    [[nodiscard]] QString text() const { return m_text->text(); }

signals:
    void actionClicked();

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;

private:
    Level m_level = Note;
    QStringList m_lines;
    QStringList m_dismissed;
    qsizetype m_shownLine = 0; ///< An index into m_lines.
    QLabel* m_text = makeMessage();
    QToolButton* m_action = makeLink();
    QToolButton* m_more = named("nextLine", makeLink());
    QToolButton* m_dismiss = makeLink();
};

} // namespace tw

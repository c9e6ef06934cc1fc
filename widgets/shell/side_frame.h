#pragma once

#include "shell/side_panel.h"

#include <QSplitter>

namespace tw {

/// Puts the side panel beside the window's content. In a narrow window, or when the user folds it, the rail takes its
/// place. A narrow window has no room to unfold it, so there it opens over the content until a choice is made.
class SideFrame final : public QWidget {
    Q_OBJECT
public:
    SideFrame(SidePanel* panel, QWidget* rail, QWidget* content);

    void togglePanel();
    void showPanel();
    /// Does nothing unless the panel lies over the content.
    void closeOverlay();
    [[nodiscard]] QByteArray saveSplit() const;
    void restoreSplit(const QByteArray& state);

    /// That of the folded frame, since a window that shrinks folds it.
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    /// Takes a click beside the panel while it lies over the content.
    bool eventFilter(QObject* overlay, QEvent* event) override;

private:
    [[nodiscard]] bool isNarrow() const;
    void placePanel();

    SidePanel* m_panel;
    QWidget* m_rail;
    QWidget* m_content;
    QSplitter* m_split = new QSplitter;
    QWidget* m_dock = new QWidget;                        ///< Holds the panel beside the content.
    QFrame* m_overlay = named("sideOverlay", new QFrame); ///< Dims the content, and holds the panel over it.
    bool m_isFolded = false;                              ///< By the user, in a wide window.
};

} // namespace tw

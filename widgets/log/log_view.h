#pragma once

#include "engine/log_document.h"
#include "log/row_text.h"

#include <QAbstractScrollArea>
#include <QPointer>
#include <QTimer>

namespace tw {

/// Shows the rows of a LogDocument that are in view. It follows the end until the user scrolls up.
/// Selecting and copying are in log_selection.cpp.
class LogView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit LogView(QWidget* parent = nullptr);

    /// Null for none.
    void setDocument(LogDocument* document);
    /// Shown when there are no rows.
    void setEmptyText(const QString& text);

    /// An estimate, until all of the log has been in view.
    [[nodiscard]] qint64 rowCount() const;
    /// True while MAX_LOG_LINES hides rows.
    [[nodiscard]] bool isLimited() const { return firstRow() > 0; }
    /// The rows on screen. A row that is not loaded yet is empty.
    [[nodiscard]] QStringList shownRows() const;
    /// Where the marks beside the scroll bar are, as shares of its height.
    [[nodiscard]] const QList<double>& marks() const { return m_marks; }

    [[nodiscard]] bool isFollowing() const { return m_isFollowing; }
    void setFollowing(bool follows);
    /// Scrolls to a place and selects it.
    void reveal(const LogRowSpan& place, bool scrollsToMatch = false);
    /// The selected rows if they are on screen.
    [[nodiscard]] std::optional<LogRowSpan> selectionInView() const;
    [[nodiscard]] LogRowSpan placeInView() const;

    void selectAll();
    void copy();

signals:
    void followingChanged(bool follows);
    void selectionTooLarge();
    /// shownRows() may have changed.
    void rowsShown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    static constexpr int kPadding = 6;
    static constexpr int kMarkWidth = 6;

    /// Uses the row's serial instead of its number, so that a selection stays on its text while row numbers shift.
    struct Position {
        qint64 serial = 0;
        int column = 0;

        auto operator<=>(const Position&) const = default;
    };
    using Shown = std::shared_ptr<const RowText>;

    [[nodiscard]] qint64 firstRow() const;
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 4; }
    [[nodiscard]] int pageRows() const { return qMax(1, (viewport()->height() - kPadding) / rowHeight()); }
    [[nodiscard]] int gutterWidth() const;
    void scrollTo(int value);
    /// Works out from the anchor which rows are in view, and requests them. Shows them once all are loaded, or at once
    /// if `mayWait` is false.
    void place(bool mayWait = true);
    void takeRows(qint64 end);
    void placeMarks();

    [[nodiscard]] Position positionAt(const QPoint& point) const;
    [[nodiscard]] static std::pair<int, int> selectedColumns(qint64 serial, const Position& one, const Position& other);
    void select(const Position& anchor, const Position& head);

    QPointer<LogDocument> m_document;
    QString m_emptyText;
    bool m_isFollowing = true;
    bool m_isLimitLifted = false;
    qint64 m_anchorSerial = 0; ///< The top row lies m_anchorRows after the row with this serial.
    qint64 m_anchorRows = 0;
    qint64 m_topRow = 0;
    std::optional<LogRowSpan> m_revealed; ///< A place to scroll to once its row is loaded.
    bool m_scrollsToMatch = false;
    QList<Shown> m_shown; ///< Null for a row that is not loaded yet.
    QTimer m_fetchWait;   ///< The old rows stay this long while new ones are fetched, so that nothing flickers.
    QList<double> m_marks;
    int m_widestRow = 0;
    Position m_selectionAnchor;
    Position m_selectionHead;
};

} // namespace tw

#pragma once

#include "runs/run_snapshot.h"

#include <QAbstractScrollArea>

class QTextLayout;

namespace tw {

/// Shows a folded log, laying out only the rows in view. It follows the end until the user scrolls up.
class LogView : public QAbstractScrollArea {
    Q_OBJECT
public:
    static constexpr qsizetype kLongestShownRow = 5000; ///< In characters. Copying gives the whole row.

    explicit LogView(QWidget* parent = nullptr);

    void setLog(const LogSnapshot& log);
    /// Shown when there are no rows.
    void setEmptyText(const QString& text);

    [[nodiscard]] qint64 rowCount() const { return m_log.rows.size() - m_firstRow; }
    [[nodiscard]] QString rowText(qint64 row) const { return rowAt(row).display(); }
    [[nodiscard]] bool isFollowing() const { return m_isFollowing; }
    void setFollowing(bool follows);
    /// Scrolls to a line of the file and selects it.
    void showLine(qint64 line);

    [[nodiscard]] QString selectedText() const;
    void selectAll();
    void copy() const;

signals:
    void followingChanged(bool follows);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// By serial rather than row, so that a selection stays on its text while bars move and rows are dropped.
    struct Position {
        qint64 serial = 0;
        int column = 0;

        auto operator<=>(const Position&) const = default;
    };
    static constexpr int kRowEnd = std::numeric_limits<int>::max();

    [[nodiscard]] const LogRow& rowAt(qint64 row) const { return m_log.rows.at(m_firstRow + row); }
    [[nodiscard]] int rowHeight() const;
    [[nodiscard]] int gutterWidth() const;
    [[nodiscard]] Position positionAt(const QPoint& point) const;
    [[nodiscard]] std::pair<int, int> selectedColumns(const LogRow& row, int length) const;
    void layOut(QTextLayout& layout, const LogRow& row) const;
    void select(const Position& anchor, const Position& head);
    void updateScrollBars(qint64 topRow);

    LogSnapshot m_log;
    qint64 m_firstRow = 0; ///< Rows before it are hidden by MAX_LOG_LINES.
    QString m_emptyText;
    bool m_isFollowing = true;
    bool m_isAdjusting = false;
    int m_widestRow = 0;
    Position m_anchor;
    Position m_head;
};

} // namespace tw

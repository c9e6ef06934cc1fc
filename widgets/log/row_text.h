#pragma once

#include "engine/log_document.h"

#include <QTextLayout>

namespace tw {

/// One row of a log, made ready to be drawn.
class RowText {
public:
    static constexpr int kLongestShown = 5000; ///< In characters. Copying gives the whole row.
    static constexpr int kEnd = std::numeric_limits<int>::max();

    /// For a long row, keeps only the start, or the part with the first match.
    RowText(LogRow row, const QFont& font, PatternPtr search);

    [[nodiscard]] const LogRow& row() const { return m_row; }
    /// False if this object must be rebuilt, because the row or the search differs or a new secret has been learned.
    [[nodiscard]] bool shows(const LogRow& row, const PatternPtr& search) const;
    [[nodiscard]] QString text() const { return m_layout.text(); }
    [[nodiscard]] double width() const { return m_layout.lineAt(0).naturalTextWidth(); }
    /// Columns count the characters of the whole row.
    [[nodiscard]] int columnAt(double x) const;
    [[nodiscard]] double xOf(int column) const;
    [[nodiscard]] std::optional<double> firstMatchX() const;

    /// `box` starts at the text's left edge. The columns from `selected.first` to before `selected.second` are marked.
    void paint(QPainter& painter, const QRectF& box, std::pair<int, int> selected) const;

private:
    LogRow m_row;
    PatternPtr m_search;
    int m_secretsRevision;
    int m_firstColumn = 0;
    bool m_isCut = false;
    QTextLayout m_layout;
    QList<std::pair<int, int>> m_matches;
};

} // namespace tw

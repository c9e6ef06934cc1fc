#pragma once

#include <QColor>
#include <QList>
#include <QString>

class QPainter;

namespace tw {

struct LegendEntry {
    enum Key : quint8 { NoKey, Line, Ring, Diamond };

    Key key = NoKey;
    QColor colour = {};
    QString name = {};
    QString value = {};
};

/// The names and values above a chart. When space is short it leaves out the keys of checkpoints, then takes more rows,
/// and then leaves out the values. It never leaves out a line's name.
class Legend {
public:
    void layOut(const QList<LegendEntry>& entries, int width);
    /// Shows other values in the same rows, so that the chart does not move with the cursor.
    void setEntries(const QList<LegendEntry>& entries);
    void paint(QPainter& painter, int top) const;

    [[nodiscard]] int height() const;
    /// The entries as they are drawn.
    [[nodiscard]] QStringList texts() const;

private:
    /// Breaks the entries into rows, and returns how many there are.
    int wrap();

    QList<LegendEntry> m_entries;
    QList<int> m_rowOfEntry;
    int m_width = 0;
    bool m_showsDiamonds = true;
    bool m_showsValues = true;
};

} // namespace tw

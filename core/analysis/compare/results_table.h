#pragma once

#include "analysis/compare/score_sheet.h"
#include "analysis/compare/sweep.h"

namespace tw {

/// The table of a comparison as the window shows it. Runs that differ only by seed share a row, which has a child row
/// for each of them. Runs that are filtered out are left out. All texts are plain, and in the current language.
struct ResultsTable {
    struct Column {
        QString key; ///< As in the ScoreSheet, if that has the column.
        QString title;
        bool isUsual = false; ///< It is shown unless the user has chosen otherwise.
        bool isText = false;
    };
    struct Cell {
        enum Style : quint8 { Plain, Muted, Accent, Warning, Danger };

        QString text = {};
        QVariant order = {}; ///< A number or a text to sort by. Null sorts last.
        QString note = {};   ///< Follows the text: the spread of a mean, or what marks out a run.
        QString toolTip = {};
        Style style = Plain;
        Style noteStyle = Muted;
    };
    struct Row {
        QList<qsizetype> members = {};
        QList<Cell> cells = {};
        bool isWinner = false;
    };
    struct Group : Row {
        QList<Row> seeds = {}; ///< Empty if the row is one run's.
    };

    QList<Column> columns;
    QList<Group> rows;
    QString resultKey; ///< The column of the result by which the runs are ranked. Empty if there is none.

    /// The column's index, or -1.
    [[nodiscard]] qsizetype indexOf(const QString& key) const;
    /// Sorts the rows, and the seeds within each.
    void sort(qsizetype column, bool isDescending);
};

/// `sheet` must be that of the sweep's comparison and of that baseline.
[[nodiscard]] ResultsTable resultsTableOf(const Sweep& sweep, const ScoreSheet& sheet, const RunId& baseline = {});

} // namespace tw

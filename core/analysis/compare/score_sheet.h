#pragma once

#include "analysis/compare/comparison.h"

namespace tw {

/// The table of a comparison, with a row for each member in their order.
struct ScoreSheet {
    struct Column {
        enum Kind : quint8 { Text, Setting, State, Count, Value, Change, Seconds };

        QString key;   ///< The same in every language: `eval_loss_best`.
        QString title; ///< In the current language.
        Kind kind = Value;
        QString role = {}; ///< Set if the column holds the values of a result.
    };

    QList<Column> columns;
    QList<QVariantList> rows; ///< Null where a run has nothing.
    QList<State> states;      ///< For the CSV. The State column itself holds each run's verdict.

    /// A cell, formatted for display.
    [[nodiscard]] QString text(qsizetype row, qsizetype column) const;
    [[nodiscard]] std::string csv() const;
};

/// With a `baseline` id, there are columns for the differences from that member at the last common step.
[[nodiscard]] ScoreSheet sheetOf(const Comparison& comparison, const RunId& baseline = {});

} // namespace tw

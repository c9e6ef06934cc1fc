#pragma once

#include "analysis/formulas/formula.h"
#include "model/run_snapshot.h"

// What the names in a formula mean for one run.
namespace tw {

struct FormulaTags {
    QStringList tags; ///< One for each of Formula::names(), unless there is an error.
    std::optional<FormulaError> error = {};
};

/// A name is a tag, or else a role, or else the end of exactly one tag after a slash.
[[nodiscard]] FormulaTags tagsOfFormula(const Formula& formula, const RunDetail& run);

/// The name that is being typed, and the names that could complete it.
struct NameCompletion {
    qsizetype position = 0;
    qsizetype length = 0; ///< Of the part of the formula that a chosen name replaces.
    QStringList names;    ///< Those that begin with the typed text come first.
};

[[nodiscard]] NameCompletion completeName(const QString& formula, qsizetype cursor, const QStringList& names);

} // namespace tw

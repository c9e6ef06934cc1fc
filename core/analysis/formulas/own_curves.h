#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/formulas/formula.h"
#include "analysis/formulas/own_chart.h"
#include "analysis/formulas/step_join.h"

#include <QHash>

#include <map>

namespace tw {

/// One line of an OwnChart, for one run.
struct OwnLine {
    Curve curve;
    Series across;    ///< If the chart has its own X: the X of each point of curve.line.
    QStringList tags; ///< Those that the line is computed from.
    std::optional<FormulaError> error;
};

/// A run, a line's formula and its chart's X.
struct OwnLineKey {
    OwnLineKey(const Member& member, QString lineFormula, QString xFormula);

    QString run;
    QString formula;
    QString x;

    bool operator<(const OwnLineKey& other) const {
        return std::tie(run, formula, x) < std::tie(other.run, other.formula, other.x);
    }
};
using OwnLines = std::map<OwnLineKey, OwnLine>;

/// Keeps the lines of the user's charts up to date. For one thread at a time.
class OwnCurves {
public:
    /// Costs only the points that are new or changed since the last call. Gives up, and returns nothing, before it has
    /// read more than `mostPoints`. What it has done by then is kept for the next call.
    std::optional<OwnLines> update(const QList<Member>& members, const OwnCharts& charts,
                                   qint64 mostPoints = std::numeric_limits<qint64>::max());

private:
    struct Joins {
        StepJoin y;
        StepJoin x;
        StepJoin pairedY;
        StepJoin pairedX;
    };

    [[nodiscard]] OwnLine lineOf(const OwnLineKey& key, const RunDetail& run);
    /// `steps` gives the steps if the formula has no tag that does.
    [[nodiscard]] OwnLine evaluate(const QString& text, const RunDetail& run, StepJoin& join, const Series& steps);
    [[nodiscard]] Series joined(StepJoin& join, const StepJoin::Inputs& inputs, const StepJoin::Combine& combine);

    std::map<QString, Formula> m_formulas;
    std::map<OwnLineKey, Joins> m_joins;
    qint64 m_pointsLeft = 0; ///< Negative once the current update() has given up.
};

} // namespace tw

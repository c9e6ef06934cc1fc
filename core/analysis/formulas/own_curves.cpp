#include "analysis/formulas/own_curves.h"

#include "analysis/formulas/formula_names.h"
#include "analysis/run_figures.h"

#include <QSet>

namespace tw {

OwnLineKey::OwnLineKey(const Member& member, QString lineFormula, QString xFormula)
    : run(QStringList{member.id.text(), member.run->hostName, member.run->address(), member.run->name}.join(u'\n')),
      formula(std::move(lineFormula)), x(std::move(xFormula)) {}

std::optional<OwnLines> OwnCurves::update(const QList<Member>& members, const OwnCharts& charts, qint64 mostPoints) {
    m_pointsLeft = mostPoints;
    OwnLines lines;
    QSet<QString> used;
    for (const OwnChart& chart : charts) {
        for (const QString& formula : chart.formulas) {
            used << formula << chart.x;
            for (const Member& member : members) {
                const OwnLineKey key(member, formula, chart.x);
                lines[key] = lineOf(key, *member.run);
                if (m_pointsLeft < 0)
                    return std::nullopt;
            }
        }
    }
    std::erase_if(m_joins, [&](const auto& entry) { return !lines.contains(entry.first); });
    std::erase_if(m_formulas, [&](const auto& entry) { return !used.contains(entry.first); });
    return lines;
}

OwnLine OwnCurves::lineOf(const OwnLineKey& key, const RunDetail& run) {
    Joins& joins = m_joins[key];
    OwnLine y = evaluate(key.formula, run, joins.y, leadingLine(run));
    if (key.x.isEmpty() || y.error)
        return y;
    OwnLine x = evaluate(key.x, run, joins.x, y.curve.line);
    if (x.error)
        return x;
    const StepJoin::Inputs both{{y.curve.line}, {x.curve.line}};
    OwnLine paired{.tags = y.tags + x.tags};
    paired.curve.line = joined(joins.pairedY, both, [](std::span<const double> values, qint64) { return values[0]; });
    paired.across = joined(joins.pairedX, both, [](std::span<const double> values, qint64) { return values[1]; });
    return paired;
}

OwnLine OwnCurves::evaluate(const QString& text, const RunDetail& run, StepJoin& join, const Series& steps) {
    Formula& formula = m_formulas.try_emplace(text, text).first->second;
    const FormulaTags found = tagsOfFormula(formula, run);
    OwnLine line{.tags = found.tags, .error = found.error};
    if (line.error)
        return line;
    if (formula.isOneName()) {
        line.curve = run.curves.value(line.tags.first());
        return line;
    }
    StepJoin::Inputs inputs;
    for (qsizetype number = 0; number < line.tags.size(); ++number) {
        const Curve curve = run.curves.value(line.tags[number]);
        inputs.push_back({curve.line, formula.names()[number].isHeld});
        if (number == 0)
            line.curve.resumes = curve.resumes;
    }
    if (std::ranges::all_of(inputs, &StepJoin::Input::isHeld))
        inputs.push_back({steps});
    line.curve.line = joined(join, inputs, [&formula](std::span<const double> values, qint64 step) {
        return formula.evaluate(values, step);
    });
    return line;
}

Series OwnCurves::joined(StepJoin& join, const StepJoin::Inputs& inputs, const StepJoin::Combine& combine) {
    m_pointsLeft -= join.costOf(inputs);
    return m_pointsLeft < 0 ? Series() : join.update(inputs, combine);
}

} // namespace tw

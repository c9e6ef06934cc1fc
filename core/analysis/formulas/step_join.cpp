#include "analysis/formulas/step_join.h"

#include <utility>

namespace tw {
namespace {

/// Reads one input at rising steps.
class JoinCursor {
public:
    JoinCursor(const StepJoin::Input& input, qint64 fromStep)
        : m_input(&input), m_index(qMax<qint64>(0, input.line.lowerBound(fromStep) - 1)), m_next(pointAtIndex()) {}

    [[nodiscard]] std::optional<double> valueAt(qint64 step) {
        while (m_next && m_next->step <= step) {
            ++m_index;
            m_last = std::exchange(m_next, pointAtIndex());
        }
        return m_last && (m_input->isHeld || m_last->step == step) ? std::optional(m_last->value) : std::nullopt;
    }

private:
    [[nodiscard]] std::optional<Point> pointAtIndex() const {
        return m_index < m_input->line.size() ? std::optional(m_input->line.at(m_index)) : std::nullopt;
    }

    const StepJoin::Input* m_input;
    qint64 m_index;
    std::optional<Point> m_next;
    std::optional<Point> m_last;
};

} // namespace

std::optional<qint64> StepJoin::firstChangedStep(const Inputs& inputs) const {
    if (inputs.size() != m_inputs.size())
        return std::numeric_limits<qint64>::min();
    std::optional<qint64> first;
    for (size_t number = 0; number < inputs.size(); ++number) {
        const qint64 same = inputs[number].line.sharedStart(m_inputs[number].line);
        for (const Series* line : {&inputs[number].line, &m_inputs[number].line}) {
            if (same < line->size() && (!first || line->at(same).step < *first))
                first = line->at(same).step;
        }
    }
    return first;
}

qint64 StepJoin::costOf(const Inputs& inputs) const {
    const std::optional<qint64> from = firstChangedStep(inputs);
    qint64 points = 0;
    for (const Input& input : inputs)
        points += from ? input.line.size() - input.line.lowerBound(*from) : 0;
    return points;
}

const Series& StepJoin::update(const Inputs& inputs, const Combine& combine) {
    const std::optional<qint64> from = firstChangedStep(inputs);
    const auto leading = size_t(std::ranges::find(inputs, false, &Input::isHeld) - inputs.begin());
    if (!from || leading == inputs.size())
        return m_joined.series();
    m_inputs = inputs;
    m_joined.series().takeFrom(m_joined.series().lowerBound(*from));
    m_joined.pack();
    std::vector<JoinCursor> cursors;
    cursors.reserve(inputs.size());
    for (const Input& input : inputs)
        cursors.emplace_back(input, *from);
    std::vector<double> values(inputs.size());
    const Series& line = inputs[leading].line;
    line.forEach(line.lowerBound(*from), line.size(), [&](const Point& point) {
        for (size_t number = 0; number < values.size(); ++number) {
            const std::optional<double> value = number == leading ? point.value : cursors[number].valueAt(point.step);
            if (!value)
                return;
            values[number] = *value;
        }
        m_joined.append(point.step, combine(values, point.step), point.timeMs);
    });
    return m_joined.series();
}

} // namespace tw

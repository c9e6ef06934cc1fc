#pragma once

#include "model/series.h"

#include <functional>
#include <span>

namespace tw {

/// Computes one series from several, at the steps at which all of them have a value. Nothing is interpolated.
class StepJoin {
public:
    struct Input {
        Series line;         ///< Sorted by step.
        bool isHeld = false; ///< Its last value counts at later steps too.
    };
    using Inputs = std::vector<Input>;
    using Combine = std::function<double(std::span<const double> values, qint64 step)>;

    /// How many points update() would read.
    [[nodiscard]] qint64 costOf(const Inputs& inputs) const;
    /// Each point of the first input that is not held meets the others' last values at its step. Only the steps from
    /// the first new or changed point on are computed, so `combine` must be the same in every call.
    const Series& update(const Inputs& inputs, const Combine& combine);

private:
    [[nodiscard]] std::optional<qint64> firstChangedStep(const Inputs& inputs) const;

    Inputs m_inputs;
    SeriesWriter m_joined;
};

} // namespace tw

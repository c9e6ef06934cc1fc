#pragma once

#include "formats/console/printed/line_scanner.h"

namespace tw::printed {

/// What short lines with no figure, such as `Epoch 2/10` or `Evaluation results:`, say of the lines below them.
class Headings {
public:
    void take(const Line& line);

    std::optional<Count> epoch;
    std::optional<qint64> step;    ///< Only if it is newer than the epoch.
    Split split = Split::Unstated; ///< The reader of the lines clears it when training goes on.

private:
    std::map<size_t, qint64> m_counts; ///< The last count of each wording.
};

} // namespace tw::printed

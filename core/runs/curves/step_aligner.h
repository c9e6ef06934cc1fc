#pragma once

#include "model/curve.h"

#include <map>

namespace tw {

/// Puts all the curves of a run on one scale of steps. A tag that is counted in epochs, or by a slower counter of its
/// own, or not at all, is moved to the training steps at which its points were written. If training itself gives no
/// steps, its points are numbered in the order written. Curve::asLogged() keeps the original steps.
///
/// What is kept from the last call only spares going over old points again.
class StepAligner {
public:
    void align(Curves& curves);

private:
    struct Moved {
        Series logged;
        Series training;
        SeriesWriter line;
    };

    /// Points are numbered if `training` is empty.
    void move(const QString& tag, Curve& curve, const Series& training);

    std::map<QString, Moved> m_moved;
};

} // namespace tw

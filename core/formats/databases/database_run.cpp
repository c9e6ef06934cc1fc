#include "formats/databases/database_run.h"

namespace tw {

void DatabaseRun::notePoint(qint64 timeMs) {
    constexpr qint64 kSameStepMs = 100;
    constexpr qint64 kShortestPauseMs = 5000;
    constexpr qsizetype kMostPauses = 16;
    if (const qint64 waitMs = timeMs - newestMs; newestMs > 0 && waitMs > kSameStepMs) {
        if (waitMs > qMax(kShortestPauseMs, 3 * lastWaitMs))
            pauses = pauses.last(qMin(pauses.size(), kMostPauses - 1)) << std::pair(newestMs, timeMs);
        lastWaitMs = waitMs;
    }
    newestMs = qMax(newestMs, timeMs);
}

} // namespace tw

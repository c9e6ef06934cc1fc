#include "formats/console/bar_progress.h"

#include "base/numbers.h"

namespace tw {

void BarProgress::take(const Bar& bar) {
    // tqdm draws ten times a second at most, so a quick training also skips a few steps.
    constexpr double kMostSkipped = 20;
    constexpr qint64 kLeastSecondsToMeasure = 3;
    if (bar.done < m_done)
        *this = {};
    if (m_done.value_or(0) == 0 && bar.done > 0) {
        if (bar.done == 1)
            m_startStep = 0;
        else if (m_done)
            m_jump = {bar.done, bar.elapsedSeconds};
        if (m_jump && bar.done > kMostSkipped)
            m_startStep = wholeOf(bar.done) - 1;
    }
    m_done = bar.done;
    if (m_jump && bar.done > m_jump->first && bar.elapsedSeconds - m_jump->second >= kLeastSecondsToMeasure)
        m_secondsPerStep = double(bar.elapsedSeconds - m_jump->second) / (bar.done - m_jump->first);
    else
        m_secondsPerStep = m_startStep > 0 ? std::nullopt : bar.secondsPerUnit;
}

} // namespace tw

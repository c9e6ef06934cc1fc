#include "formats/console/printed/step_counter.h"

#include "base/numbers.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tw::printed {
namespace {

qint64 valueOfCount(const std::optional<Count>& count) { return count ? count->value : 0; }

} // namespace

void StepCounter::beginLaunch() { m_now = {}; }

void StepCounter::countOnTo(qint64 count) {
    if (!m_now.last)
        return;
    std::optional<Count>& latest = m_now.last->count;
    if (!latest)
        return;
    m_now.gap = count - std::exchange(latest->value, count);
    m_now.step += m_now.gap;
    m_now.recent.back().second = count;
}

bool StepCounter::countsWithinEpochs(const Reading& reading) const {
    return m_restartsEachEpoch.value_or(reading.epoch && reading.kind == FigureName::Batch);
}

bool StepCounter::isAhead(const Reading& reading) const {
    return !m_now.last || Place(valueOfCount(reading.epoch), valueOfCount(reading.count)) > m_now.recent.back();
}

std::optional<qint64> StepCounter::total() const {
    const Reading latest = last();
    const Count epoch = latest.epoch.value_or(Count());
    if (!latest.count)
        return m_now.isNumbered || latest.stepOfContext ? std::nullopt : epoch.total;
    const std::optional<qint64> length = latest.count->total;
    if (!countsWithinEpochs(latest)) // In the first epoch, `Epoch 1/10, step 50/600` may mean 600 steps or 6,000.
        return m_restartsEachEpoch.has_value() || epoch.total <= 1 ? length : std::nullopt;
    if (!length || !epoch.total)
        return std::nullopt;
    const double epochsLeft = qMax(0.0, double(*epoch.total - epoch.value + m_firstEpoch - 1));
    return wholeOf(m_now.offset + double(*length) * (1 + epochsLeft));
}

StepCounter::Move StepCounter::take(const Reading& reading) {
    if (reading.epoch && reading.epoch->value == 0)
        m_firstEpoch = 0;
    // `800`, `1K`, `1K`, `1K`, `2K`: the count goes on in its usual stride, as long as that rounds to what is printed.
    if (const Count count = reading.count.value_or(Count()); count.rounding > 1) {
        Reading exact = reading;
        const bool isCopy = reading.value == last().value && m_now.hasRepeats;
        const qint64 next = valueOfCount(last().count) + (isCopy ? 0 : m_now.gap);
        const bool fits = m_now.last && 2 * qAbs(next - count.value) <= count.rounding;
        exact.count = Count{fits ? next : count.value, count.total};
        return take(exact);
    }
    // Any line with an epoch may pass for a heading, so a heading alone does not restart a count that goes on.
    if (reading.hasEpochOfHeading && reading.count && m_now.last && reading.count->value > m_now.recent.back().second &&
        valueOfCount(reading.epoch) < m_now.recent.back().first) {
        Reading corrected = reading;
        corrected.epoch = last().epoch;
        return takeCounted(corrected, *reading.count);
    }
    return reading.count ? takeCounted(reading, *reading.count) : takeUncounted(reading);
}

StepCounter::Move StepCounter::takeCounted(const Reading& reading, const Count& count) {
    const qint64 epoch = valueOfCount(reading.epoch);
    if (!m_now.last) {
        if (countsWithinEpochs(reading) && count.total)
            m_now.offset = double(qMax<qint64>(0, epoch - m_firstEpoch)) * double(*count.total);
        m_now.firstCount = count.value;
        advanceTo(m_now.offset + double(count.value), reading);
        return Advanced;
    }
    const Place place{epoch, count.value};
    const Place before = m_now.recent.back();
    if (place == before) {
        m_now.hasRepeats = true;
        return Stayed;
    }
    const bool hasPassEnded = last().count.value_or(Count()).total == before.second && epoch == before.first;
    if (place < before && std::ranges::count(m_now.recent, place) > 0 && (m_now.hasRepeats || !hasPassEnded))
        return Lagged;
    if (epoch < before.first || (place < before && !beginsNextPass(reading)))
        return Restarted;
    if (count.value <= before.second) {
        const bool skipsEpochs = last().epoch && count.total && epoch > before.first;
        m_now.offset += lengthOfPass() * double(skipsEpochs ? epoch - before.first : 1);
        m_now.firstCount = count.value;
        m_restartsEachEpoch = true;
        if (epoch == before.first)
            m_now.recent.clear();
    } else if (epoch > before.first && last().epoch && !m_restartsEachEpoch.has_value()) {
        m_restartsEachEpoch = false;
        // A resumed launch was credited with a whole count for each earlier epoch, but the count spans all epochs.
        if (m_now.offset > 0 && m_now.gap > 0 && before.second + 2 * m_now.gap < count.total)
            return Restarted;
    }
    advanceTo(m_now.offset + double(count.value), reading);
    return Advanced;
}

/// For a count that has fallen while no epoch has risen. A new pass over the data goes on at the loss that the last
/// one reached, where a new training is back at its first loss.
bool StepCounter::beginsNextPass(const Reading& reading) const {
    const Count before = last().count.value_or(Count());
    const bool isAtStart = valueOfCount(reading.count) <= qMax(m_now.firstCount, m_now.gap);
    const bool wasAtEnd = before.total && before.value + 2 * m_now.gap >= before.total;
    if (reading.followsFailure || reading.kind == FigureName::GlobalStep || m_restartsEachEpoch == false)
        return false;
    if (reading.kind == FigureName::Batch && wasAtEnd)
        return true;
    if (!isAtStart || (before.total && !wasAtEnd))
        return false;
    if (!reading.isLoss)
        return reading.kind == FigureName::Batch;
    return !hasFreshLoss(reading);
}

bool StepCounter::hasFreshLoss(const Reading& reading) const {
    const double latest = last().value;
    return std::isnan(latest) || std::abs(reading.value - m_now.firstValue) <= std::abs(reading.value - latest);
}

double StepCounter::lengthOfPass() const {
    const Count before = last().count.value_or(Count());
    const qint64 seen = before.value + (m_now.firstCount == 0 ? qMax<qint64>(1, m_now.gap) : 0);
    return double(before.total ? qMax(*before.total, before.value) : seen);
}

StepCounter::Move StepCounter::takeUncounted(const Reading& reading) {
    const qint64 epoch = valueOfCount(reading.epoch);
    if (m_now.last && reading.epoch && epoch < m_now.recent.back().first)
        return std::ranges::count(m_now.recent, Place{epoch, 0}) > 0 && m_now.hasRepeats ? Lagged : Restarted;
    const bool isSamePlace =
        m_now.last && epoch == m_now.recent.back().first && reading.stepOfContext == last().stepOfContext;
    if (m_now.last && reading.stepOfContext && reading.stepOfContext < last().stepOfContext && hasFreshLoss(reading))
        return Restarted;
    // Ranks that print one value do so from the first line on. Later on, a value may well come twice by chance.
    const bool mayBeCopy = m_now.hasRepeats || m_now.recent.size() == 1;
    if (isSamePlace && mayBeCopy && reading.value == last().value && reading.value != 0) {
        m_now.hasRepeats = true;
        return Stayed;
    }
    m_now.isNumbered = m_now.isNumbered || isSamePlace;
    const qint64 stated = reading.stepOfContext.value_or(reading.epoch ? epoch : 1);
    advanceTo(double(m_now.last ? qMax(stated, m_now.step + 1) : stated), reading);
    return Advanced;
}

void StepCounter::advanceTo(double step, const Reading& reading) {
    // Unmarked ranks can be a few lines apart. One process alone never prints an earlier step.
    const size_t remembered = m_now.hasRepeats ? 8 : 2;
    const qint64 next = qMax(wholeOf(qMin(step, 1e17)), m_now.step);
    m_now.gap = m_now.last && next > m_now.step ? next - m_now.step : m_now.gap;
    m_now.step = next;
    m_now.firstValue = m_now.last ? m_now.firstValue : reading.value;
    m_now.last = reading;
    m_now.recent.emplace_back(valueOfCount(reading.epoch), valueOfCount(reading.count));
    if (m_now.recent.size() > remembered)
        m_now.recent.pop_front();
}

} // namespace tw::printed

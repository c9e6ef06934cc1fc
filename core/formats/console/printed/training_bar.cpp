#include "formats/console/printed/training_bar.h"

#include "base/numbers.h"
#include "formats/console/printed/line_reader.h"

#include <re2/re2.h>

namespace tw::printed {
namespace {

bool mayNameTraining(std::string_view name) {
    static const RE2 training(
        R"((?i)^\W*(train(ing)?|epochs?|steps?|iter(ation)?s?|(pre-?train|fine-?tun)\w*)(\b|\d)|\bepoch\W*\d)");
    static const RE2 other(
        R"((?i)\b(val|eval|test|sanity|predict|data|load|split|token|cach|scan|pars|process|prepar|extract|generat|read))");
    return name.empty() || (RE2::PartialMatch(name, training) && !RE2::PartialMatch(name, other));
}

double expectedSeconds(const Bar& bar) { return bar.secondsPerUnit.value_or(0) * bar.total.value_or(0); }

} // namespace

void TrainingBar::take(const Bar& bar, LineScanner& scanner) {
    if (!bar.total)
        return;
    if (bar.name != m_lastName) {
        m_lastName = bar.name;
        m_title = mayNameTraining(bar.ownName()) ? scanner.scan(bar.ownName()) : std::nullopt;
    }
    // Scripts often replace a running bar's name with their figures.
    const bool countsOn = m_bar && bar.done > m_bar->done && bar.total == m_bar->total;
    if (countsOn && (m_title ? bar.name == m_bar->name : bar.elapsedSeconds >= m_bar->elapsedSeconds)) {
        m_counter.countOnTo(countOf(bar).value);
        noteAdvance(bar);
        return;
    }
    if (!m_title)
        return;
    const bool countsEpochs = m_title->epoch && m_title->epoch->total == wholeOf(*bar.total);
    if (countsEpochs && m_bar && m_bar->total != bar.total) // The outer bar is drawn again as the inner one closes.
        return;
    const bool isNextEpoch = m_title->epoch && m_counter.last().epoch;
    if (m_bar && m_bar->total != bar.total && !isNextEpoch) {
        if (expectedSeconds(bar) < qMax(double(m_seconds), m_bar->isComplete() ? 0 : expectedSeconds(*m_bar)))
            return;
        m_counter = {};
        m_seconds = 0;
        m_bar.reset();
    }
    const StepCounter::Reading reading{.count = countOf(bar), .epoch = m_title->epoch};
    StepCounter::Move move = m_counter.take(reading);
    if (move == StepCounter::Restarted && (bar.done == 0 || !m_bar || bar.elapsedSeconds + 3 < m_bar->elapsedSeconds)) {
        m_counter.beginLaunch();
        move = m_counter.take(reading);
    }
    if (move == StepCounter::Advanced)
        noteAdvance(bar);
}

void TrainingBar::noteAdvance(const Bar& bar) {
    m_seconds += qMax<qint64>(0, bar.elapsedSeconds - (m_bar ? m_bar->elapsedSeconds : 0));
    m_speed.take(bar);
    m_bar = bar;
}

MetricRow TrainingBar::progress() const {
    constexpr qint64 kShortestTrainingSeconds = 30;
    if (!m_bar || m_counter.step() == 0 ||
        (m_bar->isComplete() && m_bar->ownName().empty() && m_seconds < kShortestTrainingSeconds))
        return {};
    MetricRow progress;
    progress.step = m_counter.step();
    progress.maxSteps = m_counter.total();
    progress.secondsPerStep = m_speed.secondsPerStep();
    return progress;
}

std::optional<qint64> TrainingBar::runningStep() const {
    return m_bar && !m_bar->isComplete() ? std::optional(m_counter.step()) : std::nullopt;
}

} // namespace tw::printed

#include "formats/console/printed/headings.h"

#include <utility>

namespace tw::printed {

void Headings::take(const Line& line) {
    constexpr int kMostWords = 8;
    constexpr size_t kMostWordings = 64;
    if (line.wordCount > kMostWords || line.isProse || line.hasNotice)
        return;
    if (line.split != Split::Unstated)
        split = line.split;
    const bool hasStep =
        line.step && (line.stepKind >= FigureName::Step || (line.step.value_or(Count()).total && line.wordCount == 1));
    if (isEvaluation(line.split) || (line.step ? !hasStep : !line.epoch))
        return;
    // A setting such as `epochs: 10` looks like a heading, but does not begin at 1, and never changes.
    const Count count = (hasStep ? line.step : line.epoch).value_or(Count());
    if (m_counts.size() == kMostWordings)
        m_counts.clear();
    const auto known = m_counts.try_emplace(line.wordsHash, count.value).first;
    if (std::exchange(known->second, count.value) == count.value && count.value > 1 && !count.total)
        return;
    step = hasStep ? std::optional(count.value) : std::nullopt;
    epoch = hasStep ? epoch : count;
}

} // namespace tw::printed

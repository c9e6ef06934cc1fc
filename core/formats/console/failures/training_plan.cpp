#include "formats/console/failures/training_plan.h"

#include "base/bytes.h"

#include <array>
#include <optional>
#include <re2/re2.h>

namespace tw {
namespace {

constexpr size_t kLongestReport = 200;

struct PlaceInTraining {
    std::optional<qint64> epoch;
    qint64 epochs = 0;
    qint64 batch = 0;
    qint64 batches = 0; ///< 0 if the line has no such counter.
};

PlaceInTraining placeInReport(std::string_view report) {
    static const RE2 epoch(R"((?i)\bepoch(?:\(train\))?\W{0,4}(\d{1,9}))");
    static const RE2 epochs(R"(^ ?(?:/|of) ?(\d{1,9}))");
    static const RE2 batch(R"((\d{1,12}) ?/ *(\d{1,12})\b)");
    PlaceInTraining place;
    re2::StringPiece rest(report);
    if (qint64 number = 0; RE2::FindAndConsume(&rest, epoch, &number)) {
        place.epoch = number;
        RE2::Consume(&rest, epochs, &place.epochs);
        RE2::PartialMatch(rest, batch, &place.batch, &place.batches);
    }
    return place;
}

} // namespace

void TrainingPlan::noteSetting(std::string_view line) {
    static constexpr auto kWords = std::to_array<std::string_view>({"epoch", "steps", "iter"});
    static const RE2 epochs(
        R"((?i)(?:^|[^\w-])(?:--)?(?:(?:total|max|num|n|num.train|train)[_ ]?epochs?|epochs|end_epoch)['"]?[ :=.]{1,60}(\d{1,9})\b)");
    static const RE2 steps(
        R"((?i)(?:^|[^\w-])(?:--)?(?:total|max|num|n|train)(?:.train(?:ing)?|.optimization)?[_ ]?(?:steps|iters?|iterations))"
        R"(['"]?[ :=.]{1,60}(\d{1,12})\b)");
    ++m_earlyLines;
    if (!containsAnyCase(line, kWords))
        return;
    if (qint64 count = 0; RE2::PartialMatch(line, epochs, &count))
        m_epochs = qMax(m_epochs, count);
    if (qint64 count = 0; RE2::PartialMatch(line, steps, &count))
        m_steps = qMax(m_steps, count);
}

void TrainingPlan::noteStep(qint64 step, std::string_view text, qint64 line) {
    m_last = text.substr(0, kLongestReport);
    if (m_lastLine == 0) {
        m_first = m_last;
        m_firstStep = step;
    } else if (step > m_step) {
        m_gap = step - m_step;
    }
    m_step = step;
    m_lastLine = line;
}

bool TrainingPlan::isFulfilled() const {
    // A count that has passed its supposed total by more than one report was never meant by that setting.
    if (m_gap > 0 && m_step + m_gap > m_steps - (m_firstStep == 0 ? 1 : 0) && m_step <= m_steps + m_gap)
        return m_steps > 0;
    const PlaceInTraining place = placeInReport(m_last);
    const qint64 epochs = place.epochs > 0 ? place.epochs : m_epochs;
    const bool countsFromZero = placeInReport(m_first).epoch == 0;
    return epochs > 0 && place.epoch == epochs - (countsFromZero ? 1 : 0) &&
           (place.batches > 0 ? place.batch + m_gap >= place.batches : m_gap == 1 && epochs > 1 && m_step <= epochs);
}

} // namespace tw

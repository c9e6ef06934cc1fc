#include "formats/console/console_report.h"

#include "base/literals.h"
#include "base/numbers.h"

namespace tw {
namespace {

/// Output that goes to a file comes in blocks of 8 KiB. More dicts than that between two drawings mean there is no bar.
constexpr size_t kMostWaiting = 200;

void setTagOfKey(std::string& tag, std::string_view key) {
    const bool isEvaluation = key.starts_with("eval_") || key.starts_with("test_");
    const std::string_view group = isEvaluation ? key.substr(0, 4) : "train";
    key.remove_prefix(isEvaluation ? 5 : 0);
    if (tag.size() != group.size() + 1 + key.size() || !tag.starts_with(group) || !tag.ends_with(key))
        tag.assign(group).append("/").append(key);
}

} // namespace

bool ConsoleReport::readBar(const Bar& bar, bool isNested) {
    // tqdm drops the total once the count passes it, as when a finished training is resumed and makes one more step.
    const double total = m_otherBar ? m_otherBar->total.value_or(0) : double(latest.maxSteps.value_or(0));
    if (!bar.total && total > 0 && bar.done == total + 1) {
        Bar whole = bar;
        whole.total = total;
        return readBar(whole, isNested);
    }
    if (isNested || !bar.ownName().empty() || !bar.total || *bar.total >= 1e15)
        return false;
    const bool hasTrainingsTotal = latest.maxSteps && bar.total == *latest.maxSteps;
    const bool goesBack = wholeOf(bar.done) < latest.step;
    // A bar after the end of training may be an evaluation's. The next dict tells.
    if (!hasTrainingsTotal || (goesBack && (m_current.hasEnded || latest.step == latest.maxSteps)) ||
        (m_otherBar && m_otherBar->total == bar.total && latest.step == latest.maxSteps)) {
        if (!m_otherBar || m_otherBar->total != bar.total)
            m_barProgress = {};
        (m_otherBar ? *m_otherBar : m_otherBar.emplace()).become(bar);
        m_barProgress.take(bar);
        return false;
    }
    if (goesBack && findsLaunchesBySteps) {
        endLaunch();
        latest.maxSteps = wholeOf(*bar.total);
    }
    if (m_otherBar)
        m_barProgress = {};
    m_otherBar.reset();
    m_barProgress.take(bar);
    takeTrainingBar(bar);
    return true;
}

void ConsoleReport::takeTrainingBar(const Bar& bar) {
    const qint64 step = wholeOf(bar.done);
    if (!m_current.startStep && (m_current.startStep = m_barProgress.startStep()) && !m_current.lastStep)
        m_current.placedStep = m_current.startStep.value_or(0);
    const bool followsDict = !m_current.waiting.empty();
    placeWaiting(step < latest.step ? std::nullopt : std::optional(step));
    m_current.placedStep = qMin(m_current.placedStep, step);
    if (latest.step != step && !followsDict)
        m_current.lastDict = {};
    latest.step = step;
    latest.secondsPerStep = m_barProgress.secondsPerStep();
}

void ConsoleReport::takeUndecidedBar() {
    if (!m_otherBar || latest.step)
        return;
    const Bar bar = *std::exchange(m_otherBar, std::nullopt);
    latest.maxSteps = latest.maxSteps.value_or(wholeOf(bar.total.value_or(0)));
    if (bar.total == *latest.maxSteps)
        takeTrainingBar(bar);
}

void ConsoleReport::beginLaunch(std::optional<qint64> firstIteration) {
    if (timeline.startTime || !timeline.intervals.empty())
        endLaunch();
    timeline = {.firstIteration = firstIteration};
}

void ConsoleReport::spreadOverAllSteps() {
    const qint64 count = m_current.placedStep;
    const qint64 total = latest.maxSteps.value_or(0);
    const qint64 interval = count > 0 ? total / count : 0;
    if (!m_current.hasEnded || latest.step != 0 || interval < 2 || (total % count != 0 && interval % 5 != 0))
        return;
    CopyablePoints spread;
    for (const Section& section : m_current.points.sections()) {
        for (const auto& [tag, curve] : section.curves.asKeyValueRange()) {
            TagPoints& track = spread.own().track(tag.toStdString());
            curve.line.forEach(0, curve.line.size(),
                               [&](const Point& point) { track.add(point.step * interval, point.value, 0); });
        }
    }
    spread.own().mark({FilePoints::Mark::TrainingEnded});
    m_current.points = std::move(spread);
    latest.step = total;
}

void ConsoleReport::endLaunch() {
    placeWaiting(std::nullopt);
    spreadOverAllSteps();
    m_ended += Launch{.settings = settings,
                      .points = m_current.points.sections(),
                      .startStep = m_current.startStep,
                      .hasGuessedSteps = m_current.hasGuessedSteps,
                      .progress = std::exchange(latest, {}),
                      .timeline = std::exchange(timeline, {})};
    m_current = {};
}

void ConsoleReport::add(qint64 step, std::string_view tag, double value, double seconds) {
    // Ranks that print the same steps can be one step apart.
    if (findsLaunchesBySteps && step < m_current.stepBeforeLast) {
        const MetricRow reported = latest;
        endLaunch();
        if (reported.step == step) // The profile has already set the new launch's progress.
            latest = reported;
    }
    if (step > m_current.lastStep)
        m_current.stepBeforeLast = std::exchange(m_current.lastStep, step);
    m_current.hasLoss = m_current.hasLoss || (contains(tag, "loss") && isTrainingLoss(fromUtf8(tag)));
    m_current.points.own().track(tag).add(step, value, seconds);
}

bool ConsoleReport::startsAnotherTraining(std::optional<double> epoch) const {
    if (!findsLaunchesBySteps)
        return false;
    if (m_current.hasEnded)
        return true;
    return latest.step ? m_otherBar && !m_otherBar->isComplete() : epoch && epoch < m_current.epoch;
}

std::optional<double> ConsoleReport::readDict(const Fields& fields) {
    std::optional<double> epoch;
    size_t count = 0;
    m_dict.isTraining = m_dict.isClosing = false;
    for (const auto& [key, text] : fields) {
        const std::optional<double> value = printedNumber(text);
        if (value) {
            auto& [tag, number] = count < m_dict.values.size() ? m_dict.values[count] : m_dict.values.emplace_back();
            setTagOfKey(tag, key);
            number = *value;
            ++count;
        }
        epoch = key == "epoch" ? value : epoch;
        m_dict.isTraining = m_dict.isTraining || key == "loss" || key == "learning_rate";
        m_dict.isClosing = m_dict.isClosing || key == "train_runtime";
    }
    m_dict.values.resize(count);
    // When tokens are counted, every dict has the runtime so far.
    m_dict.isClosing = m_dict.isClosing && !m_dict.isTraining;
    return epoch;
}

void ConsoleReport::addDict(const Fields& fields, std::optional<qint64> step) {
    const std::optional<double> epoch = readDict(fields);
    const Dict& dict = m_dict;
    if (step) {
        if (findsLaunchesBySteps && dict.isTraining && step < m_current.stepBeforeLast)
            endLaunch();
        latest.step = step;
        m_current.hasLoss = true;
        addValues(*step, dict);
        return;
    }
    // Several ranks may print the same. One rank does so too while its loss is stuck at 0.
    if (dict == m_current.lastDict &&
        std::ranges::count(dict.values, std::pair<std::string, double>("train/loss", 0)) == 0)
        return;
    if (dict.isTraining && startsAnotherTraining(epoch))
        endLaunch();
    if (dict.isTraining || dict.isClosing)
        takeUndecidedBar();
    if (m_current.waiting.size() == kMostWaiting)
        placeWaiting(std::nullopt);
    m_current.epoch = dict.isTraining ? epoch : m_current.epoch;
    m_current.hasEnded = m_current.hasEnded || dict.isClosing;
    m_current.hasGuessedSteps = m_current.hasLoss = true;
    m_current.waiting.push_back(m_current.lastDict = dict);
}

qint64 ConsoleReport::stepOfLoneDict(bool isTraining, std::optional<qint64> drawnAfter) const {
    // The dict's step lies between those of the drawings around it. The Trainer draws the bar again right after a
    // dict. Other code prints while the bar shows the dict's step, so that the next drawing is one step on.
    const qint64 before = qMax(latest.step.value_or(0), m_current.placedStep);
    const qint64 after = qMax(before, drawnAfter.value_or(before));
    const qint64 expected = m_current.placedStep + m_current.loggingInterval;
    if (isTraining && m_current.loggingInterval > 0 && expected >= before && (expected <= after || !drawnAfter))
        return qMin(expected, latest.maxSteps.value_or(expected));
    const bool isTaken = isTraining && before == m_current.placedStep;
    if (after - before > 1) // tqdm skips only the steps of a tenth of a second. More are missing from a shortened log.
        return isTaken || double(after - before) * latest.secondsPerStep.value_or(0) < 1 ? after : before;
    return isTaken || after % 5 == 0 ? after : before;
}

void ConsoleReport::placeWaiting(std::optional<qint64> drawnAfter) {
    if (m_current.waiting.empty())
        return;
    const std::vector<Dict> dicts = std::exchange(m_current.waiting, {});
    const qint64 count = std::ranges::count_if(dicts, &Dict::isTraining);
    const qint64 start = m_current.placedStep;
    const qint64 before = qMax(latest.step.value_or(0), start);
    const qint64 after = qMax(before, drawnAfter.value_or(0));
    const bool hasBar = latest.step > 0 || drawnAfter > 0;
    const qint64 end = !hasBar     ? start + count
                       : count > 1 ? std::clamp(start + count * qMax<qint64>(1, (after - start) / count), before, after)
                                   : stepOfLoneDict(count == 1, drawnAfter);
    // Dicts that were held in a buffer come all at once, and are spread over the steps since the last one.
    qint64 step = count > 1 ? start : end;
    for (qint64 number = 0; const Dict& dict : dicts) {
        if (dict.isTraining)
            step = start + (end - start) * ++number / count;
        addValues(step, dict);
    }
    if (count > 0) {
        m_current.loggingInterval = hasBar && count == 1 ? end - start : 0;
        m_current.placedStep = end;
    }
}

void ConsoleReport::addValues(qint64 step, const Dict& dict) {
    if (step > m_current.lastStep)
        m_current.stepBeforeLast = std::exchange(m_current.lastStep, step);
    FilePoints& points = m_current.points.own();
    for (const auto& [tag, value] : dict.values)
        points.track(tag).add(step, value, 0);
    if (dict.isClosing)
        points.mark({FilePoints::Mark::TrainingEnded});
}

} // namespace tw

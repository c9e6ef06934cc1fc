#include "trainers/console_report.h"
#include "logs/launcher_label.h"
#include "text/numbers.h"

namespace tw {
namespace {

/// Output that goes to a file comes in blocks of 8 KiB. More dicts than that between two drawings mean there is no bar.
constexpr size_t kMostWaiting = 200;
constexpr size_t kMostLaunches = 1000;

std::string tagOfKey(std::string_view key) {
    if (key.starts_with("eval_") || key.starts_with("test_"))
        return std::string(key).replace(4, 1, "/");
    return std::string("train/").append(key);
}

} // namespace

void ConsoleReport::claim(const Trainer& trainer) {
    const auto& all = allTrainers();
    if (std::ranges::find(all, &trainer) < std::ranges::find(all, m_trainer))
        m_trainer = &trainer;
}

void ConsoleReport::readText(std::string_view line) {
    line = withoutBlanks(withoutLauncherLabel(line));
    const Fields dict = dictFields(line);
    for (const Trainer* reader : allTrainers()) {
        if (dict.empty() ? reader->readConsole(line, *this) : reader->readDict(dict, *this)) {
            claim(*reader);
            return;
        }
    }
}

bool ConsoleReport::isTrainingBar(const Bar& bar, bool isNested) const {
    return !isNested && bar.ownName().empty() && latest.maxSteps && bar.total == *latest.maxSteps;
}

bool ConsoleReport::readBar(const Bar& bar, bool isNested) {
    if (!isNested && bar.ownName().empty() && bar.total && *bar.total < 1e15)
        m_namelessBar = bar;
    if (!isTrainingBar(bar, isNested))
        return false;
    if (latest.step != wholeOf(bar.done)) {
        m_placedStep = place(m_points);
        m_waiting.clear();
        if (wholeOf(bar.done) < latest.step) // Another launch.
            m_placedStep = wholeOf(bar.done);
    }
    latest.step = wholeOf(bar.done);
    latest.secondsPerStep = bar.secondsPerUnit;
    return true;
}

void ConsoleReport::beginLaunch(std::optional<qint64> firstIteration) {
    if (timeline.startTime || !timeline.intervals.empty())
        earlierLaunches.push_back(std::move(timeline));
    if (earlierLaunches.size() > kMostLaunches)
        earlierLaunches.erase(earlierLaunches.begin());
    timeline = {.firstIteration = firstIteration};
}

void ConsoleReport::add(qint64 step, std::string_view tag, double value, double seconds) {
    m_points.track(tag).add(step, value, seconds);
}

void ConsoleReport::addDict(const Fields& fields, std::optional<qint64> step) {
    Dict dict;
    for (const auto& [key, text] : fields) {
        if (const auto value = printedNumber(text))
            dict.values.emplace_back(tagOfKey(key), *value);
        dict.isTraining = dict.isTraining || key == "loss" || key == "learning_rate";
    }
    if (step) {
        latest.step = step;
        for (const auto& [tag, value] : dict.values)
            add(*step, tag, value);
    } else if (m_waiting.empty() || m_waiting.back() != dict) { // Several ranks may print the same.
        if (dict.isTraining && m_namelessBar && !latest.step && m_namelessBar->done > 0) {
            latest.maxSteps = latest.maxSteps.value_or(wholeOf(m_namelessBar->total.value_or(0)));
            readBar(Bar(*m_namelessBar), false);
        }
        if (m_waiting.size() == kMostWaiting) {
            m_placedStep = place(m_points);
            m_waiting.clear();
        }
        m_waiting.push_back(std::move(dict));
        m_hasGuessedSteps = true;
    }
}

qint64 ConsoleReport::place(FilePoints& points) const {
    // Dicts that were held in a buffer come all at once, and are spread over the steps since the last one.
    const qint64 count = std::ranges::count_if(m_waiting, &Dict::isTraining);
    const qint64 end = latest.step ? qMax(*latest.step, m_placedStep) : m_placedStep + count;
    qint64 step = count > 1 ? m_placedStep : end;
    for (qint64 number = 0; const Dict& dict : m_waiting) {
        if (dict.isTraining)
            step = m_placedStep + (end - m_placedStep) * ++number / count;
        for (const auto& [tag, value] : dict.values)
            points.track(tag).add(step, value, 0);
    }
    return count > 0 ? end : m_placedStep;
}

FilePoints ConsoleReport::waitingPoints() const {
    FilePoints waiting;
    place(waiting);
    return waiting;
}

} // namespace tw

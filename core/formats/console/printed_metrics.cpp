#include "formats/console/printed_metrics.h"

#include "base/bytes.h"
#include "formats/console/progress_collapser.h"

#include <algorithm>
#include <cmath>

namespace tw {

using printed::Count;
using printed::FigureName;
using printed::Line;
using printed::LineShape;
using printed::StepCounter;

namespace {

/// A shape with fewer lines may be a one-off, such as a closing summary.
constexpr qint64 kLinesOfRepeatedShape = 3;

auto claimToLead(const LineShape& shape) {
    const LineShape::Signature& signature = shape.signature();
    return std::tuple(shape.lineCount() >= kLinesOfRepeatedShape, shape.isTraining(), signature.hasLoss,
                      signature.counter.has_value(), shape.lineCount());
}

/// True if the line counts through another loop than the shape's lines, as an evaluation with no mark of its own does.
bool countsOtherLoop(const Line& line, const std::optional<Count>& epoch, const LineShape& shape) {
    const StepCounter::Reading last = shape.counter.last();
    const double total = double(line.step.value_or(Count()).total.value_or(0));
    const double before = double(last.count.value_or(Count()).total.value_or(0));
    // Epochs may differ a little in length, but one epoch has one length.
    const bool isEpochOver = epoch && last.epoch && epoch->value == last.epoch->value && last.count &&
                             last.count->value == last.count->total;
    if (std::abs(total - before) <= (isEpochOver ? 0 : before / 5) || total == 0 || before == 0)
        return false;
    // Else the script was started again with another total.
    return line.epoch && last.epoch ? line.epoch->value >= last.epoch->value : line.stepKind == FigureName::Batch;
}

class TrainingFinder : public LogListener {
public:
    void onText(const FoundRow& row) override {
        m_metrics.readLine(row.text, row.kind == LogRow::Unfinished);
        hasFound = hasFound || m_metrics.hasRepeatedLoss();
    }
    void onBar(const FoundRow& row, const Bar& bar, bool /*isNested*/) override {
        m_metrics.readBar(row.text, bar);
        hasFound = hasFound || m_metrics.hasRepeatedLoss();
    }

    bool hasFound = false;

private:
    PrintedMetrics m_metrics;
};

} // namespace

void PrintedMetrics::readLine(std::string_view text, bool isUnfinished) {
    if (!hasSeenTable() && !containsAnyCase(text, kSignWords) && (!lead() || !containsAnyCase(text, kLaterSignWords)))
        return;
    std::optional<Line> line = m_reader.read(text, isUnfinished);
    if (!line)
        return;
    if (line->figures.empty()) {
        if (line->isResume && line->step && line->stepKind >= FigureName::Step && !line->epoch && !line->isProse)
            m_now.resumedStep = line->step.value_or(Count()).value;
        m_headings.take(*line);
        return;
    }
    // Training lines that have no counter could not be told from those of the evaluation before them.
    if (printed::isEvaluation(m_headings.split) && !line->step && !line->epoch && lead() &&
        lead()->signature().counter) {
        for (printed::Figure& figure : line->figures)
            figure.split = figure.split == printed::Split::Unstated ? m_headings.split : figure.split;
    }
    take(*line);
}

void PrintedMetrics::readBar(std::string_view text, const Bar& bar) {
    m_now.bar.take(bar, m_reader.scanner());
    const std::optional<Line> line = m_reader.read(text, bar);
    if (!line)
        return;
    const std::optional<qint64> before = step();
    take(*line);
    if (step() != before && line->stepKind == FigureName::Batch)
        m_now.secondsPerStep = bar.secondsPerUnit;
}

void PrintedMetrics::take(const Line& line) {
    const printed::Figure* leading = printed::leadingFigure(line);
    const bool isCounted = line.step || line.epoch;
    if (!leading || !(isCounted || leading->name->isResult()))
        return;
    if (line.label && !isCounted && !m_shapes[shapeOf(line)].hasLabelFallen)
        takeLabelled(line);
    else
        takeInShape(line, shapeOf(line));
}

void PrintedMetrics::takeLabelled(const Line& line) {
    constexpr size_t kLinesOfProof = 32; // Ranks print out of order, or begin again, well before that.
    Line counted = line;
    counted.step = Count{line.label.value_or(0)};
    counted.stepKind = FigureName::Step;
    const size_t countedIndex = shapeOf(counted);
    LineShape& uncounted = m_shapes[shapeOf(line)];
    std::vector<Line>& first = uncounted.risingLabels;
    if (!first.empty() && first.size() < kLinesOfProof && line.label <= first.back().label) {
        if (line.label == first.back().label && m_shapes[countedIndex].repeatsValues(line))
            return; // One line that two log handlers have printed.
        uncounted.hasLabelFallen = true;
        m_shapes[countedIndex].beginLaunch();
        m_now.lead = m_now.lead == countedIndex ? std::nullopt : m_now.lead;
        for (const Line& earlier : std::exchange(first, {}))
            take(earlier);
        take(line);
        return;
    }
    if (first.size() < kLinesOfProof)
        first.push_back(line);
    takeInShape(counted, shapeOf(counted));
}

size_t PrintedMetrics::shapeOf(const Line& line) {
    const LineShape::Signature signature(line);
    auto shape = std::ranges::find_if(m_shapes, [&](const LineShape& known) {
        return known.signature() == signature &&
               !countsOtherLoop(line, line.epoch ? line.epoch : m_headings.epoch, known);
    });
    if (shape != m_shapes.end())
        return size_t(shape - m_shapes.begin());
    if (m_shapes.size() < kMostShapes) {
        m_shapes.emplace_back(signature);
        return m_shapes.size() - 1;
    }
    shape = std::ranges::min_element(m_shapes, {}, [&](const LineShape& known) {
        return std::tuple(&known == lead(), known.isConfirmed(), known.lineCount());
    });
    *shape = LineShape(signature);
    return size_t(shape - m_shapes.begin());
}

StepCounter::Reading PrintedMetrics::readingOf(const Line& line) const {
    const printed::Figure* leading = printed::leadingFigure(line);
    StepCounter::Reading reading{.count = line.step,
                                 .kind = line.stepKind,
                                 .epoch = line.epoch ? line.epoch : m_headings.epoch,
                                 .hasEpochOfHeading = !line.epoch,
                                 .value = leading ? leading->value : 0,
                                 .isLoss = leading && leading->name->loss >= FigureName::NamedLoss,
                                 .followsFailure = followsFailure};
    if (!line.step && !line.epoch && (m_headings.step || !m_headings.epoch)) {
        reading.epoch.reset();
        reading.stepOfContext = m_headings.step ? m_headings.step : m_now.bar.runningStep();
    }
    return reading;
}

void PrintedMetrics::takeInShape(const Line& line, size_t index) {
    LineShape& shape = m_shapes[index];
    const LineShape* leader = m_now.lead == index ? nullptr : lead();
    const bool isCounted = line.step || line.epoch;
    if (leader && followsFailure && shape.lineCount() == 0 && shape.isTraining() && shape.signature().hasLoss &&
        isCounted) {
        holdBack(line);
        return;
    }
    const bool leaderSetsStep = leader && leader->isTraining() &&
                                (leader->signature().hasLoss || !shape.signature().hasLoss) &&
                                (leader->lineCount() > shape.lineCount() ||
                                 (leader->signature().counter && leader->lineCount() >= kLinesOfRepeatedShape));
    if (shape.isTraining() ? !line.step && leaderSetsStep : leader != nullptr) {
        if (const std::optional<qint64> step = stepBesideLead(line, shape); !step)
            holdBack(line);
        else if (!shape.isOfOtherRank(line) || line.step)
            shape.add(line, *step);
        return;
    }
    // A bar that is reset for the next epoch still shows the last figures.
    const bool isRedrawn = line.isBar && shape.repeatsValues(line);
    if ((isRedrawn && line.step.value_or(Count()).value == 0) || (shape.isOfOtherRank(line) && !isCounted))
        return;
    const StepCounter::Reading reading = readingOf(line);
    if (shape.isOfOtherRank(line) && !shape.counter.isAhead(reading) && !followsFailure)
        return;
    const StepCounter::Move move = shape.counter.take(reading);
    if (move == StepCounter::Restarted && m_now.lead == index && (shape.isTraining() || followsFailure)) {
        m_now.heldBack.push_back(line);
        restart();
    } else if (move == StepCounter::Restarted && !leader && m_now.lead != index) {
        shape.beginLaunch();
        takeInShape(line, index);
    } else if (move == StepCounter::Restarted && shape.isTraining()) {
        holdBack(line);
    } else if (move <= StepCounter::Stayed) {
        // A bar moves on with the old figures. It is drawn again at the same count when the script has set them.
        if (!isRedrawn || move == StepCounter::Stayed || std::isnan(reading.value))
            shape.add(line, shape.counter.step());
        offerAsLead(index);
    }
    if (move == StepCounter::Advanced && m_now.lead == index) {
        m_now.heldBack.clear();
        m_headings.split = printed::Split::Unstated;
        const std::optional<qint64> drawn = m_now.bar.progress().step;
        m_now.isBarInStep = drawn && qAbs(*drawn - shape.counter.step()) <= 1;
    }
}

std::optional<qint64> PrintedMetrics::stepBesideLead(const Line& line, LineShape& shape) {
    const StepCounter& leading = lead()->counter;
    const Count count = line.step.value_or(Count());
    if (!line.step || line.stepKind < FigureName::Step || (count.total && count.total != leading.total()))
        return qMax(leading.step(), line.epoch || lead()->signature().counter ? 0 : m_headings.step.value_or(0));
    if (count.value < shape.statedStep && shape.lineCount() > 1)
        return std::nullopt;
    shape.statedStep = count.value + 1 >= leading.step() ? std::optional(count.value) : std::nullopt;
    return shape.statedStep.value_or(leading.step());
}

void PrintedMetrics::holdBack(const Line& line) {
    constexpr size_t kMostHeldBack = 64;
    const auto placeOf = [](const Line& one) {
        return std::pair(one.epoch.value_or(Count()).value, one.step.value_or(Count()).value);
    };
    const LineShape::Signature signature(line);
    std::vector<Line>& held = m_now.heldBack;
    qint64 earlier = 0;
    for (const Line& other : held) {
        if (LineShape::Signature(other) == signature && (++earlier, placeOf(other) >= placeOf(line)))
            return;
    }
    if (held.size() < kMostHeldBack)
        held.push_back(line);
    // The leading lines have fallen silent, and others count upwards in their place.
    if (followsFailure && earlier + 1 >= kLinesOfRepeatedShape && !printed::isEvaluation(signature.split))
        restart();
}

void PrintedMetrics::restart() {
    const std::vector<Line> held = std::exchange(m_now.heldBack, {});
    printed::TrainingBar bar = m_now.bar;
    m_now.isBarInStep = false; // The bar may be the new launch's already.
    const printed::Headings headings = m_headings;
    m_ended += endLaunch();
    m_headings = headings;
    m_now.bar = std::move(bar);
    followsFailure = false;
    for (const Line& line : held)
        take(line);
}

void PrintedMetrics::offerAsLead(size_t index) {
    const LineShape& shape = m_shapes[index];
    const bool isCounted = shape.signature().counter || shape.signature().hasEpoch;
    const bool mayLead = shape.isTraining() ? shape.signature().hasLoss || isCounted
                                            : isCounted && shape.signature().counter != FigureName::Batch;
    if (!mayLead || !shape.isConfirmed() || !shape.suggestsTraining() ||
        (lead() && claimToLead(shape) <= claimToLead(*lead())))
        return;
    // An evaluation that came before the training has counted its own batches.
    if (m_now.lead && !lead()->isTraining() && lead()->lineCount() >= kLinesOfRepeatedShape)
        m_shapes[*m_now.lead].beginLaunch();
    m_now.lead = index;
}

std::optional<qint64> PrintedMetrics::step() const {
    return lead() ? std::optional(lead()->counter.step()) : std::nullopt;
}

bool PrintedMetrics::hasRepeatedLoss() const {
    return lead() && lead()->isTraining() && lead()->signature().hasLoss && lead()->lineCount() > 1;
}

MetricRow PrintedMetrics::progress() const {
    const MetricRow drawn = m_now.bar.progress();
    MetricRow progress = !lead() || m_now.isBarInStep ? drawn : MetricRow();
    progress.step = std::max({progress.step, step(), lead() ? std::nullopt : m_now.resumedStep});
    if (const LineShape* leader = lead()) {
        // An evaluation can name a step for which no training line has been printed.
        for (const LineShape& shape : m_shapes) {
            const qint64 stated = shape.statedStep.value_or(shape.counter.step());
            if (shape.signature().counter >= FigureName::Step && shape.lineCount() > 1 &&
                stated <= leader->counter.step() + leader->counter.gap())
                progress.step = std::max({progress.step, std::optional(stated)});
        }
        progress.maxSteps = leader->counter.total() ? leader->counter.total() : progress.maxSteps;
        progress.maxSteps = progress.maxSteps || !leader->signature().counter ? progress.maxSteps : plannedSteps;
    }
    progress.secondsPerStep = progress.secondsPerStep ? progress.secondsPerStep : m_now.secondsPerStep;
    return progress;
}

Launch PrintedMetrics::endLaunch() {
    std::vector<const LineShape*> shapes;
    for (const LineShape& shape : m_shapes) {
        const bool isLoneResult = !shape.isTraining() && shape.isPlainReport();
        if (lead() && (shape.isConfirmed() || isLoneResult))
            shapes.push_back(&shape);
    }
    // Where two shapes have one tag, the first keeps it. An evaluation's summary is better than its last batch.
    std::ranges::stable_sort(shapes, std::greater(), [&](const LineShape* shape) {
        return std::tuple(shape == lead(), shape->lineCount(), shape->signature().counter != FigureName::Batch);
    });
    Launch launch{.points = std::vector<Section>(1), .progress = progress()};
    for (const LineShape* shape : shapes)
        shape->addCurvesTo(launch.points.front().curves);
    launch.hasLearntFigures = launch.progress.step.has_value();
    std::ranges::for_each(m_shapes, &LineShape::beginLaunch);
    m_now = {};
    m_headings = {};
    return launch;
}

bool showsTraining(std::string_view text) {
    TrainingFinder finder;
    ProgressCollapser rows;
    rows.feed(text, finder);
    rows.peek(finder);
    return finder.hasFound;
}

} // namespace tw

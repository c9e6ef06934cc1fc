#pragma once

#include "formats/console/printed/headings.h"
#include "formats/console/printed/line_reader.h"
#include "formats/console/printed/line_shape.h"
#include "formats/console/printed/training_bar.h"
#include "model/launch.h"

#include <array>

namespace tw {

/// Learns the shapes of the lines that any script prints as it trains, and takes their steps and figures. One shape
/// leads: its steps are the launch's, and it tells when another launch begins. See docs/reference/printed-metrics.md.
class PrintedMetrics {
public:
    static constexpr size_t kMostShapes = 48;
    /// Apart from the rows of a table, only a line with one of these words, in any case, can begin a curve.
    static constexpr auto kSignWords =
        std::to_array<std::string_view>({"loss", "step", "iter", "epoch", "episode", "batch=", "rollout/", "损失"});
    /// Once a shape leads, lines with one of these are read too.
    static constexpr auto kLaterSignWords =
        std::to_array<std::string_view>({"acc", "eval", "valid", "reward", "ppl", "perplex"});

    /// `isUnfinished` says that the line's end has not been written yet.
    void readLine(std::string_view text, bool isUnfinished);
    void readBar(std::string_view text, const Bar& bar);

    /// The step of the leading lines.
    [[nodiscard]] std::optional<qint64> step() const;
    /// True if the leading lines have reported a training loss more than once.
    [[nodiscard]] bool hasRepeatedLoss() const;
    [[nodiscard]] bool hasSeenTable() const { return m_reader.hasSeenTable(); }

    /// Ends the current launch, and gives its points and progress.
    [[nodiscard]] Launch endLaunch();
    /// Launches that the lines themselves have ended since this was last called, the oldest first.
    [[nodiscard]] QList<Launch> takeEnded() { return std::exchange(m_ended, {}); }

    /// Set it while the log shows an error or a stop, and no progress since.
    bool followsFailure = false;
    /// The total that a profile has read from the log, if any.
    std::optional<qint64> plannedSteps;

private:
    void take(const printed::Line& line);
    /// Takes the line's label for its step, unless the first such lines show that the label does not always rise.
    void takeLabelled(const printed::Line& line);
    void takeInShape(const printed::Line& line, size_t index);
    /// Keeps a line that does not fit the current launch, until the leading lines show whether another has begun.
    void holdBack(const printed::Line& line);
    void restart();
    /// For a line whose own counter does not count the training's steps. Nothing if its step has gone back.
    [[nodiscard]] std::optional<qint64> stepBesideLead(const printed::Line& line, printed::LineShape& shape);
    [[nodiscard]] printed::StepCounter::Reading readingOf(const printed::Line& line) const;
    [[nodiscard]] size_t shapeOf(const printed::Line& line);
    void offerAsLead(size_t index);
    [[nodiscard]] const printed::LineShape* lead() const { return m_now.lead ? &m_shapes[*m_now.lead] : nullptr; }
    [[nodiscard]] MetricRow progress() const;

    struct Current {
        std::optional<size_t> lead;
        std::vector<printed::Line> heldBack;
        printed::TrainingBar bar;
        bool isBarInStep = false; ///< The bar showed the step of the last leading line.
        std::optional<double> secondsPerStep;
        std::optional<qint64> resumedStep;
    };

    printed::LineReader m_reader;
    printed::Headings m_headings;
    std::vector<printed::LineShape> m_shapes;
    Current m_now;
    QList<Launch> m_ended;
};

/// True if the text, which is any part of a console log, repeats lines or bars with a training loss.
[[nodiscard]] bool showsTraining(std::string_view text);

} // namespace tw

#pragma once

#include "formats/console/copyable_points.h"
#include "formats/console/printed/step_counter.h"

namespace tw::printed {

/// One kind of line that a log repeats, with the figures that such lines have given in the current launch.
class LineShape {
public:
    static constexpr size_t kMostFigures = 400;

    /// What two lines must share to have one shape.
    struct Signature {
        explicit Signature(const Line& line);
        bool operator==(const Signature&) const = default;

        std::string leadingKey;
        std::optional<FigureName::Kind> counter;
        Split split = Split::Unstated; ///< Of the leading figure.
        bool hasLoss = false;
        bool hasEpoch = false;
        bool isBar = false;
        size_t proseHash = 0; ///< A sentence must repeat word for word.
    };

    explicit LineShape(Signature signature) : m_signature(std::move(signature)) {}

    [[nodiscard]] const Signature& signature() const { return m_signature; }
    [[nodiscard]] bool isTraining() const { return !isEvaluation(m_signature.split); }
    /// The lines that were taken in this launch, without repeats.
    [[nodiscard]] qint64 lineCount() const { return m_now.lineCount; }
    /// True once its lines have shown that they report measurements.
    [[nodiscard]] bool isConfirmed() const;
    /// True if it has a loss, a score, a learning rate or the word `train`, or counts both epochs and steps.
    [[nodiscard]] bool suggestsTraining() const { return m_now.suggestsTraining; }
    /// True if it has a loss with decimals, and few other words.
    [[nodiscard]] bool isPlainReport() const { return m_now.isPlainReport && m_signature.proseHash == 0; }
    /// True if the line is another rank's than the last that was taken.
    [[nodiscard]] bool isOfOtherRank(const Line& line) const { return lineCount() > 0 && line.rank != m_now.rank; }
    /// True if each figure has the value that it had last.
    [[nodiscard]] bool repeatsValues(const Line& line) const;

    /// Gives the line's figures that step. A step keeps its first value, but the last of an evaluation's, which sums up
    /// the others. Each value that a bar shows is kept.
    void add(const Line& line, qint64 step);
    void beginLaunch();

    /// Adds its curves under the tags that are still free.
    void addCurvesTo(Curves& curves) const;

    StepCounter counter;
    std::optional<qint64> statedStep; ///< The last, if this is an evaluation that names the training's step.
    std::vector<Line> risingLabels;   ///< Its first lines, as long as their labels have risen.
    bool hasLabelFallen = false;      ///< So its labels are not steps.

private:
    struct Track {
        Figure latest; ///< Held back from the points, since a later line may replace it.
        qint64 step = 0;
        double seconds = 0;
    };

    [[nodiscard]] size_t indexOf(const Figure& figure, size_t expected) const;
    [[nodiscard]] std::string tagOf(size_t index) const;

    struct Figures {
        std::vector<Track> tracks;
        CopyablePoints points; ///< Under each track's index.
        qint64 lineCount = 0;
        int changes = 0; ///< How often a line has brought a new value, up to the number that confirms any shape.
        bool suggestsTraining = false;
        bool isPlainReport = false;
        std::optional<int> rank;
    };

    Signature m_signature;
    Figures m_now;
};

/// The figure that tells best how the training goes, or null.
[[nodiscard]] const Figure* leadingFigure(const Line& line);

} // namespace tw::printed

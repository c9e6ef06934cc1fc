#pragma once

#include <QtGlobal>

#include <string>
#include <string_view>

// What the words of a printed line mean. docs/reference/printed-metrics.md lists them for users.
namespace tw::printed {

/// Which data a figure was measured on.
enum class Split : quint8 { Unstated, Training, Validation, Test };

[[nodiscard]] inline bool isEvaluation(Split split) { return split >= Split::Validation; }

enum class WordKind : quint8 {
    Plain,
    Training,
    Validation,
    Test,
    LogLevel,    ///< `INFO`
    Unit,        ///< `ms`, `GB`
    Link,        ///< The `is` of `loss is 0.5`.
    Preposition, ///< Ends a name.
    Prose,       ///< `the`, `we`
    Notice,      ///< The line tells of an event, such as a save, and only quotes figures.
    Resume,      ///< `resuming`
    Literal,     ///< `True`, `None`: these are common in settings.
    Wrapper,     ///< The `tensor` of `tensor(0.5)`.
    NotFinite,   ///< `nan`, `inf`
};

/// Ignores case.
[[nodiscard]] WordKind kindOfWord(std::string_view word);
[[nodiscard]] Split splitOf(WordKind kind);

/// What the words before a number say about it.
struct FigureName {
    /// The counters of steps come last, in rising order of trust.
    enum Kind : quint8 { Figure, Ignored, Rank, Epoch, Batch, Step, GlobalStep };
    enum Loss : quint8 {
        NoLoss,
        RlLoss,    ///< A policy's or a critic's, which does not fall as a loss should.
        NamedLoss, ///< `box_loss`
        PlainLoss, ///< `loss`, `Train Loss (Avg)`, `total_loss`
    };

    Kind kind = Figure; ///< A counter's name is a figure's if the number is not whole.
    Loss loss = NoLoss;
    Split split = Split::Unstated;
    bool isScore = false;    ///< An accuracy, a reward or the like.
    bool isSchedule = false; ///< The learning rate, which belongs to no split.
    bool isPath = false;     ///< `actor/entropy`: a logger's key, which stays as it is printed.
    std::string key = {};    ///< In lower case, with `_` between words, and without the word for the split.

    [[nodiscard]] bool isResult() const { return loss != NoLoss || isScore; }
};

[[nodiscard]] FigureName readFigureName(std::string_view text);

} // namespace tw::printed

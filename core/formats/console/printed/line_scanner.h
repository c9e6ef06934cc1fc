#pragma once

#include "formats/console/printed/figure_name.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace tw::printed {

/// `12` or `12/500`
struct Count {
    qint64 value = 0;
    std::optional<qint64> total = {};
    qint64 rounding = 1; ///< 1,000 if it was printed as `12K`.
};

struct Figure {
    std::shared_ptr<const FigureName> name;
    double value = 0;
    Split split = Split::Unstated; ///< By its own name, or by a word before it in the line.
    bool isWhole = false;          ///< It was printed with no decimal point or exponent.
};

/// The counters and the named numbers of one line.
struct Line {
    std::optional<Count> step;
    FigureName::Kind stepKind = FigureName::Batch; ///< Also Batch if the counter has no name.
    std::optional<Count> epoch;
    std::optional<qint64> label; ///< The 30 of `[30] loss=0.5`, which may be a step, a rank or a pid.
    std::vector<Figure> figures;
    std::optional<int> rank;
    Split split = Split::Unstated; ///< By the last word that names one.
    int wordCount = 0;
    size_t wordsHash = 0;
    bool isProse = false;
    bool hasNotice = false; ///< It tells of a save or the like.
    bool isResume = false;  ///< It says from where training goes on.

    // The scanner leaves these to its caller.
    bool isBar = false;
    double seconds = 0; ///< Unix time, or 0.
};

/// Finds counters and named numbers in any line of text. It remembers only what names mean, to save time.
class LineScanner {
public:
    static constexpr size_t kLongestLine = 16'384;

    /// Nothing for settings, source code, a quoted text, a notice of a save, or a longer line than kLongestLine.
    [[nodiscard]] std::optional<Line> scan(std::string_view text);

private:
    class Pass;

    [[nodiscard]] std::shared_ptr<const FigureName> nameOf(std::string_view text);

    std::map<std::string, std::shared_ptr<const FigureName>, std::less<>> m_names;
};

} // namespace tw::printed

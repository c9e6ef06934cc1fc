#include "formats/console/bar.h"

#include "base/literals.h"
#include "formats/console/bar_text.h"

#include <array>

namespace tw {
namespace {

using namespace bar_text;

/// The first of the three bytes of every box-drawing character, spinner and bullet.
constexpr char kSymbolLead = '\xE2';

/// The text on either side of the drawn part.
struct BarSides {
    std::string_view before;
    std::string_view after;
};

bool takeCell(std::string_view& text) { return take(text, "━") || take(text, "╸") || take(text, "╺"); }

std::optional<BarSides> sidesOfCells(std::string_view text) {
    for (size_t at = text.find(kSymbolLead); at < kLongestName; at = text.find(kSymbolLead, at + 1)) {
        std::string_view rest = text.substr(at);
        if ((at > 0 && text[at - 1] != ' ') || !takeCell(rest))
            continue;
        while (takeCell(rest) || take(rest, "─")) {
        }
        // A heading between two horizontal rules is not a bar.
        return rest.starts_with(' ') && !contains(rest, "━") ? std::optional(BarSides{text.substr(0, at), rest})
                                                             : std::nullopt;
    }
    return std::nullopt;
}

/// Keras's other two forms: `12/300 [=>......] - ETA: 3s` and `12/Unknown 1s`.
std::optional<BarSides> sidesAfterCount(std::string_view text) {
    std::string_view rest = text;
    skipBlanks(rest);
    const auto isOfNumber = [](char c) { return isDigit(c) || c == '.'; };
    const auto after = std::ranges::find_if_not(rest, isOfNumber); // This test is far quicker than reading the number.
    if (after == rest.end() || *after != '/' || !takeNumber(rest) || !take(rest, "/"))
        return std::nullopt;
    const bool hasTotal = takeNumber(rest).has_value();
    if (!hasTotal && !take(rest, "Unknown"))
        return std::nullopt;
    const std::string_view before = text.substr(0, text.size() - rest.size());
    if (!hasTotal)
        return BarSides{before, rest};
    if (!take(rest, " ["))
        return std::nullopt;
    const size_t cells = rest.find_first_not_of("=>.");
    return cells != kNowhere && cells > 0 && rest[cells] == ']'
               ? std::optional(BarSides{before, rest.substr(cells + 1)})
               : std::nullopt;
}

bool takeCount(std::string_view& text, Bar& bar) {
    std::string_view rest = text;
    skipBlanks(rest);
    const std::optional<double> done = takeNumber(rest);
    if (!done || !take(rest, "/"))
        return false;
    const std::optional<double> total = takeNumber(rest);
    if (!total && !take(rest, "--") && !take(rest, "?") && !take(rest, "Unknown"))
        return false;
    bar.done = *done;
    bar.total = total;
    text = rest;
    return true;
}

bool takePercentage(std::string_view& text, Bar& bar) {
    std::string_view rest = text;
    skipBlanks(rest);
    const std::optional<double> percent = takeNumber(rest);
    if (!percent || !take(rest, "%"))
        return false;
    bar.done = *percent;
    text = rest;
    return true;
}

/// The length in bytes of the letters at the start of the text. Letters of any script count, but symbols do not.
size_t lettersAtStart(std::string_view text) {
    const auto isLetter = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (quint8(c) >= 0x80 && c != kSymbolLead);
    };
    return size_t(std::ranges::find_if_not(text, isLetter) - text.begin());
}

/// Whether the word is only numbers, signs and units: `0:00:12`, `•`, `5ms/step`, `1e-04`.
bool isFigureWord(std::string_view word) {
    static constexpr auto kUnits =
        std::to_array<std::string_view>({"s", "ms", "us", "it", "step", "e", "nan", "inf", "eta", "ETA", "bytes", "B",
                                         "kB", "MB", "GB", "KiB", "MiB", "GiB"});
    while (!word.empty()) {
        const size_t letters = lettersAtStart(word);
        if (letters > 0 && std::ranges::find(kUnits, word.substr(0, letters)) == kUnits.end())
            return false;
        word.remove_prefix(std::min<size_t>(word.size(), letters > 0 ? letters : word.front() == kSymbolLead ? 3 : 1));
    }
    return true;
}

/// Takes numeric columns, and names that are followed by a number: `v_num: 3`, `loss=0.5`.
void takeColumns(std::string_view& text) {
    const auto startsWithNumber = [](std::string_view value) {
        skipBlanks(value);
        take(value, "-");
        return takeNumber(value) || value.starts_with("nan") || value.starts_with("inf");
    };
    for (std::string_view rest = text; skipBlanks(rest), !rest.empty(); text = rest) {
        std::string_view word = rest.substr(0, rest.find(' '));
        if (const size_t sign = word.find_first_of(":=");
            lettersAtStart(word) > 0 && sign != kNowhere && startsWithNumber(rest.substr(sign + 1))) {
            rest.remove_prefix(sign + 1);
            word.remove_prefix(sign + 1);
        }
        if (isFigureWord(word)) {
            rest.remove_prefix(word.size());
        } else {
            if (const size_t figure = word.find_first_not_of("0123456789.:-"); figure > 0) {
                // Other text follows directly.
                text = rest.substr(figure);
                (void)(take(text, "it/s") || take(text, "ms/step") || take(text, "s/step"));
            }
            return;
        }
    }
}

/// Reads the rate, and the elapsed time if the remaining time follows it. A single time could be either, so it is
/// ignored.
void readTimes(std::string_view columns, Bar& bar) {
    while (skipBlanks(columns), !columns.empty()) {
        std::optional<double> number = takeNumber(columns);
        for (int part = 0; number && part < 2 && take(columns, ":"); ++part) {
            number = *number * 60 + takeNumber(columns).value_or(0);
            if ((columns.starts_with(" • ") || columns.starts_with(" < ")) && *number < 1e9)
                bar.elapsedSeconds = qint64(*number);
        }
        take(columns, " ");
        if (number > 0 && columns.starts_with("it/s"))
            bar.secondsPerUnit = 1 / *number;
        else if (number > 0 && (columns.starts_with("s/it") || columns.starts_with("s/step")))
            bar.secondsPerUnit = number;
        else if (number > 0 && columns.starts_with("ms/step"))
            bar.secondsPerUnit = *number / 1000;
        if (!number)
            columns.remove_prefix(std::min(columns.find(' '), columns.size()));
    }
}

} // namespace

std::optional<Bar> parseRichBar(std::string_view text) {
    std::optional<BarSides> sides = sidesOfCells(text);
    if (!sides)
        sides = sidesAfterCount(text);
    if (!sides)
        return std::nullopt;
    std::string_view name = sides->before.substr(0, sides->before.find_last_not_of(' ') + 1);
    std::string_view rest = sides->after;
    const size_t lastWordStart = name.rfind(' ') + 1;
    std::string_view lastWord = name.substr(lastWordStart);
    Bar bar;
    const bool hasPercentage = takePercentage(rest, bar);
    (void)take(rest, " •");
    if (takeCount(rest, bar) || hasPercentage) {
        name = name.ends_with('%') ? name.substr(0, lastWordStart) : name;
    } else if (takeCount(lastWord, bar) || takePercentage(lastWord, bar)) {
        std::string_view time = rest;
        skipBlanks(time);
        if (!take(time, "-") && !takeNumber(time))
            return std::nullopt;
        name = name.substr(0, lastWordStart);
    } else {
        return std::nullopt;
    }
    const std::string_view columns = rest;
    takeColumns(rest);
    readTimes(columns.substr(0, columns.size() - rest.size()), bar);
    // No other output is appended to the line of a bar that has ended.
    const bool hasEnded = bar.total ? bar.isComplete() : hasPercentage && bar.done >= 100;
    bar.length = text.size() - (hasEnded && rest.starts_with(' ') && !rest.starts_with("  ") ? 0 : rest.size());
    while (skipBlanks(name), name.size() >= 3 && name.front() == kSymbolLead) // A spinner, or a panel's border.
        name.remove_prefix(3);
    bar.name = nameWithoutChangingNumbers(name);
    bar.isEndGuessed = true;
    return bar;
}

} // namespace tw

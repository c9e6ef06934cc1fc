#include "formats/console/printed/line_scanner.h"

#include "base/literals.h"
#include "formats/console/bar_text.h"
#include "formats/console/printed/line_tokens.h"

#include <array>
#include <cmath>
#include <limits>

namespace tw::printed {
namespace {

/// Source code, a quoted text with escaped line ends, or a message of W&B, which quotes figures that were printed
/// before.
bool isQuotedOrCode(std::string_view text) {
    static constexpr auto kStarts = std::to_array<std::string_view>(
        {"if ", "elif ", "for ", "while ", "def ", "return ", "assert ", "print(", "# ", "File \"", "+ "});
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return text.starts_with(start); }) ||
           contains(text, "wandb: ") || contains(text, "self.") || contains(text, "\\n");
}

/// For a whole number with no name: `[30] loss=0.5`, `30 | loss 0.5`.
bool isLabel(std::string_view before, std::string_view after) {
    if (before.ends_with('['))
        return after.starts_with("] ") || after.starts_with(" | ");
    return before.find_first_not_of(' ') == std::string_view::npos &&
           (after.starts_with(" | ") || after.starts_with('\t') || after.starts_with(", "));
}

} // namespace

/// One pass over a line. A number's name is the run of words directly before it.
class LineScanner::Pass {
public:
    Pass(LineScanner& scanner, std::string_view text) : m_scanner(scanner), m_text(text) {}

    std::optional<Line> run() {
        while (m_at < m_text.size() && !m_isRefused) {
            const std::string_view rest = m_text.substr(m_at);
            if (const size_t length = wordLengthAt(rest))
                takeWord(rest.substr(0, length));
            else if (const Number number = numberAt(rest, !m_name.empty() || m_line.epoch); number.length > 0)
                takeNumber(number);
            else
                takeSign(rest);
        }
        if (m_isRefused || m_literals > 2)
            return std::nullopt;
        // `[3/10][50/600]`
        if (m_bare.size() > 1 && !m_line.epoch)
            m_line.epoch = m_bare[m_bare.size() - 2];
        if (m_bare.size() == 1 && m_line.step && !m_line.epoch && m_isBareFirst)
            m_line.epoch = m_bare.front();
        if (!m_bare.empty() && !m_line.step)
            m_line.step = m_bare.back();
        return std::move(m_line);
    }

private:
    static constexpr int kMostNameWords = 5;

    void dropName() {
        m_name = {};
        m_nameWords = 0;
        m_sign = 0;
    }

    void takeSign(std::string_view rest) {
        const bool isWideColon = rest.starts_with("：");
        const char c = isWideColon ? ':' : rest.front();
        m_at += isWideColon ? 3 : 1;
        const bool opensValue = c == '[' || c == '#' || (c == '(' && m_sign);
        if (c == ':' || c == '=')
            m_sign = c;
        else if (c != ' ' && c != '\t' && c != '"' && c != '\'' && !opensValue)
            dropName();
        if (c == '(' && m_figureEnd + 2 >= m_at && !m_line.figures.empty())
            takeAverage();
    }

    /// `Loss 1.2 (1.4)`. An evaluation's result is the average so far, which stands in brackets.
    void takeAverage() {
        const size_t start = std::min(m_text.find_first_not_of(' ', m_at), m_text.size());
        const Number average = numberAt(m_text.substr(start), false);
        Figure& figure = m_line.figures.back();
        if (average.value && isEvaluation(figure.split) && m_text.substr(start + average.length).starts_with(')'))
            figure.value = *average.value;
    }

    void takeWord(std::string_view word) {
        const size_t start = m_at;
        const WordKind kind = kindOfWord(word);
        m_at += word.size();
        if (kind == WordKind::NotFinite && !m_name.empty()) {
            const double infinity = std::numeric_limits<double>::infinity();
            addFigure(m_scanner.nameOf(m_name), word.ends_with('f') || word.ends_with('F') ? infinity : qQNaN(), false);
            dropName();
            return;
        }
        if (kind == WordKind::Wrapper && m_text.substr(m_at).starts_with('(')) {
            ++m_at;
            return;
        }
        if (takeNumberedCounter(word))
            return;
        noteWord(word, kind);
        const size_t nameEnd = m_name.empty() ? 0 : size_t(m_name.data() - m_text.data()) + m_name.size();
        const bool isValue = m_sign == '=' || (kind == WordKind::Unit && (m_sign || start == m_figureEnd + 1));
        if (kind == WordKind::Link && !m_name.empty()) {
            m_sign = ' ';
        } else if (isValue || kind == WordKind::LogLevel || kind == WordKind::Prose || kind == WordKind::Preposition) {
            const auto name = isValue || m_name.empty() ? nullptr : m_scanner.nameOf(m_name);
            m_subject = name && name->isResult() ? name : m_subject;
            dropName();
        } else {
            const bool goesOn = !m_name.empty() && !m_sign && start == nameEnd + 1 && m_text[nameEnd] == ' ' &&
                                m_nameWords < kMostNameWords;
            const size_t nameStart = goesOn ? nameEnd - m_name.size() : start;
            if (const size_t qualifier = qualifierLengthAt(m_text.substr(m_at))) {
                const std::string_view inside = m_text.substr(m_at, qualifier - 1);
                noteSplit(splitOf(kindOfWord(inside.substr(inside.find('(') + 1))));
                m_at += qualifier;
            }
            m_name = m_text.substr(nameStart, m_at - nameStart);
            m_nameWords = goesOn ? m_nameWords + 1 : 1;
            m_sign = 0;
        }
    }

    void noteSplit(Split split) { m_line.split = split == Split::Unstated ? m_line.split : split; }

    void noteWord(std::string_view word, WordKind kind) {
        ++m_line.wordCount;
        m_wordBefore = std::exchange(m_lastWord, word);
        m_line.wordsHash = m_line.wordsHash * 31 + std::hash<std::string_view>()(word);
        m_line.isProse = m_line.isProse || kind == WordKind::Prose;
        m_line.isResume = m_line.isResume || (kind == WordKind::Resume && !m_line.step);
        m_literals += kind == WordKind::Literal ? 1 : 0;
        m_line.hasNotice = m_line.hasNotice || kind == WordKind::Notice;
        noteSplit(splitOf(kind));
    }

    /// `epoch3`, `iter_20`
    bool takeNumberedCounter(std::string_view word) {
        const size_t letters = word.find_first_of("0123456789");
        if (letters == std::string_view::npos || m_scanner.nameOf(word.substr(0, letters))->kind < FigureName::Rank)
            return false;
        const Number number = numberAt(m_text.substr(m_at - word.size() + letters), false);
        if (!number.isWhole || !number.unit.empty() || word.substr(0, letters).find_first_of("/.") < letters)
            return false;
        m_name = word.substr(0, letters);
        m_at -= word.size() - letters;
        takeNumber(number);
        return true;
    }

    void takeNumber(const Number& number) {
        const std::string_view before = m_text.substr(0, m_at);
        m_at += number.length;
        const std::string_view after = m_text.substr(m_at);
        auto name = m_name.empty() ? nullptr : m_scanner.nameOf(m_name);
        const char sign = m_sign;
        // A logger's `module:function:line - `.
        const bool isPlaceInSource = !m_name.empty() && m_name.data() > m_text.data() && m_name.data()[-1] == ':' &&
                                     before.ends_with(':') && after.starts_with(" - ") && m_name != "step";
        dropName();
        if (!number.value || isPlaceInSource)
            return;
        m_isRefused = m_isRefused || (name && (after.starts_with(" * ") || after.starts_with(" + ")));
        if (number.isWhole && (number.unit == "epoch" || number.unit == "轮"))
            name = m_scanner.nameOf(number.unit);
        // `M` often means megabytes, so it counts as a million only in a line that shortens its step.
        const bool isShortened = m_line.step ? m_line.step->rounding > 1 : name && name->kind >= FigureName::Step;
        const qint64 factor = std::abs(*number.value) >= 1e6             ? 1
                              : number.unit == "k" || number.unit == "K" ? 1000
                              : number.unit == "M" && isShortened        ? 1'000'000
                                                                         : 1;
        const Count count{number.isWhole ? qint64(*number.value) * factor : 0, number.total, factor};
        if (number.isWhole && takeCount(name.get(), count, before, after))
            return;
        // `loss at step 10: 0.5`, `the loss so far is 0.5`
        if (m_subject && (name ? sign == ' ' && !name->isResult() : sign != 0))
            name = m_subject;
        m_subject = nullptr;
        // `loss {total 1.4, box 0.7}`, `training-loss, overall: 0.7`
        if (name && (name->key == "total" || name->key == "overall") && !number.isWhole) {
            const auto group = m_scanner.nameOf(m_wordBefore);
            name = group->loss == FigureName::PlainLoss ? group : name;
        }
        if (name && !number.total)
            addFigure(name, *number.value * double(factor), number.isWhole);
        else if (name && number.total && *number.total > 0)
            addFigure(name, *number.value / double(*number.total), false);
    }

    /// False if the number counts neither steps nor epochs nor ranks.
    bool takeCount(const FigureName* name, const Count& count, std::string_view before, std::string_view after) {
        const FigureName::Kind kind = name ? name->kind : FigureName::Figure;
        const bool opensPair = !name && before.ends_with('[') && after.starts_with(',') && !m_line.epoch; // `[1, 200]`
        const bool isSplitsEpoch = name && name->key.empty() && !count.total && after.starts_with(" ["); // `Train: 3 [`
        if (kind == FigureName::Rank && m_line.figures.empty()) {
            m_line.rank = int(count.value % std::numeric_limits<int>::max());
        } else if (kind == FigureName::Epoch || isSplitsEpoch) {
            m_line.epoch = m_line.epoch.value_or(count);
        } else if (!name && !count.total && m_line.figures.empty() && isLabel(before, after)) {
            m_line.label = count.value;
        } else if (opensPair) {
            const size_t start = std::min(after.find_first_not_of(", "), after.size());
            const Number second = numberAt(after.substr(start), false);
            if (second.isWhole && second.value && after.substr(start + second.length).starts_with("] ") &&
                m_line.figures.empty())
                m_bare = {count, {qint64(*second.value)}};
        } else if (kind > FigureName::Batch || (kind == FigureName::Batch && (m_line.figures.empty() || count.total))) {
            // A number of batches among the figures is more likely a size.
            takeStep(*name, count);
        } else if (count.total >= count.value && kind == FigureName::Figure && !(name && name->isScore) &&
                   (m_line.figures.empty() || !name)) {
            m_isBareFirst = m_bare.empty() ? !m_line.step : m_isBareFirst;
            m_bare.push_back(count);
        } else {
            return false;
        }
        if (name && name->split != Split::Unstated && m_line.figures.empty())
            m_line.split = name->split;
        return true;
    }

    void takeStep(const FigureName& name, const Count& count) {
        // Beside a step, an iteration is a part of it, or else a pass over the data: `iteration:3 step:20/500`.
        const bool followsIteration = m_isIteration && name.kind == FigureName::Step && name.key.ends_with("step");
        if (followsIteration && count.total && !m_line.epoch)
            m_line.epoch = m_line.step;
        if (m_line.step && name.kind <= m_line.stepKind && !followsIteration)
            return;
        m_line.step = count;
        m_line.stepKind = name.kind;
        m_isIteration = name.kind == FigureName::Step && contains(name.key, "iter");
    }

    void addFigure(std::shared_ptr<const FigureName> name, double value, bool isWhole) {
        const bool isInPrefix = isWhole && name->loss == FigureName::NoLoss && m_line.figures.empty() && !m_line.step &&
                                !m_line.epoch && m_bare.empty();
        if (isInPrefix || name->kind == FigureName::Ignored || (isWhole && name->kind == FigureName::Rank))
            return;
        m_isRefused = m_isRefused || (m_line.hasNotice && m_line.figures.empty());
        const Split split = name->split != Split::Unstated ? name->split
                            : name->isSchedule             ? Split::Unstated
                                                           : m_line.split;
        m_line.figures.push_back({std::move(name), value, split, isWhole});
        m_figureEnd = m_at;
    }

    LineScanner& m_scanner;
    std::string_view m_text;
    size_t m_at = 0;
    Line m_line;

    std::string_view m_name;
    int m_nameWords = 0;
    std::string_view m_lastWord;
    std::string_view m_wordBefore;
    char m_sign = 0; ///< The `:` or `=` since the last word or number. A blank stands for `is`.
    std::shared_ptr<const FigureName> m_subject; ///< A result's name that other words have followed.
    size_t m_figureEnd = 0;
    std::vector<Count> m_bare;  ///< Counters with no name.
    bool m_isBareFirst = false; ///< One of those came before the named step.
    bool m_isIteration = false; ///< The step so far is named as an iteration.
    int m_literals = 0;
    bool m_isRefused = false;
};

std::optional<Line> LineScanner::scan(std::string_view text) {
    if (text.size() > kLongestLine || isQuotedOrCode(text))
        return std::nullopt;
    return Pass(*this, text).run();
}

std::shared_ptr<const FigureName> LineScanner::nameOf(std::string_view text) {
    constexpr size_t kMostNames = 1000;
    constexpr size_t kLongestName = 120;
    if (text.size() > kLongestName)
        return std::make_shared<const FigureName>(FigureName{.kind = FigureName::Ignored});
    if (const auto known = m_names.find(text); known != m_names.end())
        return known->second;
    if (m_names.size() == kMostNames)
        m_names.clear();
    return m_names[std::string(text)] = std::make_shared<const FigureName>(readFigureName(text));
}

} // namespace tw::printed

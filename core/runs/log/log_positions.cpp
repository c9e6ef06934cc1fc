#include "runs/log/log_positions.h"

#include "base/numbers.h"
#include "formats/console/progress_collapser.h"

#include <re2/re2.h>

#include <algorithm>

namespace tw {
namespace {

/// The offset of the `\n` that ends the line, or the log's size if the line has not ended yet.
qint64 endOfLine(const LogText& text, qint64 line) {
    const qint64 block =
        std::upper_bound(text.firstLines.begin(), text.firstLines.end(), line) - text.firstLines.begin() - 1;
    qint64 reached = text.firstLines[block];
    LogCursor cursor(text, block * LogText::kBlock);
    for (std::string_view bytes; !(bytes = cursor.next((block + 1) * LogText::kBlock)).empty();) {
        for (size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
            if (reached++ == line)
                return cursor.offset() - qint64(bytes.size() - at);
        }
    }
    return text.size;
}

struct StepMention {
    qint64 step = 0;
    qint64 serial = 0;
    bool isText = false;
};

struct StepSearchOptions {
    std::optional<qint64> maxSteps;
    bool takesLooseWords = false; ///< Also accept `step 3`, which could be from a model's answer or an evaluation.
};

class StepListener : public LogListener {
public:
    explicit StepListener(const StepSearchOptions& clues) : m_clues(clues) {}

    void onText(const FoundRow& row) override {
        static const RE2 sure(
            R"((?:\b(?:global_step(?:/max_steps)?|current_steps)["']? *[:=] *["']?|(?:^|[\]:]) iteration +)(\d{1,15})(?:[^\d.]|$))");
        static const RE2 loose(R"((?i)\b(?:iteration|iter|step)["']?(?: *[:=] *["'\[]?| +\[?)(\d{1,15})(?:[^\d.]|$))");
        if (qint64 step = 0; RE2::PartialMatch(row.text, m_clues.takesLooseWords ? loose : sure, &step))
            signs.push_back({step, row.serial, true});
    }
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override {
        const bool isTraining =
            bar.ownName() == "Train" || (bar.ownName().empty() && m_clues.maxSteps && bar.total == *m_clues.maxSteps);
        if (isTraining && !isNested && bar.done <= 1e15)
            signs.push_back({wholeOf(bar.done), row.serial, false});
    }

    std::vector<StepMention> signs;

private:
    StepSearchOptions m_clues;
};

class StepSearch {
public:
    StepSearch(const LogText& text, qint64 step, const StepSearchOptions& clues)
        : m_text(text), m_step(step), m_clues(clues) {}

    /// The last block before `end` that reports the step or an earlier one. Probes blocks from the end backwards, with
    /// ever smaller strides.
    std::optional<qint64> lastBlockUpToStep(qint64 begin, qint64 end) {
        constexpr qint64 kProbes = 32;
        const qint64 stride = (end - begin + kProbes - 1) / kProbes;
        for (qint64 block = begin + (end - begin - 1) / qMax<qint64>(1, stride) * stride; block >= begin && begin < end;
             block -= stride) {
            if (std::ranges::any_of(signsIn(block, block + 1),
                                    [this](const StepMention& sign) { return sign.step <= m_step; }))
                return lastBlockUpToStep(block + 1, qMin(end, block + stride)).value_or(block);
        }
        return std::nullopt;
    }

    std::vector<StepMention> signsIn(qint64 firstBlock, qint64 endBlock) {
        StepListener listener(m_clues);
        ProgressCollapser collapser(firstBlock * LogText::kBlock);
        LogCursor cursor(m_text, firstBlock * LogText::kBlock);
        for (std::string_view bytes; !(bytes = cursor.next(endBlock * LogText::kBlock + 4 * kKiB)).empty();)
            collapser.feed(bytes, listener);
        if (cursor.offset() == m_text.size)
            collapser.peek(listener);
        if (!listener.signs.empty() && firstBlock < firstBlockWithSigns.value_or(endBlock))
            firstBlockWithSigns = firstBlock;
        return std::move(listener.signs);
    }

    std::optional<qint64> firstBlockWithSigns; ///< Among the blocks that were probed.

private:
    const LogText& m_text;
    qint64 m_step;
    StepSearchOptions m_clues;
};

std::optional<LogRowSpan> searchForStep(const LogText& text, qint64 step, const StepSearchOptions& clues) {
    StepSearch search(text, step, clues);
    std::optional<qint64> block = search.lastBlockUpToStep(0, text.blockCount());
    if (const std::optional<qint64> first = search.firstBlockWithSigns; !block && first) {
        block = search.lastBlockUpToStep(0, *first); // A long start-up may have misled the first probes.
        block = block ? block : search.firstBlockWithSigns;
    }
    const std::vector<StepMention> signs =
        block ? search.signsIn(qMax<qint64>(0, *block - 1), *block + 1) : std::vector<StepMention>();
    if (signs.empty())
        return std::nullopt;
    const auto last =
        std::find_if(signs.rbegin(), signs.rend(), [step](const StepMention& sign) { return sign.step <= step; });
    StepMention best = last == signs.rend() ? signs.front() : *last;
    // If several rows report the step, prefer the first line of text: it is the training's, and an evaluation's comes
    // later.
    for (auto sign = last; sign != signs.rend() && sign->step == best.step; ++sign)
        best = sign->isText || !best.isText ? *sign : best;
    return LogRowSpan{best.serial, best.serial};
}

} // namespace

LogRowSpan placeOfLine(const LogText& text, qint64 line) {
    line = qBound<qint64>(1, line, text.lastLine);
    const LogRowSpan place{line == 1 ? 0 : endOfLine(text, line - 1) + 1, endOfLine(text, line)};
    return place.first >= text.size && line > 1 ? placeOfLine(text, line - 1) : place;
}

std::optional<LogRowSpan> placeOfStep(const LogText& text, qint64 step, std::optional<qint64> maxSteps) {
    const std::optional<LogRowSpan> place = searchForStep(text, step, {maxSteps, false});
    return place ? place : searchForStep(text, step, {maxSteps, true});
}

} // namespace tw

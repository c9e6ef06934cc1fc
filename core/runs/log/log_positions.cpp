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

/// Finds the row that reports a step, by collapsing only a few blocks of the log.
class StepSearch : public LogListener {
public:
    /// With `takesLooseWords` it also accepts `step 3`, which could be from a model's answer or an evaluation.
    StepSearch(const LogText& text, qint64 step, std::optional<qint64> maxSteps, bool takesLooseWords)
        : m_text(text), m_step(step), m_maxSteps(maxSteps), m_takesLooseWords(takesLooseWords) {}

    std::optional<LogRowSpan> find() {
        std::optional<qint64> block = lastBlockUpToStep(0, m_text.blockCount());
        if (!block && m_firstBlockWithMentions) // A long start-up may have misled the first probes.
            block = lastBlockUpToStep(0, *m_firstBlockWithMentions);
        block = block ? block : m_firstBlockWithMentions;
        if (!block || readMentions(qMax<qint64>(0, *block - 1), *block + 1).empty())
            return std::nullopt;
        const auto last = std::find_if(m_mentions.rbegin(), m_mentions.rend(),
                                       [this](const StepMention& mention) { return mention.step <= m_step; });
        StepMention best = last == m_mentions.rend() ? m_mentions.front() : *last;
        // If several rows report the step, prefer the first line of text: it is the training's, and an evaluation's
        // comes later.
        for (auto mention = last; mention != m_mentions.rend() && mention->step == best.step; ++mention)
            best = mention->isText || !best.isText ? *mention : best;
        return LogRowSpan{best.serial, best.serial};
    }

private:
    void onText(const FoundRow& row) override {
        static const RE2 sure(
            R"((?:\b(?:global_step(?:/max_steps)?|current_steps)["']? *[:=] *["']?|(?:^|[\]:]) iteration +)(\d{1,15})(?:[^\d.]|$))");
        static const RE2 loose(R"((?i)\b(?:iteration|iter|step)["']?(?: *[:=] *["'\[]?| +\[?)(\d{1,15})(?:[^\d.]|$))");
        if (qint64 step = 0; RE2::PartialMatch(row.text, m_takesLooseWords ? loose : sure, &step))
            m_mentions.push_back({step, row.serial, true});
    }
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override {
        const bool isTraining =
            bar.ownName() == "Train" || (bar.ownName().empty() && m_maxSteps && bar.total == *m_maxSteps);
        if (isTraining && !isNested && bar.done <= 1e15)
            m_mentions.push_back({wholeOf(bar.done), row.serial, false});
    }

    /// The last block before `end` that reports the step or an earlier one. Probes blocks from the end backwards, with
    /// ever smaller strides.
    std::optional<qint64> lastBlockUpToStep(qint64 begin, qint64 end) {
        constexpr qint64 kProbes = 32;
        const qint64 stride = (end - begin + kProbes - 1) / kProbes;
        for (qint64 block = begin + (end - begin - 1) / qMax<qint64>(1, stride) * stride; block >= begin && begin < end;
             block -= stride) {
            if (std::ranges::any_of(readMentions(block, block + 1),
                                    [this](const StepMention& mention) { return mention.step <= m_step; }))
                return lastBlockUpToStep(block + 1, qMin(end, block + stride)).value_or(block);
        }
        return std::nullopt;
    }

    const std::vector<StepMention>& readMentions(qint64 firstBlock, qint64 endBlock) {
        m_mentions.clear();
        ProgressCollapser collapser(firstBlock * LogText::kBlock);
        LogCursor cursor(m_text, firstBlock * LogText::kBlock);
        for (std::string_view bytes; !(bytes = cursor.next(endBlock * LogText::kBlock + 4 * kKiB)).empty();)
            collapser.feed(bytes, *this);
        if (cursor.offset() == m_text.size)
            collapser.peek(*this);
        if (!m_mentions.empty() && firstBlock < m_firstBlockWithMentions.value_or(endBlock))
            m_firstBlockWithMentions = firstBlock;
        return m_mentions;
    }

    const LogText& m_text;
    qint64 m_step;
    std::optional<qint64> m_maxSteps;
    bool m_takesLooseWords;
    std::vector<StepMention> m_mentions;            ///< In the blocks that were read last.
    std::optional<qint64> m_firstBlockWithMentions; ///< Among the blocks that were probed.
};

} // namespace

LogRowSpan placeOfLine(const LogText& text, qint64 line) {
    line = qBound<qint64>(1, line, text.lastLine);
    const LogRowSpan place{line == 1 ? 0 : endOfLine(text, line - 1) + 1, endOfLine(text, line)};
    return place.first >= text.size && line > 1 ? placeOfLine(text, line - 1) : place;
}

std::optional<LogRowSpan> placeOfStep(const LogText& text, qint64 step, std::optional<qint64> maxSteps) {
    const std::optional<LogRowSpan> place = StepSearch(text, step, maxSteps, false).find();
    return place ? place : StepSearch(text, step, maxSteps, true).find();
}

} // namespace tw

#include "formats/console/open_bars.h"

#include <algorithm>
#include <utility>

namespace tw {
namespace {

/// Enough for every rank of a node to draw several.
constexpr size_t kMostOpenBars = 256;
/// The elapsed times of different ranks' bars can differ by this much. A bar whose time goes back further is a new bar.
constexpr qint64 kRankSpreadSeconds = 3;

bool areAlike(const Bar& one, const Bar& other) { return one.total == other.total && one.name == other.name; }

} // namespace

std::optional<size_t> OpenBars::continuedBy(const Bar& bar, bool isNested) const {
    std::optional<size_t> fallback;
    bool isLatest = true;
    for (size_t index = m_bars.size(); index-- > 0;) {
        const Bar& old = m_bars[index].bar;
        if (!areAlike(old, bar))
            continue;
        if (std::exchange(isLatest, false)) {
            if (bar.done == old.done && bar.elapsedSeconds >= old.elapsedSeconds)
                return index;
            if (bar.done == 0)
                return std::nullopt;
        }
        // Several bars with the same name and total can be open: an evaluation inside training, or one bar for each
        // rank.
        if (old.isComplete() || bar.done < old.done || bar.elapsedSeconds + kRankSpreadSeconds < old.elapsedSeconds ||
            (!old.total && fallback))
            continue;
        if (m_bars[index].isNested == isNested)
            return index;
        fallback = fallback.value_or(index);
    }
    return fallback;
}

[[gnu::flatten]] size_t OpenBars::textBefore(const Bar& bar, std::string_view text) const {
    size_t start = 0;
    for (auto entry = m_bars.rbegin(); entry != m_bars.rend(); ++entry) {
        const Bar& old = entry->bar;
        if (old.total != bar.total)
            continue;
        if (old.name == bar.name)
            return 0;
        if (start == 0 && !old.isComplete() && bar.done >= old.done && !old.name.empty() &&
            bar.name.ends_with(old.name))
            start = text.substr(0, bar.nameEnd).rfind(old.name);
    }
    return start < bar.nameEnd ? start : 0;
}

[[gnu::flatten]] std::optional<qint64> OpenBars::draw(const Bar& bar, qint64 serial, bool isNested) {
    while (!m_bars.empty() && (m_bars.size() > kMostOpenBars || serial - m_bars.front().serial > kReach))
        m_bars.erase(m_bars.begin());
    std::optional<qint64> replaced;
    const std::optional<size_t> index = continuedBy(bar, isNested);
    if (index && *index + 1 == m_bars.size()) { // By far the most common case.
        Entry& last = m_bars.back();
        last.bar.become(bar);
        last.isNested = isNested;
        return std::exchange(last.serial, serial);
    }
    if (index) {
        replaced = m_bars[*index].serial;
        m_bars.erase(m_bars.begin() + qsizetype(*index));
    } else { // A complete bar can be redrawn only until a new bar with the same name and total starts.
        std::erase_if(m_bars, [&](const Entry& old) { return old.bar.isComplete() && areAlike(old.bar, bar); });
    }
    m_bars.push_back({bar, serial, isNested});
    return replaced;
}

bool OpenBars::isOpen(qint64 serial, qint64 offset) const {
    return offset - serial <= kReach && std::ranges::binary_search(m_bars, serial, {}, &Entry::serial);
}

} // namespace tw

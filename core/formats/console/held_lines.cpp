#include "formats/console/held_lines.h"

#include "formats/console/bar.h"

#include <algorithm>
#include <vector>

namespace tw {
namespace {

/// The counts at which the last bar was drawn again right after it was cleared. Empty if that bar has a name.
std::vector<long long> countsAtClearings(std::string_view text) {
    constexpr double kLargestCount = 1e15;
    std::vector<long long> counts;
    Bar last;
    bool isCleared = false;
    for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 1, text.size()))) {
        end = text.find('\r');
        const std::string_view piece = text.substr(0, end);
        if (piece.find_first_not_of(' ') == std::string_view::npos) {
            isCleared = isCleared || !piece.empty();
            continue;
        }
        if (const std::optional<Bar> bar = parseBar(piece); bar && bar->done < kLargestCount) {
            if (bar->name != last.name || bar->total != last.total || bar->done < last.done)
                counts.clear();
            else if (isCleared && bar->total && bar->ownName().empty())
                counts.push_back(static_cast<long long>(bar->done));
            last = *bar;
        }
        isCleared = false;
    }
    return counts;
}

} // namespace

HeldLines heldLinesIn(std::string_view text) {
    std::vector<long long> steps = countsAtClearings(text);
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    if (steps.size() > 1 && steps[0] == 1 && steps[1] > 2) // The setting `logging_first_step`.
        steps.erase(steps.begin());
    if (steps.empty() || steps[0] <= 0) // A loop that prints each item does so before its bar has counted the first.
        return {};
    const long long interval = steps.size() == 1 ? steps[0] : steps[1] - steps[0];
    const auto isUneven = [interval](long long one, long long next) { return next - one != interval; };
    const bool isRound = interval % 5 == 0; // Inference often prints each item.
    if (!isRound || steps[0] % interval != 0 || std::ranges::adjacent_find(steps, isUneven) != steps.end())
        return {};
    return {int(steps.size()), interval};
}

} // namespace tw

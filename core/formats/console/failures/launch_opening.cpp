#include "formats/console/failures/launch_opening.h"

#include "base/bytes.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace tw {
namespace {

constexpr size_t kComparedBytes = 200;

bool isNoDigit(char c) { return c < '0' || c > '9'; }

bool isSameApartFromDigits(std::string_view withoutDigits, std::string_view line) {
    size_t compared = 0;
    for (const char c : line) {
        if (compared == kComparedBytes)
            break;
        if (isNoDigit(c) && (compared == withoutDigits.size() || withoutDigits[compared++] != c))
            return false;
    }
    return compared == withoutDigits.size();
}

} // namespace

void LaunchOpening::noteEarlyLine(std::string_view line) {
    static constexpr auto kWordsOfProgress = std::to_array<std::string_view>({"loss", "step", "epoch", "iter"});
    ++m_seenLines;
    for (Line& known : m_lines) {
        if (isSameApartFromDigits(known.withoutDigits, line)) {
            known.isUnique = false;
            return;
        }
    }
    const auto letters = std::ranges::count_if(line, [](char c) { return c >= 'a' && c <= 'z'; });
    if (m_lines.size() == kMostLines || letters < 8 || containsAnyCase(line, kWordsOfProgress))
        return;
    std::string& shape = m_lines.emplace_back().withoutDigits;
    std::ranges::copy_if(line, std::back_inserter(shape), isNoDigit);
    shape.resize(std::min(shape.size(), kComparedBytes));
}

bool LaunchOpening::isRepeatedBy(std::string_view line, bool isEveryRankOver) const {
    return std::ranges::any_of(m_lines, [&](const Line& known) {
        return (known.isUnique || isEveryRankOver) && isSameApartFromDigits(known.withoutDigits, line);
    });
}

} // namespace tw

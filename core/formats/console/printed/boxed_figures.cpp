#include "formats/console/printed/boxed_figures.h"

#include "base/numbers.h"
#include "base/printed_values.h"
#include "formats/console/printed/line_scanner.h"

#include <algorithm>
#include <cmath>

namespace tw::printed {

std::optional<std::string> BoxedFigures::take(std::string_view text) {
    const bool isRow = text.starts_with("| ") && text.ends_with(" |") && std::ranges::count(text, '|') == 3;
    if (!isRow && !m_isInBox)
        return std::nullopt;
    if (!isRow) {
        BoxedFigures box = std::exchange(*this, {});
        m_hasSeenBox = box.m_hasSeenBox;
        const bool isClosed = text.starts_with("---") && text.find_first_not_of('-') == std::string_view::npos;
        return isClosed && !box.m_hasText ? std::optional(std::move(box.m_figures)) : std::nullopt;
    }
    const size_t middle = text.find('|', 1);
    const std::string_view name = withoutBlanks(text.substr(1, middle - 1));
    const std::string_view value = withoutBlanks(text.substr(middle + 1, text.size() - middle - 2));
    const std::optional<double> number = printedNumber(value);
    const bool isGroup = value.empty() && name.ends_with('/');
    m_isInBox = true;
    m_hasText = m_hasText || !(number || isGroup) || printedNumber(name);
    m_hasSeenBox = m_hasSeenBox || !m_hasText;
    if (isGroup)
        m_group = name;
    if (number && m_figures.size() <= LineScanner::kLongestLine) {
        // OpenAI's logger keeps three digits of every number, so its step 1200 is `1.2e+03`.
        const bool isCount = readFigureName(name).kind >= FigureName::Epoch && *number == std::floor(*number) &&
                             std::abs(*number) < 1e15;
        m_figures.append(m_group).append(name).append(": ");
        m_figures.append(isCount ? std::to_string(wholeOf(*number)) : std::string(value)).append(" | ");
    }
    return std::nullopt;
}

} // namespace tw::printed

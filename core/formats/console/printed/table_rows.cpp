#include "formats/console/printed/table_rows.h"

#include "base/printed_values.h"
#include "formats/console/printed/figure_name.h"
#include "formats/console/printed/line_tokens.h"

#include <algorithm>

namespace tw::printed {
namespace {

constexpr size_t kLongestTableLine = 600;

using Cells = std::vector<std::string_view>;

/// Splits at tabs, commas, vertical lines and runs of blanks. A single blank splits only if `atEachBlank` is set.
Cells cellsOf(std::string_view text, bool atEachBlank) {
    Cells cells;
    size_t start = 0;
    for (size_t at = 0; at <= text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const bool isBorder = rest.starts_with("│") || rest.starts_with("┃");
        if (!isBorder && !rest.empty() && rest.front() != '\t' && rest.front() != ',' && rest.front() != '|' &&
            !rest.starts_with(atEachBlank ? " " : "  "))
            continue;
        if (const std::string_view cell = withoutBlanks(text.substr(start, at - start)); !cell.empty())
            cells.push_back(cell);
        at += isBorder ? 2 : 0;
        start = at + 1;
    }
    return cells;
}

bool isNumberCell(std::string_view cell) {
    return numberAt(cell, false).length > 0 || kindOfWord(cell) == WordKind::NotFinite;
}

/// The cells from the first counter on, since a logger's prefix may come before it. Empty if they are no header.
std::vector<std::string> headerOf(const Cells& cells) {
    const auto first = std::ranges::find_if(
        cells, [](std::string_view cell) { return readFigureName(cell).kind >= FigureName::Epoch; });
    const auto isLoss = [](std::string_view cell) { return readFigureName(cell).loss != FigureName::NoLoss; };
    std::vector<std::string> header(first, cells.end());
    if (std::ranges::count(header, "obj") > 0 && std::ranges::count(header, "cls") > 0) {
        for (std::string& name : header) { // YOLO 3, 5 and 7 leave the word out of their losses' names.
            if (name == "box" || name == "GIoU" || name == "obj" || name == "cls" || name == "total")
                name += "_loss";
        }
    }
    const bool isHeader = std::ranges::none_of(header, isNumberCell) && std::ranges::any_of(header, isLoss);
    return isHeader ? header : std::vector<std::string>();
}

} // namespace

bool TableRows::takeHeader(std::string_view text) {
    if (text.size() > kLongestTableLine)
        return false;
    std::vector<std::vector<std::string>> headers{headerOf(cellsOf(text, false)), headerOf(cellsOf(text, true))};
    std::erase_if(headers, [](const auto& header) { return header.empty(); });
    if (headers.empty())
        return false;
    m_headers = std::move(headers);
    return true;
}

std::optional<std::string> TableRows::withNames(std::string_view row) const {
    if (!hasHeader() || row.size() > kLongestTableLine)
        return std::nullopt;
    const Cells cells = cellsOf(row, true);
    const auto isValue = [](std::string_view cell) { return isNumberCell(cell) || cell == "-" || cell == "None"; };
    const auto isNoDate = [](std::string_view cell) { return numberAt(cell, false).value.has_value(); };
    const auto first =
        std::find_if(std::find_if_not(cells.rbegin(), cells.rend(), isValue).base(), cells.end(), isNoDate);
    for (const std::vector<std::string>& header : m_headers) {
        if (cells.end() - first != std::ssize(header))
            continue;
        std::string named;
        for (auto cell = first; const std::string& name : header)
            named.append(name).append(": ").append(*cell++).append(" | ");
        return named;
    }
    return std::nullopt;
}

} // namespace tw::printed

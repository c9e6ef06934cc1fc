#include "formats/console/powershell_text.h"

#include "base/encoding.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tw {
namespace {

constexpr size_t kUsualWrapWidth = 119;
constexpr size_t kLeastWrapWidth = 39;
constexpr size_t kLongestHeldLine = 2048;
constexpr size_t kMostRecordLines = 40;
constexpr std::string_view kCategoryLine = "    + CategoryInfo ";
constexpr std::string_view kErrorIdLine = "    + FullyQualifiedErrorId ";

/// Without its line end, and the byte-order mark of a first line.
std::string_view bareLineOf(std::string_view line) {
    line.remove_prefix(line.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// Chinese characters take two cells of a console.
size_t consoleCellsOf(std::string_view text) {
    size_t cells = 0;
    for (const char c : text)
        cells += quint8(c) >= 0xE3 ? 2 : (quint8(c) & 0xC0) == 0x80 ? 0 : 1;
    return cells;
}

bool isPositionLine(std::string_view line) {
    static const RE2 position(R"((?:At \S.*:\d+ char|所在位置 .*:\d+ 字符): ?\d+)");
    return (line.starts_with("At ") || line.starts_with("所在位置")) && RE2::FullMatch(line, position);
}

/// The length of `python : ` at the start of the line, or 0.
size_t programPrefixOf(std::string_view line) {
    const size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-");
    return end > 0 && end != std::string_view::npos && line.substr(end).starts_with(" : ") ? end + 3 : 0;
}

/// True if the unfinished line may turn out to be the first of a record.
bool mayStartRecord(std::string_view line, std::string_view name) {
    const auto mayBegin = [line](std::string_view start) { return line.starts_with(start) || start.starts_with(line); };
    const std::string whole(line);
    return kUtf8Mark.starts_with(line) || mayBegin("At ") || mayBegin("所在位置") ||
           (mayBegin(name) && std::ranges::any_of(std::array{" : ", ": ", " "},
                                                  [&](const char* rest) { return programPrefixOf(whole + rest) > 0; }));
}

} // namespace

std::string PowerShellText::feed(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const size_t length = std::min({text.find('\n'), text.size() - 1, kLongestHeldLine - m_line.size()}) + 1;
        m_line += text.substr(0, length);
        text.remove_prefix(length);
        if (m_line.size() > kLongestHeldLine || (m_isOverlong && m_line.ends_with('\n'))) {
            for (const std::string& line : std::exchange(m_record, {}))
                out += line;
            out.append(std::exchange(m_wrapped, {}).empty() ? "" : "\r\n").append(m_line, m_given);
            m_followsRecord = false;
            m_isOverlong = !m_line.ends_with('\n');
        } else if (m_line.ends_with('\n')) {
            takeLine(out);
            if (!m_line.ends_with("\r\n")) // So PowerShell did not write this file.
                m_name = kPython;
        } else {
            continue;
        }
        m_line.clear();
        m_given = 0;
    }
    const bool isHeld =
        !m_record.empty() || !m_wrapped.empty() || m_followsRecord || mayStartRecord(bareLineOf(m_line), m_name);
    if (m_isOverlong || !isHeld) {
        const size_t end = m_width > 0 ? m_line.find_last_not_of('\r') + 1 : m_line.size();
        out.append(m_line, m_given, end - m_given);
        m_given = end;
    }
    return out;
}

void PowerShellText::takeLine(std::string& out) {
    const std::string_view line = bareLineOf(m_line);
    if (std::exchange(m_followsRecord, false) && line == " ")
        return;
    const bool isFirstOfRecord = m_record.empty() && startsRecord(line);
    if (const std::string before = std::exchange(m_wrapped, {});
        !before.empty() && (isFirstOfRecord || !continues(before, line)))
        out += "\r\n";
    if (isFirstOfRecord || !m_record.empty()) {
        addToRecord(out);
    } else if (mayBeWrapped(line)) {
        out.append(m_line, m_given, m_line.find_last_not_of("\r\n") + 1 - m_given);
        m_wrapped = line;
    } else {
        out.append(m_line, m_given);
    }
}

bool PowerShellText::startsRecord(std::string_view line) const {
    // Lines such as `loss : 0.3` are common, and the last line of a log must not be held back for ever.
    constexpr size_t kLeastMessage = 30;
    static const RE2 program(R"((?:py|pythonw?[\d.]*|uv|conda|cmd|\w+run|\S+\.exe|\S+-cli) : )");
    const size_t prefix = programPrefixOf(line);
    if (prefix == 0 || !line.starts_with(m_name))
        return isPositionLine(line);
    return RE2::FullMatch(line.substr(0, prefix), program) ||
           (m_width == 0 && (line.size() == prefix || line.size() >= prefix + kLeastMessage));
}

void PowerShellText::addToRecord(std::string& out) {
    const std::string_view line = bareLineOf(m_record.emplace_back(m_line));
    if (line.starts_with(kErrorIdLine) && contains(line, ": NativeCommandError")) {
        unwrapRecord(out);
        return;
    }
    // Before the quoted command come the message, of which all lines but the last are full, and the position.
    const auto isCommand = [](const std::string& each) { return each.starts_with("+ "); };
    const auto isFull = [width = consoleCellsOf(bareLineOf(m_record.front()))](const std::string& each) {
        const std::string_view text = bareLineOf(each);
        const size_t cells = consoleCellsOf(text);
        return text.ends_with(' ') || (cells >= kLeastWrapWidth && cells + 1 >= width && cells <= width + 1);
    };
    const bool isPossible = std::ranges::any_of(m_record, isCommand) || isPositionLine(line) ||
                            std::all_of(m_record.begin(), m_record.end() - 1, isFull);
    if (isPossible && !line.starts_with(kErrorIdLine) && m_record.size() < kMostRecordLines)
        return;
    for (const std::string& each : std::exchange(m_record, {}))
        out += each;
}

void PowerShellText::unwrapRecord(std::string& out) {
    const std::vector<std::string> lines = std::exchange(m_record, {});
    const auto command = std::ranges::find_if(lines, [](const std::string& each) { return each.starts_with("+ "); });
    const auto category = std::ranges::find_if(lines, [](const auto& each) { return each.starts_with(kCategoryLine); });
    // Where there is a quoted command, the line before it gives its position.
    const auto messageEnd = command != lines.end() ? command - 1 : std::min(category, lines.end() - 1);
    // If the category fills more than a line, it shows the width.
    m_width = lines.end() - category > 2 ? consoleCellsOf(bareLineOf(*category)) : kUsualWrapWidth;
    m_wrapsAtWords = !messageEnd->starts_with("所在位置"); // In Chinese, lines are filled to the last cell.
    m_followsRecord = true;
    std::string message;
    for (auto line = lines.begin(); line < messageEnd; ++line)
        message += bareLineOf(*line);
    message.erase(0, programPrefixOf(message));
    if (!message.empty())
        out.append(message).append("\r\n");
}

bool PowerShellText::mayBeWrapped(std::string_view line) const {
    if (m_width < kLeastWrapWidth || line.empty())
        return false;
    const size_t cells = consoleCellsOf(line);
    // Lines of stdout are not wrapped, and some are as wide by chance. Figures and bars end with a bracket.
    const char last = line[std::min(line.find_last_not_of(' '), line.size() - 1)];
    return cells <= m_width && (cells + 1 >= m_width || (m_wrapsAtWords && line.ends_with(' '))) && last != '}' &&
           last != ']';
}

bool PowerShellText::continues(std::string_view line, std::string_view next) const {
    constexpr size_t kTellingStart = 4;
    if (next.empty() || consoleCellsOf(next) > m_width || next.starts_with(line.substr(0, kTellingStart)) ||
        next.starts_with("  File \"") || next.starts_with("Traceback ("))
        return false;
    const size_t cells = consoleCellsOf(line);
    if (!m_wrapsAtWords)
        return cells == m_width || quint8(next.front()) >= 0xE3;
    const size_t nextWord = consoleCellsOf(next.substr(0, std::min(next.find(' '), next.size() - 1) + 1));
    // A word is cut only if no line could hold it.
    const size_t cutWord = consoleCellsOf(line.substr(line.rfind(' ') + 1));
    return (line.ends_with(' ') ? cells : cutWord) + nextWord > m_width;
}

} // namespace tw

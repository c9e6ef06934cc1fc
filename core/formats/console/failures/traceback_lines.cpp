#include "formats/console/failures/traceback_lines.h"

#include "base/literals.h"
#include "base/printed_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <re2/re2.h>

namespace tw {
namespace {

constexpr size_t kLongestFrameLine = 1000;

bool skipStart(std::string_view& text, std::string_view start) {
    const bool isThere = text.starts_with(start);
    text.remove_prefix(isThere ? start.size() : 0);
    return isThere;
}

/// Only the start of a long message is searched for the name.
std::optional<ExceptionLine> exceptionMatching(const RE2& pattern, std::string_view text) {
    re2::StringPiece type;
    if (!RE2::PartialMatch(text.substr(0, 400), pattern, &type))
        return std::nullopt;
    const size_t colon = text.find(':', size_t(type.data() - text.data()) + type.size());
    return ExceptionLine{{type.data(), type.size()},
                         colon == std::string_view::npos ? std::string_view() : withoutBlanks(text.substr(colon + 1))};
}

} // namespace

std::optional<FrameLine> plainFrameIn(std::string_view line) {
    constexpr std::string_view kStart = "File \"";
    const size_t column = line.find(kStart);
    if (column == std::string_view::npos || column == 0 || line[column - 1] != ' ' || column > kLongestFrameLine)
        return std::nullopt;
    std::string_view rest = line.substr(column + kStart.size(), kLongestFrameLine);
    const size_t quote = rest.find('"');
    if (quote == std::string_view::npos)
        return std::nullopt;
    FrameLine found{{.file = std::string(rest.substr(0, quote))}, column};
    rest.remove_prefix(quote + 1);
    if (!skipStart(rest, ", line "))
        return rest.empty() ? std::optional(found) : std::nullopt;
    rest.remove_prefix(
        size_t(std::from_chars(rest.data(), rest.data() + rest.size(), found.frame.line).ptr - rest.data()));
    if (skipStart(rest, ", in "))
        found.frame.function = rest.substr(0, rest.find_first_of(" [\\"));
    return found;
}

std::optional<StackFrame> richFrameIn(std::string_view content) {
    static const RE2 pattern(R"((\S+):(\d{1,9})(?: in(?: (\S+))?)?)");
    StackFrame frame;
    const bool isFrame = content.size() < kLongestFrameLine &&
                         RE2::FullMatch(content, pattern, &frame.file, &frame.line, &frame.function);
    return isFrame ? std::optional(frame) : std::nullopt;
}

std::optional<StackFrame> notebookFrameIn(std::string_view line) {
    static const RE2 cell(R"(^(?:Cell|Input) (In ?\[\d+\]), (?:in <cell )?line:? (\d{1,9})(?:, in ([\w.]+))?)");
    static const RE2 file(R"(^File (\S+):(\d{1,9})(?:, in ([\w.<>]+))?)");
    static const RE2 older(R"(^(\S+\.py|<ipython-input\S+>) in ([\w<>]+))");
    line = line.substr(0, kLongestFrameLine);
    StackFrame frame;
    const bool isFrame = RE2::PartialMatch(line, cell, &frame.file, &frame.line, &frame.function) ||
                         RE2::PartialMatch(line, file, &frame.file, &frame.line, &frame.function) ||
                         RE2::PartialMatch(line, older, &frame.file, &frame.function);
    return isFrame ? std::optional(frame) : std::nullopt;
}

std::optional<std::string_view> contentOfBox(std::string_view line) {
    line = withoutBlanks(line);
    for (const std::string_view border : {"│", "|"}) {
        if (skipStart(line, border))
            return withoutBlanks(line.substr(0, line.rfind(border)));
    }
    const bool isEdge =
        line.starts_with("╰") || line.starts_with("└") || line.starts_with("╭") || line.starts_with("+--");
    return isEdge ? std::optional(std::string_view()) : std::nullopt;
}

bool ExceptionLine::hasUsualName() const {
    static constexpr auto kEnds = std::to_array<std::string_view>({"Error", "Exception", "Interrupt", "SystemExit"});
    return std::ranges::any_of(kEnds, [&](std::string_view end) { return type.ends_with(end); });
}

bool ExceptionLine::isWrapper() const {
    static const RE2 announcement(R"(ray::\S+\(\)|^Caught \w+ in (?:DataLoader worker|replica|pin memory thread))");
    return type.ends_with("ProcessRaisedException") || contains(type, "RayTaskError") ||
           RE2::PartialMatch(message, announcement);
}

std::optional<ExceptionLine> exceptionAtStartOf(std::string_view text) {
    static const RE2 pattern(R"(^((?:[\w<>]+\.)*[A-Za-z_]\w*)(?:\([\w.()]+\))?(?::|$))");
    return exceptionMatching(pattern, text);
}

std::optional<ExceptionLine> exceptionWithin(std::string_view line) {
    static const RE2 alone(R"(^[ |]*((?:\w+\.)*\w*(?:Error|Exception|Interrupt))(?::|$))");
    static const RE2 glued(R"(^[^"'#]*?((?:\w+\.)*[A-Z]\w*(?:Error|Exception)): )");
    const std::string_view words = withoutBlanks(line);
    if (words.starts_with("except ") || words.starts_with("raise "))
        return std::nullopt;
    const std::optional<ExceptionLine> found = exceptionMatching(alone, line);
    return found ? found : exceptionMatching(glued, line);
}

} // namespace tw

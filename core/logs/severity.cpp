#include "logs/severity.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Markers stand at the start of a line. Further on, such words are usually data.
re2::StringPiece startOf(std::string_view line) { return {line.data(), qMin<size_t>(line.size(), 240)}; }

} // namespace

bool isExceptionLine(std::string_view line) {
    static const RE2 exception(
        R"(^(?:\[[^\]]*\]:? ?|[\w-]*\d: |\([^)]*\) )*(?:\w+\.)*\w*(?:Error|Exception|Interrupt)(?::|$))");
    return RE2::PartialMatch(startOf(line), exception);
}

Severity severityOf(std::string_view line) {
    static const RE2 error(
        R"(\b(?:ERROR|CRITICAL|FATAL)[:|\] ]|(?:^|\[)[EF]\d{3,4} |Traceback \(most recent call last\)|(?:^|: )error: |Segmentation fault)");
    static const RE2 warning(R"(\bWARN(?:ING)?[:|\] ]|Warning: |(?:^|\[)W\d{3,4} |(?:^|: )warning: )");
    if (isExceptionLine(line) || RE2::PartialMatch(startOf(line), error))
        return Severity::Error;
    return RE2::PartialMatch(startOf(line), warning) ? Severity::Warning : Severity::Plain;
}

} // namespace tw

#include "formats/console/severity.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Markers stand at the start of a line. Further on, such words are usually data.
re2::StringPiece startOf(std::string_view line) { return {line.data(), qMin<size_t>(line.size(), 240)}; }

} // namespace

bool isExceptionLine(std::string_view line) {
    static const RE2 exception(
        R"(^(?:\[[^\]]*\](?:<std\w+>)?:? ?|[\w.-]*\d: | +\d+: |\([^)]*\) )*(?:\w+\.)*\w*(?:Error|Exception|Interrupt)(?::|$))");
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

std::optional<int> rankOf(std::string_view line) {
    static const RE2 named(R"(\[[Rr](?:ank|ANK)[ :=]{0,2}(\d{1,6})[\]/])");
    // srun --label, torchrun --tee, and mpirun --tag-output.
    static const RE2 label(R"(^(?: *|worker-|\[(?:default|\d+,)?)(\d{1,6})(?::(?: |$)|\](?::|<)))");
    int rank = 0;
    if (RE2::PartialMatch(startOf(line), named, &rank) || RE2::PartialMatch(startOf(line), label, &rank))
        return rank;
    return std::nullopt;
}

} // namespace tw

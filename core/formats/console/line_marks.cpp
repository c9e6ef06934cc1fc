#include "formats/console/line_marks.h"

#include "base/literals.h"

#include <algorithm>
#include <array>
#include <re2/re2.h>

namespace tw {
namespace {

/// Level markers come near the start of a line. Further on, the same words are usually data.
re2::StringPiece startOf(std::string_view line) { return {line.data(), qMin<size_t>(line.size(), 240)}; }

constexpr std::string_view kLabelDigits = "0123456789";

/// `node-3`
bool isNumberedHost(std::string_view word) {
    const size_t dash = word.find_last_not_of(kLabelDigits);
    return dash != std::string_view::npos && word[dash] == '-' && dash + 1 < word.size() && !contains(word, " ");
}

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

bool isPromptOrResponse(std::string_view line) {
    static constexpr auto kStarts = std::to_array<std::string_view>(
        {"[prompt]", "[response]", "[ground_truth]",
         "Prompt:", "Response:", "Completion:", "Question:", "Answer:", "prompt:", "response:", "completion:"});
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return line.starts_with(start); }) ||
           contains(line, "[INPUT] ") || contains(line, "[LABELS] ");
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

std::string_view withoutLauncherLabel(std::string_view line) {
    static const RE2 label(
        R"( *\d+: |\[(?:default|rank)?\d+\]:|\[\d+,\d+\]<std(?:out|err)>:|[\w.-]+-\d+: |\([^()]* pid=[^()]*\) )");
    re2::StringPiece rest(line);
    while (!rest.starts_with("{") && RE2::Consume(&rest, label)) {
    }
    return {rest.data(), rest.size()};
}

std::string_view withoutLabelOfBar(std::string_view name) {
    // Most names are empty, or one word.
    if (std::ranges::all_of(name, [](char c) { return c >= 'A' && c != '['; }))
        return name;
    const std::string_view first = name.substr(0, name.find(':'));
    const bool isLabel = first.find_first_not_of(kLabelDigits) == std::string_view::npos ||
                         (first.starts_with('[') && (first.ends_with("]<stdout>") || first.ends_with("]<stderr>"))) ||
                         // With nothing after it, `fold-3` is more likely the bar's own name.
                         (isNumberedHost(first) && (first.size() < name.size() || first.starts_with("worker-")));
    if (isLabel)
        name.remove_prefix(first.size());
    else if (name.starts_with("[default") || name.starts_with("[rank"))
        name.remove_prefix(name.find(']') + 1);
    else if (name.starts_with('(') && contains(name, " pid="))
        name.remove_prefix(name.find(')') + 1);
    return name.substr(std::min(name.find_first_not_of(": "), name.size()));
}

} // namespace tw

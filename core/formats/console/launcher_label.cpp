#include "formats/console/launcher_label.h"

#include "base/literals.h"

#include <re2/re2.h>

namespace tw {
namespace {

constexpr std::string_view kLabelDigits = "0123456789";

/// `node-3`
bool isNumberedHost(std::string_view word) {
    const size_t dash = word.find_last_not_of(kLabelDigits);
    return dash != std::string_view::npos && word[dash] == '-' && dash + 1 < word.size() && !contains(word, " ");
}

} // namespace

std::string_view withoutLauncherLabel(std::string_view line) {
    static const RE2 label(
        R"( *\d+: |\[(?:default|rank)?\d+\]:|\[\d+,\d+\]<std(?:out|err)>:|[\w.-]+-\d+: |\([^()]* pid=[^()]*\) )");
    re2::StringPiece rest(line);
    while (!rest.starts_with("{") && RE2::Consume(&rest, label)) {
    }
    return {rest.data(), rest.size()};
}

std::string_view withoutLabelOfBar(std::string_view name) {
    const std::string_view first = name.substr(0, name.find(':'));
    const bool isLabel = first.find_first_not_of(kLabelDigits) == std::string_view::npos ||
                         (first.starts_with('[') && (first.ends_with("]<stdout>") || first.ends_with("]<stderr>"))) ||
                         // Alone, `fold-3` is more likely the bar's own name.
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

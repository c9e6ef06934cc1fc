#include "formats/console/signatures.h"

#include "base/literals.h"
#include "base/printed_values.h"
#include "formats/console/launcher_label.h"
#include "formats/console/severity.h"

namespace tw {
namespace {

std::string_view withoutAnchors(std::string_view part) {
    part.remove_prefix(part.starts_with('^') ? 1 : 0);
    part.remove_suffix(part.ends_with('$') ? 1 : 0);
    return part;
}

bool holdsPart(std::string_view line, std::string_view message, std::string_view part) {
    const std::string_view text = withoutAnchors(part);
    if (part.starts_with('^'))
        return part.ends_with('$') ? message == text : message.starts_with(text);
    return part.ends_with('$') ? message.ends_with(text) : contains(line, text);
}

} // namespace

std::vector<std::string> signatureTexts() {
    std::vector<std::string> texts;
    for (const Signature& signature : signatures()) {
        for (const std::vector<std::string>& parts : signature.texts)
            texts.emplace_back(withoutAnchors(*std::ranges::max_element(parts, {}, &std::string::size)));
    }
    return texts;
}

const Signature* signatureOf(std::string_view line) {
    const std::string_view message = withoutBlanks(withoutLauncherLabel(line));
    if (message.starts_with("raise ") || message.starts_with("except ") || message.starts_with("File \"") ||
        message.starts_with("if "))
        return nullptr;
    const auto found = std::ranges::find_if(signatures(), [&](const Signature& signature) {
        return std::ranges::any_of(signature.texts, [&](const std::vector<std::string>& parts) {
            return std::ranges::all_of(parts, [&](const std::string& part) { return holdsPart(line, message, part); });
        });
    });
    if (found == signatures().end())
        return nullptr;
    // Launchers and NCCL report deaths as warnings. Anything else that warns goes on.
    const bool mayWarn = found->tier == Signature::Outside || found->tier == Signature::Communication;
    return mayWarn || severityOf(line) != Severity::Warning ? &*found : nullptr;
}

} // namespace tw

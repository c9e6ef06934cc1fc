#pragma once

#include "formats/console/failures/traceback.h"
#include "model/cause.h"

namespace tw {

struct Diagnosis {
    const Signature* signature = nullptr;
    bool isGuess = false; ///< Only the exception's type or the place that raised it speaks for the signature.
};

/// What an exception means, by the rules in resources/exceptions.yaml. There is a signature for every exception.
[[nodiscard]] Diagnosis diagnose(const Traceback& traceback);
/// The same for a line with no frames around it. The signature is null if the line names no exception.
[[nodiscard]] Diagnosis diagnoseLine(std::string_view line);
/// For a line that quotes only an exception's message, as C++'s `what():` does. The signature is null unless a rule
/// knows that message.
[[nodiscard]] Diagnosis diagnoseQuotedMessage(std::string_view line);

} // namespace tw

#pragma once

#include "model/cause.h"

#include <QStringList>

#include <string>
#include <vector>

namespace tw {

/// Every line with a signature holds one of these.
[[nodiscard]] std::vector<std::string> signatureTexts();
/// The first that the line matches. Null also for a warning, or a line of source code in a traceback.
[[nodiscard]] const Signature* signatureOf(std::string_view line);

} // namespace tw

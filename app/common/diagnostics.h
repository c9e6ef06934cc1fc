#pragma once

namespace tw {

/// Sends the messages of the categories in base/logging.h to standard error, with secrets masked and control characters
/// removed. `isVerbose` turns all the categories on. QT_LOGGING_RULES can turn single ones on or off.
void setUpDiagnostics(bool isVerbose);

} // namespace tw

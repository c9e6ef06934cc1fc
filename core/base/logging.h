#pragma once

#include <QLoggingCategory>

namespace tw {

// Categories of diagnostic messages, as in `qCDebug(hostsLog) << ...`. Never log a secret.
Q_DECLARE_LOGGING_CATEGORY(hostsLog)
Q_DECLARE_LOGGING_CATEGORY(discoveryLog)
Q_DECLARE_LOGGING_CATEGORY(runsLog)
Q_DECLARE_LOGGING_CATEGORY(engineLog)
Q_DECLARE_LOGGING_CATEGORY(noticesLog)

} // namespace tw

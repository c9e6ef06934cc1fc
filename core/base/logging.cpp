#include "base/logging.h"

namespace tw {

Q_LOGGING_CATEGORY(hostsLog, "trainwatch.hosts", QtWarningMsg)
Q_LOGGING_CATEGORY(discoveryLog, "trainwatch.discovery", QtWarningMsg)
Q_LOGGING_CATEGORY(runsLog, "trainwatch.runs", QtWarningMsg)
Q_LOGGING_CATEGORY(engineLog, "trainwatch.engine", QtWarningMsg)
Q_LOGGING_CATEGORY(noticesLog, "trainwatch.notices", QtWarningMsg)

} // namespace tw

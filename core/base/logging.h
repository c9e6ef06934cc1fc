#pragma once

#include <QLoggingCategory>

namespace tw {

// Categories of diagnostic messages, as in `qCDebug(hostsLog) << ...`. Never log a secret.
inline const QLoggingCategory hostsLog("trainwatch.hosts", QtWarningMsg);
inline const QLoggingCategory discoveryLog("trainwatch.discovery", QtWarningMsg);
inline const QLoggingCategory runsLog("trainwatch.runs", QtWarningMsg);
inline const QLoggingCategory engineLog("trainwatch.engine", QtWarningMsg);
inline const QLoggingCategory noticesLog("trainwatch.notices", QtWarningMsg);

} // namespace tw

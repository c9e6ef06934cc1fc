#pragma once

#include <QList>

// Windows sends Ctrl-C only to the sender's own console, and there to every process.
namespace tw::platform {

/// Sends Ctrl-C to the console of the process `pid`, unless a process on it is not among `allowed`. A short-lived copy
/// of trainwatch-cli does that, so that this program's own console is untouched. True if it was sent.
[[nodiscard]] bool sendCtrlC(qint64 pid, const QList<qint64>& allowed);

/// If sendCtrlC() has started this program, does its work and exits. Call it first in trainwatch-cli.
void actAsCtrlCHelper();

} // namespace tw::platform

#pragma once

#include "base/process.h"

#include <functional>

class QProcess;

// This machine's users and processes.
namespace tw::platform {

[[nodiscard]] User currentUser();
[[nodiscard]] User userWithId(qint64 id);

/// Signals the process if `isIntended()`, which is called when the pid can no longer pass to another process.
[[nodiscard]] Delivery signalProcess(qint64 pid, Signal signal, const std::function<bool()>& isIntended);

/// Call it before starting the child. The child then has no terminal, and signalChild() reaches its children too.
void startInOwnSession(QProcess& child);
/// Widens the pipe of the child's output and keeps freed memory, to speed up transfers. Call it last before starting.
void prepareForLargeOutput(QProcess& child);
/// Does nothing if the child is not running.
void signalChild(const QProcess& child, Signal signal);

} // namespace tw::platform

#pragma once

#include "base/problem.h"

#include <QStringList>

#include <chrono>

namespace tw {

struct CommandResult {
    enum Outcome : quint8 { Succeeded, Failed, NotStarted, TimedOut };
    static constexpr qint64 kLargestOutput = 32 * kMiB; ///< Also in far_side.sh.

    Outcome outcome = NotStarted;
    QByteArray output = {}; ///< Standard output and error together, up to kLargestOutput.
};

/// Runs programs on one host. Every call may block, and may come from any thread.
class CommandRunner {
public:
    CommandRunner() = default;
    virtual ~CommandRunner() = default;
    Q_DISABLE_COPY_MOVE(CommandRunner)

    /// Runs a short command with no shell and no input. At the time-out it is killed, with its children.
    [[nodiscard]] virtual CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const = 0;
    /// A function of a driver's shared library, which then stays loaded. Null if there is none, and always for a
    /// host that is another machine.
    [[nodiscard]] virtual QFunctionPointer driverFunction(const QString& /*library*/, const char* /*name*/) const {
        return nullptr;
    }
};

} // namespace tw

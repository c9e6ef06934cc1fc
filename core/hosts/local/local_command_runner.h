#pragma once

#include "hosts/command_runner.h"

namespace tw {

class LocalCommandRunner : public CommandRunner {
public:
    /// A program that is blocked in a driver cannot be killed. The call then blocks until the driver lets it go.
    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;
    [[nodiscard]] QFunctionPointer driverFunction(const QString& library, const char* name) const override;
};

} // namespace tw

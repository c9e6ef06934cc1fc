#pragma once

#include "hosts/command_runner.h"

namespace tw {

class ShellConnection;

class RemoteCommandRunner final : public CommandRunner {
public:
    explicit RemoteCommandRunner(ShellConnection& connection) : m_connection(connection) {}

    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;

private:
    ShellConnection& m_connection;
};

} // namespace tw

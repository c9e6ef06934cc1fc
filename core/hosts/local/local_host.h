#pragma once

#include "hosts/local/local_command_runner.h"
#include "hosts/local/local_process_table.h"

namespace tw {

/// This machine.
class LocalHost : public Host {
public:
    [[nodiscard]] QString machineName() const override;
    [[nodiscard]] User currentUser() const override;
    [[nodiscard]] QString homeFolder() const override;
    [[nodiscard]] const ProcessTable* processes() const override { return &m_processes; }
    [[nodiscard]] const CommandRunner* commands() const override { return &m_commands; }

    Result<QList<FileInfo>> list(const QString& folder) const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    [[nodiscard]] QString canonical(const QString& path) const override;
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override;

private:
    LocalProcessTable m_processes{*this};
    LocalCommandRunner m_commands;
};

} // namespace tw

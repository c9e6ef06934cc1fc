#pragma once

#include "hosts/local/local_process_table.h"

namespace tw {

/// This machine.
class LocalHost : public Host, public CommandRunner {
public:
    [[nodiscard]] QString machineName() const override;
    [[nodiscard]] User currentUser() const override;
    [[nodiscard]] QString homeFolder() const override;
    [[nodiscard]] const ProcessTable* processes() const override { return &m_processes; }
    [[nodiscard]] const CommandRunner* commands() const override { return this; }

    Result<QList<FileInfo>> list(const QString& folder) const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    [[nodiscard]] QString canonical(const QString& path) const override;
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override;

    /// A program that is blocked in a driver survives being killed. Until it ends, the same command times out at once.
    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;
    [[nodiscard]] QFunctionPointer driverFunction(const QString& library, const char* name) const override;

private:
    LocalProcessTable m_processes{*this};
};

} // namespace tw

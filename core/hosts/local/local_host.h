#pragma once

#include "hosts/linux/linux_host.h"

namespace tw {

/// This machine, read through POSIX calls and Linux's /proc.
class LocalHost : public LinuxHost {
public:
    [[nodiscard]] QString machineName() const override;
    [[nodiscard]] User currentUser() const override;
    [[nodiscard]] QString homeFolder() const override;

    Result<QList<FileInfo>> list(const QString& folder) const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    [[nodiscard]] QString canonical(const QString& path) const override;
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override;

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] std::optional<Process> process(qint64 pid) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;

    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;
    [[nodiscard]] QFunctionPointer driverFunction(const QString& library, const char* name) const override;

    [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override;
    [[nodiscard]] QStringList readLinks(const QStringList& paths) const override;

private:
    [[nodiscard]] User userWithId(qint64 id) const override;
    [[nodiscard]] KernelUnits units() const override;
    [[nodiscard]] std::optional<QString> machineNameOf(qint64 pid) const override;
};

} // namespace tw

#pragma once

#include "base/file_system.h"
#include "hosts/command_runner.h"
#include "hosts/process_table.h"
#include "model/outage.h"

#include <QHash>

#include <memory>

namespace tw {

/// A place whose files, and usually processes, can be read. Every call may block, and may come from any thread.
///
/// A remote host's answers on files and processes may be half a second old. While it is out of reach its calls wait,
/// as on a hard NFS mount, so that a lost link never looks like a lost file or a dead job.
class Host : public FileSystem {
public:
    // These never block.
    /// The user's name for the host. Empty for this machine.
    [[nodiscard]] virtual QString name() const { return {}; }
    [[nodiscard]] bool isRemote() const { return !name().isEmpty(); }
    /// A number for ProcessId::host, which differs between hosts. 0 for this machine.
    [[nodiscard]] int serial() const;
    [[nodiscard]] virtual std::optional<Outage> outage() const { return std::nullopt; }
    /// How far the host's clock was ahead of ours at the latest contact.
    [[nodiscard]] virtual qint64 clockOffsetMs() const { return 0; }
    /// The time by the host's clock. Compare the times of its files, processes, events and jobs only with this.
    [[nodiscard]] qint64 nowMs() const final;
    /// Tries to connect again without the usual pause, and may ask for a password.
    virtual void reconnect() const {}
    /// Ends the connection for good. Calls that wait, and all later ones, fail.
    virtual void close() const {}

    /// Waits for the first contact, and says why it failed.
    [[nodiscard]] virtual std::optional<Outage> reach() const { return std::nullopt; }
    [[nodiscard]] virtual QString homeFolder() const = 0;

    /// The name that programs there put into the names of their event files.
    [[nodiscard]] virtual QString machineName() const = 0;
    [[nodiscard]] virtual User currentUser() const = 0;

    /// The contents of small files by their paths, fetched in one round trip. A file that could not be read is left
    /// out. Empty for a host on which reading them one by one costs no more.
    [[nodiscard]] virtual QHash<QString, QByteArray> fetchTogether(const QList<FileInfo>& /*files*/) const {
        return {};
    }

    /// read() for a file that is followed. A remote host does not send again what it sent before Trainwatch was
    /// restarted, if those bytes are still the same.
    virtual Result<qint64> readFollowed(const QString& path, qint64 offset, std::span<char> into) const {
        return read(path, offset, into);
    }
    /// Tells the host of bytes of a followed file that were fetched in another way.
    virtual void keepFollowed(const QString& /*path*/, qint64 /*offset*/, QByteArrayView /*bytes*/) const {}

    /// Null for a host that does not show its processes, such as a Ray dashboard.
    [[nodiscard]] virtual const ProcessTable* processes() const { return nullptr; }
    /// Null for a host that runs no commands for us.
    [[nodiscard]] virtual const CommandRunner* commands() const { return nullptr; }

protected:
    /// Logs the result of a command unless it is a success, and returns it.
    [[nodiscard]] CommandResult logged(CommandResult result, const QStringList& command) const;
};
using HostPtr = std::shared_ptr<const Host>;

/// For Host::clockOffsetMs(), from the Unix time that a host has just given. Zero if the difference is small
/// enough to be delay or rounding.
[[nodiscard]] qint64 clockOffsetFrom(qint64 hostSeconds);

} // namespace tw

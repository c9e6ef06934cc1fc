#include "hosts/remote/remote_host.h"

#include "hosts/linux/proc_text.h"
#include "platform/posix.h"

namespace tw {

void RemoteHost::renewProcesses() const {
    const QByteArray table = m_processMirror.take(ask(m_processMirror.request("processes"))).value_or("").trimmed();
    if (table.isEmpty()) // The shell itself is a process, so the host has failed. That is no proof that a job is gone.
        return;
    std::map<qint64, Row> rows;
    QList<qint64> changed;
    QList<QByteArray> requests;
    for (const QByteArray& text : table.split('\n')) {
        const qint64 pid = text.left(text.indexOf(' ')).toLongLong();
        const auto known = m_processes.find(pid);
        // A process has no command for a moment while it turns into another program.
        if (known != m_processes.end() && known->second.text == text &&
            !known->second.process.value_or(Process()).argv.isEmpty()) {
            rows[pid] = known->second;
        } else {
            rows[pid].text = text;
            changed += pid;
            requests += "command_of " + QByteArray::number(pid);
        }
    }
    const wire::Greeting greeting = m_connection.greeting();
    for (qsizetype index = 0; const wire::Reply& reply : m_connection.ask(requests)) {
        const qint64 pid = changed[index++];
        const QList<QByteArray> fields = rows[pid].text.split(' ');
        const qsizetype newline = reply.output.indexOf('\n');
        const quint64 startTicks = fields.value(3).toULongLong();
        if (newline > 0)
            rows[pid].process =
                Process{.id = {pid, startTicks, serial()},
                        .parent = fields.value(1).toLongLong(),
                        .startedMs = greeting.bootMs + qint64(startTicks * 1000 / quint64(greeting.ticksPerSecond)),
                        .userId = reply.output.left(newline).toLongLong(),
                        .isFork = fields.value(2) == "1",
                        .argv = proc::splitAtNul(reply.output.mid(newline + 1))};
    }
    m_processes = std::move(rows);
    m_processTrustEnd.setRemainingTime(StatCache::kTrust);
}

QList<qint64> RemoteHost::pids() const {
    const std::scoped_lock lock(m_processMutex);
    renewProcesses();
    QList<qint64> found;
    for (const auto& [pid, row] : m_processes)
        found += pid;
    return found;
}

std::optional<Process> RemoteHost::process(qint64 pid) const {
    const std::scoped_lock lock(m_processMutex);
    if (m_processTrustEnd.hasExpired())
        renewProcesses();
    const auto row = m_processes.find(pid);
    return row == m_processes.end() ? std::nullopt : row->second.process;
}

ProcessDetails RemoteHost::inspect(const Process& process) const {
    return m_details.get({process.id, process.argv.join(u' ')}, kWhile, [&] { return LinuxHost::inspect(process); });
}

QString RemoteHost::pathOf(const Process& process, const QString& path) const {
    return m_jobsPaths.get({process.id, path}, kWhile, [&] { return LinuxHost::pathOf(process, path); });
}

Delivery RemoteHost::signal(const ProcessId& id, Signal signal) const {
    if (id.pid <= 1 || id.host != serial())
        return Delivery::Refused;
    const QByteArray request = wire::call("signal", {QString::number(id.pid), QString::number(id.startTicks),
                                                     signal == Signal::Force ? u"KILL"_s : u"TERM"_s});
    const int status = ask(request).status;
    return status == wire::Reply::Fine      ? Delivery::Sent
           : status == wire::Reply::Missing ? Delivery::Gone
                                            : Delivery::Refused;
}

CommandResult RemoteHost::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    constexpr int kKilled = 128 + 9;
    if (reach())
        return {CommandResult::TimedOut};
    const QString seconds = QString::number(std::chrono::ceil<std::chrono::seconds>(timeout).count());
    const wire::Reply reply =
        m_connection.ask({wire::call("run", QStringList{seconds} + command)}, ShellConnection::Once).first();
    const qsizetype newline = reply.output.lastIndexOf('\n');
    if (reply.status != wire::Reply::Fine || newline < 0)
        return {reply.status == wire::Reply::Missing ? CommandResult::NotStarted : CommandResult::TimedOut};
    const QByteArray status = reply.output.mid(newline + 1);
    return {status == "0"               ? CommandResult::Succeeded
            : status.toInt() == kKilled ? CommandResult::TimedOut
                                        : CommandResult::Failed,
            reply.output.left(newline)};
}

User RemoteHost::userWithId(qint64 id) const {
    return m_users.get(id, std::chrono::hours(1), [&] {
        const QString number = QString::number(id);
        const QString name = posix::fromNative(view(ask(wire::call("id -un --", {number})).output.trimmed()));
        return User{id, name.isEmpty() ? number : name, id == 0};
    });
}

KernelUnits RemoteHost::units() const {
    const wire::Greeting greeting = m_connection.greeting();
    return {greeting.ticksPerSecond, greeting.pageBytes};
}

std::optional<QString> RemoteHost::machineNameOf(qint64 pid) const {
    const wire::Reply reply = ask("nsenter -u -t " + QByteArray::number(pid) + " uname -n");
    return reply.status == wire::Reply::Fine ? std::optional(posix::fromNative(view(reply.output.trimmed())))
                                             : std::nullopt;
}

} // namespace tw

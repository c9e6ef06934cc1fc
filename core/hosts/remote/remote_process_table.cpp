#include "hosts/remote/remote_process_table.h"

#include "base/lists.h"
#include "hosts/remote/container_host.h"

#include <QUuid>

namespace tw {
namespace {

QByteArrayList partsAfter(const QByteArray& separator, const QByteArray& bytes) {
    QByteArrayList parts;
    for (qsizetype at = bytes.indexOf(separator); at >= 0;) {
        const qsizetype start = at + separator.size();
        at = bytes.indexOf(separator, start);
        parts += bytes.mid(start, at < 0 ? -1 : at - start);
    }
    return parts;
}

} // namespace

void RemoteProcessTable::renew() const {
    // At first every command is needed, so they come with the list, which the request leaves in the variable `now`.
    const QByteArray separator = QUuid::createUuid().toByteArray(QUuid::Id128);
    ShellRequest request{{m_decoder.request("processes")}};
    if (m_rows.isEmpty())
        request.commands += "commands_of \"$now\" " + separator;
    const QList<wire::Reply> listing = m_connection.askAll(request);
    const QByteArray table = m_decoder.decode(listing.first()).value_or("").trimmed();
    if (table.isEmpty()) // Even the shell is missing, so the listing failed. Keep the old rows.
        return;
    QMap<qint64, Row> rows;
    QList<qint64> changed;
    QList<QByteArray> commands;
    for (const QByteArray& text : table.split('\n')) {
        const qint64 pid = text.left(text.indexOf(' ')).toLongLong();
        const Row known = m_rows.value(pid);
        // A process has no command for a moment while it turns into another program.
        if (known.text == text && !known.process.value_or(Process()).argv.isEmpty()) {
            rows[pid] = known;
        } else {
            rows[pid].text = text;
            changed += pid;
            commands += "command_of " + QByteArray::number(pid);
        }
    }
    const wire::Greeting greeting = m_connection.greeting();
    QByteArrayList outputs = partsAfter(separator, listing.value(1).output);
    if (outputs.size() != changed.size())
        outputs = mapped(m_connection.askAll({commands}), &wire::Reply::output);
    for (qsizetype index = 0; const QByteArray& output : std::as_const(outputs)) {
        const qint64 pid = changed[index++];
        const QList<QByteArray> fields = rows[pid].text.split(' ');
        const qsizetype newline = output.indexOf('\n');
        const quint64 startTicks = fields.value(3).toULongLong();
        if (newline > 0)
            rows[pid].process = Process{.id = {pid, startTicks, host().serial()},
                                        .parent = fields.value(1).toLongLong(),
                                        .startedMs = greeting.bootMs +
                                                     qint64(startTicks * 1000 / quint64(greeting.units.ticksPerSecond)),
                                        .userId = output.left(newline).toLongLong(),
                                        .isFork = fields.value(2) == "1",
                                        .argv = proc::splitAtNul(output.mid(newline + 1))};
    }
    m_rows = std::move(rows);
    m_expiry.setRemainingTime(StatCache::kLifetime);
}

QList<qint64> RemoteProcessTable::pids() const {
    const std::scoped_lock lock(m_mutex);
    renew();
    return m_rows.keys();
}

std::optional<Process> RemoteProcessTable::process(qint64 pid) const {
    const std::scoped_lock lock(m_mutex);
    if (m_expiry.hasExpired())
        renew();
    return m_rows.value(pid).process;
}

ProcessDetails RemoteProcessTable::inspect(const Process& process) const {
    return m_details.get({process.id, process.argv.join(u' ')}, [&] { return LinuxProcessTable::inspect(process); });
}

Output RemoteProcessTable::outputOf(const Process& process, const QList<Process>& everyone) const {
    Output output = LinuxProcessTable::outputOf(process, everyone);
    if (m_connection.spec().container.isEmpty() || output.kind == Output::File || output.kind == Output::Discarded)
        return output;
    // A container's engine logs the output of process 1, and so that of any process which shares it.
    const QStringList links =
        readLinks({proc::pathOf(process.id.pid, u"fd/2"_s), proc::pathOf(1, u"fd/1"_s), proc::pathOf(1, u"fd/2"_s)});
    return !links[0].isEmpty() && links.count(links[0]) > 1 ? Output{Output::File, ContainerHost::kLog} : output;
}

QString RemoteProcessTable::pathOf(const Process& process, const QString& path) const {
    return m_translatedPaths.get({process.id, path}, [&] { return LinuxProcessTable::pathOf(process, path); });
}

bool RemoteProcessTable::hasLoaded(const Process& process, const QStringList& libraries) const {
    const QStringList arguments{libraries.join(u'\n'), proc::pathOf(process.id.pid, u"maps"_s)};
    // Detached, because the read waits while the process is blocked on a file that it has mapped.
    return m_connection.ask(wire::call("grep -q -F", arguments), {}, ShellRequest::Detached).status ==
           wire::Reply::Fine;
}

ProcessActivity RemoteProcessTable::activityOf(const Process& process) const {
    const QByteArray pid = QByteArray::number(process.id.pid);
    const QList<wire::Reply> replies = m_connection.askAll(
        {{"cat /proc/" + pid + "/task/*/comm", "written_files /proc/" + pid + "/fd/", "cat /proc/" + pid + "/io"}});
    const auto linesOf = [&](int reply) {
        return QString::fromUtf8(replies.value(reply).output).split(u'\n', Qt::SkipEmptyParts);
    };
    return {linesOf(0), linesOf(1), proc::writtenBytesIn(replies.value(2).output)};
}

Delivery RemoteProcessTable::signal(const ProcessId& id, Signal signal) const {
    if (id.pid <= 1 || id.host != host().serial())
        return Delivery::Refused;
    const QByteArray request = wire::call("signal", {QString::number(id.pid), QString::number(id.startTicks),
                                                     signal == Signal::Force ? u"KILL"_s : u"TERM"_s});
    // Detached, because the worker may run a request twice, and a second SIGTERM can make a trainer skip its save.
    const int status = m_connection.ask(request, {}, ShellRequest::Detached).status;
    return status == wire::Reply::Fine      ? Delivery::Sent
           : status == wire::Reply::Missing ? Delivery::Gone
                                            : Delivery::Refused;
}

QList<QByteArray> RemoteProcessTable::readProcFiles(const QStringList& paths) const {
    const auto commands = mapped(paths, [](const QString& path) { return wire::call("cat", {path}); });
    return mapped(m_connection.askAll({commands}), &wire::Reply::output);
}

QStringList RemoteProcessTable::readLinks(const QStringList& paths) const {
    // A NUL ends each target. Testing first saves a readlink process for each link that we may not read.
    const QList<QByteArray> lines =
        m_connection
            .ask(wire::call("for link in", paths) + R"(; do [ -L "$link" ] && readlink "$link"; printf '\0'; done)")
            .output.split('\0');
    QStringList targets(paths.size());
    for (qsizetype index = 0; index < qMin(paths.size(), lines.size()); ++index)
        targets[index] = QString::fromUtf8(lines[index].left(lines[index].size() - 1));
    return targets;
}

QStringList RemoteProcessTable::allWrittenFiles() const {
    const wire::Reply reply = m_connection.ask("written_files /proc/[0-9]*/fd/", {}, ShellRequest::Detached);
    return QString::fromUtf8(reply.output).split(u'\n', Qt::SkipEmptyParts);
}

User RemoteProcessTable::userWithId(qint64 id) const {
    return m_users.get(id, [&] {
        const QString number = QString::number(id);
        const QString name = QString::fromUtf8(m_connection.ask(wire::call("id -un --", {number})).output.trimmed());
        return User{id, name.isEmpty() ? number : name, id == 0};
    });
}

std::optional<QString> RemoteProcessTable::machineNameOf(qint64 pid) const {
    const wire::Reply reply = m_connection.ask("nsenter -u -t " + QByteArray::number(pid) + " uname -n");
    return reply.status == wire::Reply::Fine ? std::optional(QString::fromUtf8(reply.output.trimmed())) : std::nullopt;
}

} // namespace tw

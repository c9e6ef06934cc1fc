#include "hosts/remote/remote_command_runner.h"

#include "hosts/remote/shell_connection.h"

namespace tw {
namespace {

/// `run` in far_side.sh prints the output, and then the exit status on a line of its own.
CommandResult commandResultOf(const wire::Reply& reply) {
    constexpr int kKilled = 128 + 9;
    const qsizetype newline = reply.output.lastIndexOf('\n');
    if (reply.status != wire::Reply::Fine || newline < 0)
        return {reply.status == wire::Reply::Missing ? CommandResult::NotStarted : CommandResult::TimedOut};
    const QByteArray status = reply.output.mid(newline + 1);
    return {status == "0"               ? CommandResult::Succeeded
            : status.toInt() == kKilled ? CommandResult::TimedOut
                                        : CommandResult::Failed,
            reply.output.left(newline)};
}

} // namespace

CommandResult RemoteCommandRunner::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    if (m_connection.reach())
        return {CommandResult::TimedOut};
    const QString seconds = QString::number(std::chrono::ceil<std::chrono::seconds>(timeout).count());
    const wire::Reply reply =
        m_connection.ask(wire::call("run", QStringList{seconds} + command), {}, ShellRequest::Once);
    return logged(commandResultOf(reply), command, m_connection.spec().name());
}

} // namespace tw

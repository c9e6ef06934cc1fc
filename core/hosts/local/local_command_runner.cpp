#include "hosts/local/local_command_runner.h"

#include "platform/processes.h"

#include <QDeadlineTimer>
#include <QLibrary>
#include <QProcess>
#include <QStandardPaths>

namespace tw {

CommandResult LocalCommandRunner::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    const QString program = QStandardPaths::findExecutable(command.value(0));
    if (program.isEmpty())
        return logged({CommandResult::NotStarted}, command);
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    platform::startInOwnSession(process);
    process.start(program, command.mid(1));
    if (!process.waitForStarted(-1)) // As at a limit on processes, which must not make the program look absent.
        return logged({CommandResult::Failed, process.errorString().toUtf8()}, command);

    QByteArray output;
    for (const QDeadlineTimer end(timeout); process.state() == QProcess::Running && !end.hasExpired();) {
        process.waitForReadyRead(int(end.remainingTime()));
        output += process.readAll().left(CommandResult::kLargestOutput - output.size());
    }
    if (process.state() == QProcess::Running) {
        platform::signalChild(process, Signal::Force);
        process.waitForFinished(-1);
        return logged({CommandResult::TimedOut, output}, command);
    }
    const bool hasSucceeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return logged({hasSucceeded ? CommandResult::Succeeded : CommandResult::Failed, output}, command);
}

QFunctionPointer LocalCommandRunner::driverFunction(const QString& library, const char* name) const {
    return QLibrary::resolve(library, name);
}

} // namespace tw

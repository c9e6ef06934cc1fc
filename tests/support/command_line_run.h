#pragma once

#include "support/system.h"

#include <QProcess>

namespace tw::test {

struct CommandLineRun {
    int status = -1; ///< Stays -1 if the program crashed or did not end.
    QByteArray output = {};
    QByteArray errors = {};
};

/// One of the programs that were built.
inline QString programPath(const QString& name) { return TEST_PROGRAMS "/" + name + (kIsWindows ? ".exe" : ""); }

/// Starts one of the programs that were built. Each of the `variables` is `NAME=value`.
inline void startProgram(QProcess& process, const QString& name, const QStringList& arguments,
                         const QStringList& variables = {}) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : variables)
        environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(programPath(name), arguments);
}

inline CommandLineRun waitForEnd(QProcess& process) {
    const bool hasExited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

/// Runs trainwatch-cli to its end.
inline CommandLineRun runCommandLine(const QStringList& arguments, const QStringList& variables = {}) {
    QProcess process;
    startProgram(process, "trainwatch-cli", arguments, variables);
    return waitForEnd(process);
}

/// The same under a shell line such as `ulimit -v 100000`. Only Linux has such limits, so other systems get none.
inline CommandLineRun runCommandLineUnder(const QString& limit, const QStringList& arguments) {
    if (!kIsLinux)
        return runCommandLine(arguments);
    QProcess process;
    process.start("sh", QStringList{"-c", limit + R"( && exec "$0" "$@")", programPath("trainwatch-cli")} + arguments);
    return waitForEnd(process);
}

/// As Ctrl+Z does. Windows has nothing like it.
inline bool suspend(qint64 pid) { return QProcess::execute("sh", {"-c", "kill -STOP " + QString::number(pid)}) == 0; }

} // namespace tw::test

#pragma once

#include <QProcess>

namespace tw::test {

struct CommandLineRun {
    int status = -1; ///< Stays -1 if the program crashed or did not end.
    QByteArray output = {};
    QByteArray errors = {};
};

/// Runs trainwatch-cli to its end. `setUp` is a line for the shell that starts it, such as `ulimit -v 100000`.
inline CommandLineRun runCommandLine(const QStringList& arguments, const QString& setUp = ":") {
    QProcess process;
    process.start("sh",
                  QStringList{"-c", setUp + R"( && exec "$0" "$@")", TEST_PROGRAMS "/trainwatch-cli"} + arguments);
    const bool hasExited = process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace tw::test

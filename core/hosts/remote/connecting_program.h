#pragma once

#include <QProcessEnvironment>

class QProcess;

// Starts the programs through which hosts are reached: ssh, a container engine and wsl.exe.
namespace tw {

/// The full path, from the PATH or from Windows' own folders, but never from the current
/// folder. A name that has a folder in it is only made absolute. Empty if there is no such program.
[[nodiscard]] QString findConnectingProgram(const QString& name);

/// `variables` are added to our environment.
void startConnectingProgram(QProcess& process, const QStringList& command, const QProcessEnvironment& variables);

/// The variables that make ssh put its questions to `askpassProgram`. If that is empty, every question is declined.
[[nodiscard]] QProcessEnvironment askpassVariables(const QString& askpassProgram);

} // namespace tw

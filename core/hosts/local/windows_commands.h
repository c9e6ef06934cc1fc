#pragma once

#include <QMap>
#include <QStringList>

// The command lines and variables of Windows' processes. It is all pure, so that it is tested on every system.
namespace tw::windows {

/// The words that Microsoft's C runtime, and so Python, makes of a command line.
[[nodiscard]] QStringList splitCommandLine(QStringView line);

/// The same, with the first word spelt as the rest of the program expects: with `/`, and its file name in lower case.
[[nodiscard]] QStringList argvOf(QStringView line);

/// Windows ignores the case of names. They are given in upper case, as Python gives them.
[[nodiscard]] QMap<QString, QString> parseEnvironment(const QString& block);

[[nodiscard]] bool isPowerShell(const QStringList& argv);

/// True if Ctrl-C does no more to this program than when its user presses it while it waits for `child`: the child is
/// left to handle it, and no script that the program was started to run is cut short. `isPiped` says that the job's
/// output goes into a pipe.
[[nodiscard]] bool leavesCtrlCToChild(const QStringList& argv, const QStringList& child, bool isPiped);

} // namespace tw::windows

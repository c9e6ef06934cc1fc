#pragma once

#include <QMap>
#include <QStringList>

namespace tw {

/// How a process on macOS was started.
struct ArgumentArea {
    QStringList argv;
    QMap<QString, QString> environment; ///< Empty for the system's own programs, whose environment macOS hides.
    /// Python from python.org, Homebrew or Xcode replaces itself by `Python.app/Contents/MacOS/Python`. This is then
    /// the program that the user started, which knows the virtual environment. It also takes the first place in `argv`.
    QString pythonLauncher;
};

/// Parses what the sysctl KERN_PROCARGS2 gives: the number of arguments, the program's path and its padding, the
/// arguments, and the variables up to an empty one. Each text ends with a zero byte. A text that is cut is left out.
[[nodiscard]] ArgumentArea parseArgumentArea(const QByteArray& bytes);

} // namespace tw

#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace tw {

/// What a process really runs, once a Python interpreter and its options are taken away.
struct Program {
    QString interpreter; ///< Empty for a program that is not Python.
    /// A script's path, with `/`. The module `a.b` is given as `a/b.py`, and the command `NAME.exe` as `NAME`.
    QString path;
    QStringList arguments;

    /// True if the path is `tail`, or ends in `/tail`.
    [[nodiscard]] bool is(QLatin1StringView tail) const;
    bool operator==(const Program&) const = default;
};

/// A program's name without its folder. `C:\env\Scripts\Swift.EXE` gives `swift`.
[[nodiscard]] QString programNameOf(const QString& path);

/// True if the word names a Python interpreter, or Windows' `py`, which starts one.
[[nodiscard]] bool isPythonName(const QString& path);

/// True if both run the same script or command with the same arguments. Windows cannot replace a process's program, so
/// `py.exe`, the `python.exe` of a virtual environment and pip's `NAME.exe` each run their command again in a child.
[[nodiscard]] bool isSameCommand(const QStringList& parent, const QStringList& child);

/// Nothing for `python -c`, an interactive Python, or an empty command line.
[[nodiscard]] std::optional<Program> programOf(const QStringList& argv);

/// What torchrun, `accelerate launch` or `deepspeed` was told to start. Nothing for any other program.
[[nodiscard]] std::optional<Program> launchedBy(const Program& launcher);

/// The folder that `~` means to a Python with these variables.
[[nodiscard]] std::optional<QString> homeIn(const QMap<QString, QString>& environment);

/// The file name of the script that a command line runs, directly or through a launcher. Else that of its program.
[[nodiscard]] QString scriptNameOf(const QStringList& argv);

} // namespace tw

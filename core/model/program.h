#pragma once

#include <QStringList>

#include <optional>

namespace tw {

/// What a process really runs, once a Python interpreter and its options are taken away.
struct Program {
    QString interpreter; ///< Empty for a program that is not Python.
    QString path;        ///< A script's path. The module `a.b` is given as `a/b.py`.
    QStringList arguments;

    /// True if the path is `tail`, or ends in `/tail`.
    [[nodiscard]] bool is(QLatin1StringView tail) const;
    bool operator==(const Program&) const = default;
};

/// Nothing for `python -c`, an interactive Python, or an empty command line.
[[nodiscard]] std::optional<Program> programOf(const QStringList& argv);

/// What torchrun, `accelerate launch` or `deepspeed` was told to start. Nothing for any other program.
[[nodiscard]] std::optional<Program> launchedBy(const Program& launcher);

/// The file name of the script that a command line runs, directly or through a launcher. Else that of its program.
[[nodiscard]] QString scriptNameOf(const QStringList& argv);

} // namespace tw

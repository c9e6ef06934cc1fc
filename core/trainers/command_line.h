#pragma once

#include <QStringList>
#include <QVariant>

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

/// A process that is a trainer's own.
struct Invocation {
    bool isWrapper = false; ///< The command that the user typed, which only starts the others.
    QString subcommand;
    QStringList arguments;      ///< After the subcommand.
    bool isUsersScript = false; ///< Only its flags suggest that it trains.
};

struct Flag {
    QString name;
    QVariant value;

    bool operator==(const Flag&) const = default;
};
using Flags = QList<Flag>;

/// `--name value`, `--name=value`, `--name one two` and a bare `--name`. Dashes in a name become underscores.
[[nodiscard]] Flags parseFlags(const QStringList& arguments);
/// Without those flags and their values, also where they are written `name=value`. The names have underscores.
[[nodiscard]] QStringList withoutFlags(const QStringList& words, const QStringList& names);
/// The last value given for the name, as argparse takes it.
[[nodiscard]] QVariant flagValue(const Flags& flags, const QString& name);

} // namespace tw

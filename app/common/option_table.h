#pragma once

#include "base/language.h"
#include "console.h"

#include <QStringList>

#include <functional>
#include <variant>

// Each program describes its command line in one OptionTable. Parsing, validation and --help read the table, and
// packaging/make_manuals.py turns it into the manual page and the shell completions.
namespace tw::cli {

struct CommandEntry {
    QString name;
    QString operand; ///< As in the help: empty for none, `RUN` for one, `RUN...` for one or more.
    QString summary;
};

struct OptionEntry {
    /// Checks and stores a value. Returns the error message, or an empty string.
    using Reader = std::function<QString(const QString& value)>;

    /// As in the help, without the dashes: `csv` is a switch, `tail N` takes a value, and `stop-on KIND,...` a list.
    QString syntax;
    QString summary;
    /// Where the value goes. A list collects every use of the option; otherwise the last use counts.
    /// A qint64 is a whole number from 0 up, and a double is a number of seconds.
    std::variant<std::monostate, bool*, QString*, QStringList*, std::optional<qint64>*, std::optional<double>*, Reader>
        destination = {};
    QString commands = {};    ///< The commands that take the option, separated by spaces. Empty for all.
    QStringList choices = {}; ///< The only values allowed. Empty for any.
    QString excludes = {};    ///< An option that cannot be given together with this one.

    [[nodiscard]] QString name() const { return syntax.section(u' ', 0, 0); }
    [[nodiscard]] QString valueName() const { return syntax.section(u' ', 1); }
};

struct OptionTable {
    QString program;
    QString synopsis; ///< What follows the program's name in the first line of the help.
    QList<CommandEntry> commands;
    QList<OptionEntry> options; ///< Without --lang, --verbose, --help and --version, which every program has.
    QString notes;              ///< The last paragraph of the help.
};

/// Installs the language that --lang names, or else the system's. Call this before building a table, whose texts are
/// translated. Returns the language only if --lang named it.
std::optional<Language> applyLanguageOption(const QStringList& arguments);

/// Stores the options' values, and returns the other arguments, of which a command is the first.
/// Exits instead after printing the help, the version or an error.
[[nodiscard]] QStringList parseCall(OptionTable table, const QStringList& arguments);

/// Prints the message with a pointer to --help, and exits.
[[noreturn]] void refuseCall(const QString& program, const QString& message);

} // namespace tw::cli

#pragma once

#include "base/language.h"

#include <QCoreApplication>
#include <QStringList>

#include <functional>
#include <variant>

// Each program describes its command line in one OptionTable. Parsing, validation and --help read the table, and
// packaging/make_manuals.py turns it into the manual page and the shell completions.
namespace tw {

/// The translation context of help and of usage errors.
struct Usage {
    Q_DECLARE_TR_FUNCTIONS(Usage)
};

struct CommandEntry {
    QString name;
    QString operand; ///< As in the help: empty for none, `RUN` for one, `RUN...` for one or more.
    QString summary;
    QString details = {}; ///< More sentences, for the manual page only.
};

struct OptionEntry {
    /// Checks and stores a value. Returns the error message, or an empty string.
    using Reader = std::function<QString(const QString& value)>;

    QString name;
    QString valueName; ///< Empty for a switch. A name that ends in `,...` takes a comma-separated list.
    QString summary;
    /// Where the value goes. A list collects every use of the option; otherwise the last use counts.
    std::variant<std::monostate, bool*, QString*, QStringList*, Reader> destination = {};
    QStringList commands = {}; ///< The commands that take the option. Empty for all.
    QStringList choices = {};  ///< The only values allowed. Empty for any.
    QString excludes = {};     ///< An option that cannot be given together with this one.
    QString details = {};      ///< More sentences, for the manual page only.
};

struct OptionTable {
    QString program;
    QString synopsis; ///< What follows the program's name in the first line of the help.
    QList<CommandEntry> commands;
    QList<OptionEntry> options; ///< Without --lang, --verbose, --help and --version, which every program has.
    QString notes = {};         ///< The last paragraph of the help.
};

struct ParsedCall {
    QStringList words;       ///< The arguments that are no options, starting with the command if there are commands.
    QStringList optionNames; ///< The options that were given.
};

/// Installs the language that --lang names, or else the system's. Call this before building a table, whose texts are
/// translated. Returns the language only if --lang named it.
std::optional<Language> applyLanguageOption(const QStringList& arguments);

/// Stores the options' values. Returns an exit status instead after printing the help, the version or an error.
[[nodiscard]] std::variant<ParsedCall, int> parseCall(OptionTable table, const QStringList& arguments);

/// Prints the message with a pointer to --help, and returns the exit status of a wrong call.
[[nodiscard]] int refuseCall(const QString& program, const QString& message);

} // namespace tw

#include "option_table.h"

#include "base/encoding.h"
#include "base/licences.h"
#include "base/secrets.h"
#include "platform/this_program.h"

#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QTime>

namespace tw::cli {
namespace {

[[noreturn]] void printAnswer(const QStringList& lines) {
    write(view(lines.join(u'\n').toUtf8() + '\n'));
    showUnseenText();
    exitProgram(Done);
}

QStringList helpLines(const OptionTable& table) {
    QStringList lines{Tr::tr("Usage: %1 %2").arg(table.program, table.synopsis), {}};
    const auto addRow = [&](const QString& left, const QString& summary) {
        constexpr int kSummaryColumn = 28;
        lines += left.leftJustified(kSummaryColumn) + u' ' + summary;
    };
    const auto addOptions = [&](const QString& command, const QString& indent) {
        for (const OptionEntry& option : table.options) {
            // An option that most commands take is listed once, at the end.
            const QStringList commands = option.commands.split(u' ');
            const bool isGeneral = option.commands.isEmpty() || 2 * commands.size() > table.commands.size();
            if (isGeneral ? command.isEmpty() : commands.contains(command))
                addRow(indent + "--"_L1 + option.syntax, option.summary);
        }
    };
    for (const CommandEntry& command : table.commands) {
        addRow("  "_L1 + command.name + u' ' + command.operand, command.summary);
        addOptions(command.name, u"      "_s);
    }
    if (!table.commands.isEmpty())
        lines += QString();
    addOptions({}, u"  "_s);
    return lines << QString() << table.notes;
}

/// The table as tab-separated rows, which is the input of packaging/make_manuals.py.
QStringList tableRows(const OptionTable& table) {
    QStringList rows;
    for (const CommandEntry& command : table.commands)
        rows += u"command\t%1\t%2\t%3"_s.arg(command.name, command.operand, command.summary);
    for (const OptionEntry& option : table.options) {
        const QString repeats = std::holds_alternative<QStringList*>(option.destination) ? u"repeats"_s : QString();
        rows += u"option\t%1\t%2\t%3\t%4\t%5\t%6\t%7"_s.arg(option.name(), option.valueName(), option.summary,
                                                            option.excludes, option.commands, option.choices.join(u' '),
                                                            repeats);
    }
    return rows;
}

/// Returns the error message, or an empty string.
QString checkCommand(const QList<CommandEntry>& commands, const QStringList& words) {
    const auto command = std::ranges::find(commands, words.value(0), &CommandEntry::name);
    if (command == commands.end())
        return words.isEmpty() ? Tr::tr("No command was given.")
                               : Tr::tr("There is no command \"%1\".").arg(words.first());
    const qsizetype operands = words.contains(QString()) ? -1 : words.size() - 1;
    if (command->operand.isEmpty())
        return operands == 0 ? QString() : Tr::tr("%1 takes no run or folder.").arg(command->name);
    if (command->operand.endsWith("..."_L1))
        return operands > 0 ? QString() : Tr::tr("%1 takes some runs, or a folder of runs.").arg(command->name);
    if (command->operand == "PID"_L1)
        return operands == 1 ? QString() : Tr::tr("%1 takes one pid.").arg(command->name);
    return operands == 1 ? QString() : Tr::tr("%1 takes one run or folder.").arg(command->name);
}

/// Checks and stores an option that was given. Returns the error message, or an empty string.
QString readOption(const OptionEntry& option, const QCommandLineParser& parser) {
    const QString name = option.name();
    if (const QString command = parser.positionalArguments().value(0);
        !option.commands.isEmpty() && !option.commands.split(u' ').contains(command))
        return Tr::tr("%1 has no option --%2.").arg(command, name);
    if (!option.excludes.isEmpty() && parser.isSet(option.excludes))
        return Tr::tr("Choose one of --%1 and --%2.").arg(option.excludes, name);
    QStringList values = option.valueName().isEmpty() ? QStringList() : parser.values(name);
    if (option.syntax.endsWith(",..."_L1))
        values = values.join(u',').split(u',');
    for (const QString& value : std::as_const(values)) {
        if (!option.choices.isEmpty() && !option.choices.contains(value))
            return Tr::tr("--%1 cannot be \"%2\". It takes: %3").arg(name, value, option.choices.join(", "_L1));
    }
    bool isNumber = false;
    if (const auto* isOn = std::get_if<bool*>(&option.destination)) {
        **isOn = true;
    } else if (const auto* text = std::get_if<QString*>(&option.destination)) {
        **text = values.last();
    } else if (const auto* list = std::get_if<QStringList*>(&option.destination)) {
        **list = values;
    } else if (const auto* whole = std::get_if<std::optional<qint64>*>(&option.destination)) {
        **whole = values.last().toLongLong(&isNumber);
        return isNumber && **whole >= 0 ? QString() : Tr::tr("--%1 takes a whole number from 0 up.").arg(name);
    } else if (const auto* seconds = std::get_if<std::optional<double>*>(&option.destination)) {
        **seconds = values.last().toDouble(&isNumber);
        const bool isValid = isNumber && **seconds >= 0 && **seconds <= 1e9;
        return isValid ? QString() : Tr::tr("--%1 takes a number of seconds.").arg(name);
    } else if (const auto* read = std::get_if<OptionEntry::Reader>(&option.destination)) {
        return (*read)(values.last());
    }
    return {};
}

/// Sends the messages of the categories in base/logging.h to standard error, with secrets masked and control characters
/// removed. `isVerbose` turns all the categories on. QT_LOGGING_RULES can turn single ones on or off.
void setUpDiagnostics(bool isVerbose) {
    static const QtMessageHandler printOthers =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            const QLatin1StringView category(context.category);
            if (!category.startsWith("trainwatch."_L1)) {
                printOthers(type, context, text);
                return;
            }
            const QString time = QTime::currentTime().toString(Qt::ISODateWithMs);
            const QString line = u"%1 %2: %3\n"_s.arg(time, category, withoutControls(maskSecrets(text)));
            writeText(stderr, view(line.toUtf8()));
        });
    if (isVerbose)
        QLoggingCategory::setFilterRules(u"trainwatch.*=true"_s);
}

} // namespace

std::optional<Language> applyLanguageOption(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOption({u"lang"_s, {}, u"language"_s});
    parser.parse(QStringList{u"program"_s} + arguments); // Goes on past the options that it does not know.
    const std::optional<Language> language = parseLanguage(parser.value(u"lang"_s));
    setLanguage(language.value_or(systemLanguage()));
    return language;
}

QStringList parseCall(OptionTable table, const QStringList& arguments) {
    table.options += {
        {u"lang en|zh"_s, Tr::tr("the language, for this start"), {}, {}, {u"en"_s, u"zh"_s}},
        {u"verbose"_s, Tr::tr("print diagnostic messages to standard error")},
        {u"help"_s, Tr::tr("print this help")},
        {u"version"_s, Tr::tr("print the version and the licences")},
    };
    QCommandLineParser parser;
    for (const OptionEntry& option : std::as_const(table.options))
        parser.addOption({option.name(), {}, option.valueName()});
    parser.addOptions({QCommandLineOption(u"h"_s), QCommandLineOption(u"help-table"_s)});
    if (!parser.parse(QStringList{table.program} + arguments))
        refuseCall(table.program, parser.errorText());
    if (parser.isSet(u"help"_s) || parser.isSet(u"h"_s))
        printAnswer(helpLines(table));
    if (parser.isSet(u"help-table"_s))
        printAnswer(tableRows(table));
    if (parser.isSet(u"version"_s))
        printAnswer({table.program + " " TRAINWATCH_VERSION ""_L1, licenceNotice()});
    setUpDiagnostics(parser.isSet(u"verbose"_s));

    QStringList words = expandWildcards(parser.positionalArguments());
    QString error = table.commands.isEmpty() ? QString() : checkCommand(table.commands, words);
    for (const OptionEntry& option : std::as_const(table.options)) {
        if (error.isEmpty() && parser.isSet(option.name()))
            error = readOption(option, parser);
    }
    if (!error.isEmpty())
        refuseCall(table.program, error);
    return words;
}

void refuseCall(const QString& program, const QString& message) {
    printError(message);
    printError(Tr::tr("See %1 --help.").arg(program));
    showUnseenText();
    exitProgram(WrongCall);
}

} // namespace tw::cli

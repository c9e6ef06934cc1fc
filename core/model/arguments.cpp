#include "model/arguments.h"

#include "base/json_writer.h"
#include "base/paths.h"
#include "base/powershell.h"
#include "base/secrets.h"
#include "base/shell.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {

QString Argument::valueText() const {
    return value.typeId() == QMetaType::QString ? value.toString() : QString::fromUtf8(jsonText(value));
}

QString StartCommand::shellLine() const {
    if (command.isEmpty())
        return {};
    if (isWindowsPath(workingFolder.isEmpty() ? command.first() : shownPath(workingFolder)))
        return PowerShellCall{workingFolder, environment, command}.line();
    QString line = workingFolder.isEmpty() ? QString() : "cd "_L1 + shellQuote(workingFolder) + " && "_L1;
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        line += variable.key() + u'=' + shellQuote(*variable) + u' ';
    return line + shellJoin(command);
}

void StartCommand::maskSecretsAgain() {
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        learnSecrets(variable.key(), *variable);
    for (const Flag& flag : std::as_const(flags))
        learnSecrets(flag.name, flag.value);
    command = maskSecrets(command);
    for (Flag& flag : flags)
        flag.value = maskSecrets(flag.name, flag.value);
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        *variable = maskSecrets(variable.key(), *variable).toString();
}

QStringList splitEchoedCommand(const QString& echoed, const QVariantMap& stored) {
    static const QRegularExpression beforeFlag(uR"( (?=--[A-Za-z]))"_s);
    QStringList words;
    for (const QString& part : echoed.split(beforeFlag, Qt::SkipEmptyParts)) {
        const QString flag = part.section(u' ', 0, 0);
        const QString value = part.section(u' ', 1);
        const int storedType = stored.value(flag.mid(2)).typeId();
        const bool isOneWord =
            (storedType == QMetaType::QString || storedType == QMetaType::QVariantMap || value.startsWith(u'{')) &&
            !value.contains(".py"_L1);
        words += flag.startsWith("--"_L1) && isOneWord && !value.isEmpty() ? QStringList{flag, value}
                                                                           : part.split(u' ', Qt::SkipEmptyParts);
    }
    return words;
}

QList<Argument> mergeArguments(const StartCommand& start, const QVariantMap& stored) {
    QList<Argument> arguments;
    QSet<QString> given;
    for (const Flag& flag : start.flags) {
        if (!given.contains(flag.name))
            arguments +=
                Argument{flag.name, stored.value(flag.name, flagValue(start.flags, flag.name)), Argument::CommandLine};
        given += flag.name;
    }
    for (const auto& [name, value] : start.environment.asKeyValueRange())
        arguments += Argument{name, value, Argument::Environment};
    for (auto setting = stored.begin(); setting != stored.end(); ++setting) {
        if (!given.contains(setting.key()))
            arguments += Argument{setting.key(), *setting, Argument::Stored};
    }
    return arguments;
}

} // namespace tw

#include "hosts/local/windows_commands.h"

#include "base/literals.h"
#include "model/program.h"

#include <QRegularExpression>

#include <utility>

namespace tw::windows {
namespace {

bool separatesWords(QChar character) { return character == u' ' || character == u'\t'; }

/// Removes one word from the start of the line. In the program's name, quotes only group and nothing escapes them.
QString takeWord(QStringView& line, bool isProgram) {
    QString word;
    bool isQuoted = false;
    qsizetype backslashes = 0;
    qsizetype at = 0;
    for (; at < line.size() && (isQuoted || !separatesWords(line[at])); ++at) {
        const QChar character = line[at];
        const qsizetype escapes = std::exchange(backslashes, character == u'\\' && !isProgram ? backslashes + 1 : 0);
        if (character != u'"') {
            word += character;
            continue;
        }
        word.chop(escapes - escapes / 2);
        if (escapes % 2 == 1)
            word += u'"';
        else if (isQuoted && !isProgram && line.sliced(at + 1).startsWith(u'"'))
            word += line[++at];
        else
            isQuoted = !isQuoted;
    }
    while (at < line.size() && separatesWords(line[at]))
        ++at;
    line = line.sliced(at);
    return word;
}

/// An interactive cmd, or one whose only command is the child.
bool cmdWaitsOnlyFor(const QStringList& argv, const QStringList& child) {
    static const QRegularExpression running(uR"(^(?:/[^ck][^/]*)*/c ?(.*))"_s,
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression chaining(uR"((?<!>)&|\|)"_s);
    const auto match = running.match(argv.mid(1).join(u' ').toLower());
    if (!match.hasMatch())
        return true;
    const QString command = match.captured(1).remove(u'"').replace(u'\\', u'/');
    return !command.contains(chaining) && QString(command + u' ').startsWith(child.value(0).toLower() + u' ');
}

bool isInteractivePowerShell(const QStringList& argv) {
    static const QRegularExpression staysOpen(u"[-/]noe[a-z]*"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression plain(u"^[-/](nol|nop|login|wd$|workingd|ep$|ex)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression takesValue(u"^[-/][we]"_s, QRegularExpression::CaseInsensitiveOption);
    if (argv.indexOf(staysOpen) >= 0)
        return true;
    for (qsizetype index = 1; index < argv.size(); index += argv[index].contains(takesValue) ? 2 : 1) {
        if (!argv[index].contains(plain))
            return false;
    }
    return true;
}

} // namespace

QStringList splitCommandLine(QStringView line) {
    QStringList words;
    while (!line.isEmpty())
        words += takeWord(line, words.isEmpty());
    return words;
}

QStringList argvOf(QStringView line) {
    QStringList words = splitCommandLine(line);
    if (!words.isEmpty()) {
        QString& program = words.first();
        const qsizetype name = program.replace(u'\\', u'/').lastIndexOf(u'/') + 1;
        program = program.first(name) + program.sliced(name).toLower();
    }
    return words;
}

QMap<QString, QString> parseEnvironment(const QString& block) {
    QMap<QString, QString> variables;
    for (const QString& entry : block.split(u'\0')) {
        if (entry.isEmpty()) // What follows the end is left over from a longer block.
            break;
        // Names such as `=C:` hold cmd's folder on each drive.
        if (const qsizetype equals = entry.indexOf(u'='); equals > 0)
            variables.insert(entry.first(equals).toUpper(), entry.sliced(equals + 1));
    }
    return variables;
}

bool isPowerShell(const QStringList& argv) {
    const QString name = programNameOf(argv.value(0));
    return name == "powershell"_L1 || name == "pwsh"_L1;
}

bool leavesCtrlCToChild(const QStringList& argv, const QStringList& child, bool isPiped) {
    if (isPowerShell(argv)) // It answers Ctrl-C by killing a program whose output it collects.
        return !isPiped && isInteractivePowerShell(argv);
    const QString name = programNameOf(argv.value(0));
    if (name == "cmd"_L1)
        return cmdWaitsOnlyFor(argv, child);
    return name == "uv"_L1 || (!isPythonName(name) && isSameCommand(argv, child));
}

} // namespace tw::windows

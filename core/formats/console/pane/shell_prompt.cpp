#include "formats/console/pane/shell_prompt.h"

#include "base/paths.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw::pane {
namespace {

/// The prompt at the start of a line on which a command follows. Empty if there seems to be none.
QString promptOf(const QString& line) {
    static const QRegularExpression prompt(uR"(^(?:(?=\S).{0,150}?(?:[$#%❯»]|(?<![-=> ])>)|(?:\(\S+\) )*➜)(?= ))"_s);
    return prompt.match(line).captured();
}

/// The start of a prompt, up to where the folder or the time may differ.
QString fixedStartOf(const QString& prompt) {
    static const QRegularExpression changing(uR"([: ].*|\d)"_s);
    return QString(prompt).remove(changing);
}

/// The script, module or subcommand. The word before it may be an interpreter that the user did not type.
QString keyWordOf(const QStringList& argv) {
    const QStringList arguments = argv.mid(1);
    const auto word = std::ranges::find_if(arguments, [](const QString& each) { return !each.startsWith(u'-'); });
    return baseName(word == arguments.end() ? argv.value(0) : *word);
}

bool printsNothing(const QString& command) {
    static const QRegularExpression quiet(
        uR"(^\s*(?:cd|export|unset|clear|(?:source|\.|conda|mamba|micromamba) +(?:\S*/)?activate)(?:\s|$))"_s);
    return quiet.match(command).hasMatch();
}

/// A shell shows all the lines that were pasted together, and then runs them with no prompt between them.
bool mayBePastedCommand(const QString& line) {
    static const QRegularExpression command(uR"(^(?:\w+=\S* +)*[a-z./~][\w./~-]*(?: (?!.*: ).*)?$)"_s);
    return command.match(line).hasMatch();
}

bool showsShell(const QString& line, const QString& prompt) {
    static const QRegularExpression common(
        uR"([\w.-]@[\w.-]+[: ] ?[^\s:]*\]? ?[$#%>](?: |$)|^(?:\(\S+\) )*[❯➜](?: |$)|)"
        uR"(\[\d+\] *[-+]? +(?:\d+ )?(?:Stopped|[Ss]uspended)|zsh: suspended|^Pane is dead \()"_s);
    if (line.startsWith(u' '))
        return false;
    if (common.match(line).hasMatch())
        return true;
    // A prompt follows a job's last words on their line, if the job did not end that line.
    const QString padded = line + u' ';
    return !prompt.isEmpty() && (padded.contains(prompt + u' ') || (fixedStartOf(line) == fixedStartOf(prompt) &&
                                                                    padded.contains(prompt.right(1) + u' ')));
}

} // namespace

std::optional<TypedCommand> findTypedCommand(const QList<Line>& lines, const QStringList& argv) {
    static const QRegularExpression separator(uR"(;|&&|\|\||\s&\s)"_s);
    const QRegularExpression keyWord(uR"([\s/'"]%1(?:[\s'"]|$))"_s.arg(QRegularExpression::escape(keyWordOf(argv))));
    for (qsizetype first = lines.size() - 1; first >= 0; --first) {
        TypedCommand typed{.end = first + 1, .prompt = promptOf(lines[first].text)};
        if (typed.prompt.isEmpty())
            continue;
        QString text = lines[first].text.mid(typed.prompt.size());
        while (text.endsWith(u'\\') && typed.end < lines.size())
            text = text.chopped(1) + u' ' + lines[typed.end++].text;
        const QStringList commands = text.split(separator);
        const auto namesJob = [&](const QString& command) { return keyWord.match(u' ' + command).hasMatch(); };
        // Of several that name the script, any may be the one that runs now, so the last is the safe guess.
        const auto own = std::find_if(commands.rbegin(), commands.rend(), namesJob);
        if (own == commands.rend())
            continue;
        const auto isShells = [&](const Line& line) { return isFromShell(line, typed.prompt); };
        if (std::any_of(lines.begin() + typed.end, lines.end(), isShells))
            return std::nullopt;
        typed.followsOutput = !std::all_of(own + 1, commands.rend(), printsNothing);
        typed.isLast = own == commands.rbegin() && std::ranges::count_if(commands, namesJob) == 1 &&
                       !mayBePastedCommand(lines.value(typed.end).text);
        return typed;
    }
    return std::nullopt;
}

bool isFromShell(const Line& line, const QString& prompt) {
    return showsShell(line.bar, prompt) || showsShell(line.text, prompt);
}

} // namespace tw::pane

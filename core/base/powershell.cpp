#include "base/powershell.h"

#include "base/lists.h"
#include "base/paths.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw {
namespace {

/// Version 5.1 hands such a word to a program wrongly, and version 7.3 does otherwise unless it is told not to.
bool needsOwnEscaping(const QString& word) {
    static const QRegularExpression awkward(uR"(\A\z|"|\s.*\\\z)"_s, QRegularExpression::DotMatchesEverythingOption);
    return word.contains(awkward);
}

QString powerShellWord(const QString& word) {
    // After a single dash, PowerShell splits a word at a dot or a colon.
    static const QRegularExpression plain(uR"(\A(-\w+|(--)?[\w./\\][\w./\\:=+-]*)\z)"_s);
    static const QRegularExpression backslashesBeforeQuote(uR"((\\+)(?="|\z))"_s);
    if (!needsOwnEscaping(word))
        return word.contains(plain) ? word : powerShellString(word);
    // Doubling a quote keeps the number of quotes even, by which PowerShell sees that the word needs no more.
    const QString escaped = QString(word).replace(backslashesBeforeQuote, uR"(\1\1)"_s).replace(u'"', "\"\""_L1);
    return powerShellString(u'"' + escaped + u'"');
}

} // namespace

QString powerShellString(const QString& text) {
    static const QRegularExpression quote(u"(['\u2018-\u201B])"_s); // Typographic quotes end a string too.
    return u'\'' + QString(text).replace(quote, uR"(\1\1)"_s) + u'\'';
}

QString PowerShellCall::line() const {
    static const QRegularExpression validName(uR"(\A\w+\z)"_s);
    QStringList steps;
    if (!workingFolder.isEmpty())
        steps += "Set-Location -LiteralPath "_L1 + powerShellString(shownPath(workingFolder)) + " -ErrorAction Stop"_L1;
    for (auto variable = variables.begin(); variable != variables.end(); ++variable) {
        if (variable.key().contains(validName))
            steps += "$env:"_L1 + variable.key() + " = "_L1 + powerShellString(*variable);
    }
    QStringList words = mapped(command, powerShellWord);
    if (!fileLines.isEmpty()) {
        steps += uR"($settings = Join-Path $env:TEMP "$(New-Guid).yaml")"_s;
        steps += "[IO.File]::WriteAllLines($settings, [string[]]@("_L1 +
                 mapped(fileLines, powerShellString).join(", "_L1) + "))"_L1;
        words.insert(fileAt, u"$settings"_s);
    }
    const QString call = "& "_L1 + words.join(u' ');
    steps += std::ranges::any_of(command, needsOwnEscaping)
                 ? QString("& { $PSNativeCommandArgumentPassing = 'Legacy'; "_L1 + call + " }"_L1)
                 : call;
    return steps.join("; "_L1);
}

} // namespace tw

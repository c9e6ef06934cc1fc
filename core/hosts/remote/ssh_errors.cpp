#include "hosts/remote/ssh_errors.h"

#include "base/encoding.h"
#include "base/secrets.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// ssh writes each byte above 127 as `\ooo`. On Windows those are the system's own words, in its ANSI code page.
QString withEscapesDecoded(const QString& line) {
    static const QRegularExpression escape(uR"(\\(\\|[23][0-7][0-7]))"_s);
    QByteArray bytes;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(line)) {
        bytes += line.mid(end, match.capturedStart() - end).toUtf8();
        bytes += match.capturedLength(1) == 1 ? '\\' : char(match.capturedView(1).toInt(nullptr, 8));
        end = match.capturedEnd();
    }
    bytes += line.mid(end).toUtf8();
    return isUtf8(view(bytes)) ? QString::fromUtf8(bytes) : QString::fromLocal8Bit(bytes);
}

} // namespace

SshError parseSshError(const QByteArray& stderrText, int exitCode) {
    static const QRegularExpression refusal(
        u"Permission denied \\(|Host key verification failed|Too many authentication failures"_s);
    static const QRegularExpression closedByProxy(u"_exchange_identification|closed by UNKNOWN"_s);
    static const QRegularExpression noise(
        u"^(debug\\d|OpenSSH_|Authenticated to |Transferred: |Bytes per second|CreateProcessW failed|ssh_askpass: )"_s);
    static const QRegularExpression lineEnd(u"[\r\n]+"_s);
    // Both shells translate their sentence, but quote the command in every language.
    static const QRegularExpression unknownCommand(uR"(['"]sh['"]|CommandNotFoundException)"_s);
    const QString text = QString::fromUtf8(stderrText);
    QStringList lines = text.split(lineEnd, Qt::SkipEmptyParts);
    lines.removeIf([](const QString& line) { return line.contains(noise); });
    const QStringList refusals = lines.filter(refusal);
    const QStringList& telling = refusals.isEmpty() ? lines : refusals;
    return {.message = telling.isEmpty() ? QString() : quotable(withEscapesDecoded(telling.last().trimmed()), 300),
            .isLoginRefused = !refusals.isEmpty(),
            .isFromProxy = text.contains(closedByProxy),
            .isFromWindowsShell = exitCode == 1 && !lines.filter(unknownCommand).isEmpty()};
}

} // namespace tw

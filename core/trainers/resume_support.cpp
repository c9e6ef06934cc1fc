#include "trainers/resume_plan.h"

#include "base/named_servers.h"
#include "base/paths.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace tw {
namespace {

/// Without comments, and with each string emptied unless it is the name of an option.
QString withoutCommentsAndStrings(const QString& source) {
    QString code;
    for (qsizetype at = 0; at < source.size();) {
        const QChar first = source[at];
        if (first == u'#') {
            while (at < source.size() && source[at] != u'\n')
                ++at;
        } else if (first == u'"' || first == u'\'') {
            const QString quote(QStringView(source).mid(at).startsWith(QString(3, first)) ? 3 : 1, first);
            const qsizetype start = at += quote.size();
            while (at < source.size() && !QStringView(source).mid(at).startsWith(quote))
                at += source[at] == u'\\' ? 2 : 1;
            const QString text = source.mid(start, at - start);
            const bool isKept = text == "--resume_from_checkpoint"_L1 || text == "store_true"_L1;
            code += u'"' + (isKept ? text : QString()) + u'"';
            at += quote.size();
        } else {
            code += source[at++];
        }
    }
    return code;
}

/// False for a script whose own parser has no such option, or has it as a switch.
bool takesCheckpointPath(const QString& code) {
    static const QRegularExpression option(uR"(add_argument\([^()]{0,80}"--resume_from_checkpoint"([^()]{0,400}))"_s);
    if (const auto match = option.match(code); match.hasMatch())
        return !match.captured(1).contains("store_true"_L1) && !match.captured(1).contains("bool"_L1);
    return code.contains("HfArgumentParser"_L1) || code.contains("TrlParser"_L1) || !code.contains("add_argument("_L1);
}

/// By the version in the README.md that TRL writes into the output folder with each checkpoint.
ResumeSupport resumeSupportOfTrl(const QString& modelCard) {
    static const QRegularExpression line(uR"(^- TRL: (\d+(?:\.\d+)+)(\S*))"_s, QRegularExpression::MultilineOption);
    const auto match = line.match(modelCard);
    const QVersionNumber version = QVersionNumber::fromString(match.captured(1));
    const QVersionNumber first(1, 14, 1); // The first release whose own scripts hand the setting on.
    // A development version has the number of the release to come, and so 1.15.0.dev0 can be older than 1.14.1.
    const bool isUndecided = !match.captured(2).isEmpty() && version >= first &&
                             version <= QVersionNumber(first.majorVersion(), first.minorVersion() + 1, 0);
    if (!match.hasMatch() || isUndecided)
        return ResumeSupport::Unknown;
    return version >= first ? ResumeSupport::Honoured : ResumeSupport::Ignored;
}

} // namespace

ResumeSupport resumeSupportOfScript(const QString& source) {
    // The setting must come first in its expression: `x.resume_from_checkpoint or last` hands on the path, and
    // `x.resume_from_checkpoint is not None` does not.
    static const QRegularExpression call(
        uR"(\.train\(\s*(?:(?:[^()]{0,400}?,\s*)?resume_from_checkpoint\s*=\s*)?([\w.]{1,200})(?:\s*[,)]|\s+(?:or|if)\b))"_s);
    static const QRegularExpression assignment(
        uR"(^[ \t]*(\w+)[ \t]*(?::[^=\n]{1,80})?=[ \t]*(?:\(\s*)?[\w.]{1,200}\.resume_from_checkpoint(?:[ \t\r)]*$|\s+(?:or|if)\b))"_s,
        QRegularExpression::MultilineOption);
    const QString code = withoutCommentsAndStrings(source);
    QStringList copies; // The variables that are given the setting.
    for (const auto& match : assignment.globalMatch(code))
        copies += match.captured(1);
    for (const auto& match : call.globalMatch(code)) {
        if (match.captured(1).endsWith(".resume_from_checkpoint"_L1) || copies.contains(match.captured(1)))
            return takesCheckpointPath(code) ? ResumeSupport::Honoured : ResumeSupport::Ignored;
    }
    return code.contains(".train("_L1) ? ResumeSupport::Ignored : ResumeSupport::Unknown;
}

FileInfo resumeSupportFile(const FileSystem& host, const Program& program, const QString& workingFolder,
                           const QString& run) {
    if (const QString script = joinPath(workingFolder, program.path);
        script.endsWith(".py"_L1) && mayLookUp(script, run)) {
        if (const auto info = host.stat(script))
            return *info;
    }
    // Where TRL is installed is not known when it was started as a command or as a module.
    const bool isTrl = program.is("trl"_L1) || program.path.contains("trl/scripts/"_L1);
    return isTrl ? host.stat(joinPath(run, u"README.md"_s)).valueOr({}) : FileInfo();
}

ResumeSupport resumeSupportIn(const FileSystem& host, const QString& file) {
    constexpr qint64 kLongestScript = 2 * kMiB;
    const QString text =
        file.isEmpty() ? QString() : QString::fromUtf8(host.readWhole(file, kLongestScript).valueOr({}));
    return file.endsWith(".py"_L1) ? resumeSupportOfScript(text) : resumeSupportOfTrl(text);
}

} // namespace tw

#include "hosts/remote/ssh_config.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "model/host_spec.h"

#include <QProcess>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kDeepestInclude = 8;

void addAliases(const QString& file, const QString& base, int depth, QStringList& aliases) {
    QFile config(file);
    if (depth > kDeepestInclude || !QFileInfo(file).isFile() || !config.open(QIODevice::ReadOnly))
        return;
    static const QRegularExpression entry(uR"(^[ \t]*(host|include)[ \t=]+([^#\r\n]*))"_s,
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::MultilineOption);
    const QString text = decodeText(view(config.read(4 * kMiB)));
    for (const QRegularExpressionMatch& match : entry.globalMatch(text)) {
        const bool isHost = match.capturedLength(1) == 4;
        for (const QString& word : QProcess::splitCommand(match.captured(2))) {
            if (isHost && !word.contains(u'/') && HostSpec::parse(word))
                aliases += word;
            const QString pattern = joinPath(base, withHome(QDir::fromNativeSeparators(word), QDir::homePath()));
            for (const QFileInfo& included :
                 isHost ? QFileInfoList() : QDir(parentOf(pattern)).entryInfoList({baseName(pattern)}, QDir::Files))
                addAliases(included.filePath(), base, depth + 1, aliases);
        }
    }
}

} // namespace

QStringList sshAliases(const QString& configFile) {
    QStringList aliases;
    addAliases(configFile, parentOf(configFile), 0, aliases);
    aliases.removeDuplicates();
    return aliases;
}

} // namespace tw

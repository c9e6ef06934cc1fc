#include "hosts/pane_copies.h"

#include "base/own_folders.h"
#include "base/paths.h"

#include <QUrl>

namespace tw {
namespace {

/// No such folder exists on the far side.
constexpr auto kRemotePaneFolder = "/dev/tmux"_L1;

} // namespace

QString paneFolderOf(const Host& host) {
    // Several machines may share a home folder.
    const QString name = host.isRemote() ? QString(u'@' + host.name()) : host.machineName();
    return dataPath(u"panes/"_s) + QString::fromLatin1(QUrl::toPercentEncoding(name, "@"));
}

QString shownPanePath(const Host& host, const QString& stored) {
    return host.isRemote() ? joinPath(kRemotePaneFolder, baseName(stored)) : host.canonical(stored);
}

QString storedPanePath(const Host& host, const QString& shown) {
    if (!baseName(shown).startsWith("tmux-"_L1))
        return {};
    const QString stored = joinPath(paneFolderOf(host), baseName(shown));
    return shownPanePath(host, stored) == shown ? stored : QString();
}

} // namespace tw

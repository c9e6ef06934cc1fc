#include "base/named_servers.h"

#include "base/paths.h"

namespace tw {
namespace {

/// Empty for a path that is not on a share.
QString serverInPath(const QString& path) {
    const QString plain = fromWindowsPath(path);
    return plain.startsWith(u"//") ? plain.section(u'/', 0, 2).toLower() : QString();
}

} // namespace

bool isOnOtherServer(const QString& path, const QString& known) {
    const QString server = serverInPath(path);
    return !server.isEmpty() && server != serverInPath(known);
}

bool mayLookUp(const QString& named, const QString& run) {
    return QDir::separator() == u'/' || !isOnOtherServer(named, run);
}

} // namespace tw

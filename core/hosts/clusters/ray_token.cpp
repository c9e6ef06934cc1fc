#include "hosts/clusters/ray_token.h"

#include "base/paths.h"
#include "hosts/local/stored_file.h"

#include <QDir>

namespace tw::ray {

QString tokenInVariable() { return qEnvironmentVariable("RAY_AUTH_TOKEN").trimmed(); }

QString tokenFile() {
    const QString named = qEnvironmentVariable("RAY_AUTH_TOKEN_PATH");
    return named.isEmpty() ? joinPath(QDir::homePath(), u".ray/auth_token"_s) : joinPath(QDir::currentPath(), named);
}

QString tokenInFile() {
    return QString::fromUtf8(readStored(tokenFile(), 64 * kKiB).valueOr({})).section(u'\n', 0, 0).trimmed();
}

} // namespace tw::ray

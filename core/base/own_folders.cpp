#include "base/own_folders.h"

#include "base/paths.h"

#include <QStandardPaths>

namespace tw {
namespace {

QString ownPathIn(const char* variable, QStandardPaths::StandardLocation usual, const QString& name) {
    const QString named = qEnvironmentVariable(variable);
    return (isAbsolute(named) ? QDir::cleanPath(named) : QStandardPaths::writableLocation(usual)) + "/trainwatch/"_L1 +
           name;
}

} // namespace

QString configPath(const QString& name) {
    return ownPathIn("XDG_CONFIG_HOME", QStandardPaths::GenericConfigLocation, name);
}

QString dataPath(const QString& name) { return ownPathIn("XDG_DATA_HOME", QStandardPaths::GenericDataLocation, name); }

} // namespace tw

#include "platform/login_start.h"

#include "base/paths.h"
#include "platform/desktop_entries.h"

#include <QDir>
#include <QSaveFile>

// At each login, launchd starts the agents whose property lists are in the user's folder.
namespace tw::platform {
namespace {

QString launchAgentLabel() { return u"" TRAINWATCH_APP_ID ".Watcher"_s; }

QString launchAgentPath() {
    return joinPath(qEnvironmentVariable(kLoginPlaceVariable, QDir::home().filePath(u"Library/LaunchAgents"_s)),
                    launchAgentLabel() + ".plist"_L1);
}

} // namespace

bool startsAtLogin() { return QFile::exists(launchAgentPath()); }

std::optional<Problem> setStartAtLogin(const QStringList& command) {
    const QString path = launchAgentPath();
    if (command.isEmpty()) {
        if (QFile file(path); !file.remove() && file.exists())
            return Problem{Problem::NotWritten, path, file.errorString()};
        return std::nullopt;
    }
    QDir().mkpath(parentOf(path));
    QSaveFile file(path);
    const QByteArray bytes = launchAgentList(launchAgentLabel(), command);
    // launchd ignores a list that others may write to.
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
        file.write(bytes) == bytes.size() && file.flush() && file.commit())
        return std::nullopt;
    return Problem{Problem::NotWritten, path, file.errorString()};
}

} // namespace tw::platform

#include "engine/watching/watcher_launch.h"

#include "base/language.h"
#include "engine/watching/watch_store.h"
#include "hosts/local/stored_file.h"
#include "platform/desktop.h"
#include "platform/login_start.h"

#include <QDir>
#include <QProcess>

namespace tw {

QStringList watcherCommand(const QString& program, const QStringList& options) {
    return QStringList{program, u"watch"_s, u"--lang"_s, languageCode(currentLanguage())} + options;
}

QString watcherLogIn(const QString& watchFolder) { return watchFolder + "/watcher.log"_L1; }

Result<qint64> startInBackground(const QStringList& command, const QString& watchFolder) {
    makeWatchFolder(watchFolder);
    const QString log = watcherLogIn(watchFolder);
    QProcess watcher;
    watcher.setProgram(command.first());
    watcher.setArguments(command.mid(1));
    watcher.setWorkingDirectory(QDir::rootPath()); // Any other folder could not be unmounted while it runs.
    watcher.setStandardInputFile(QProcess::nullDevice());
    watcher.setStandardOutputFile(QProcess::nullDevice());
    watcher.setStandardErrorFile(replaceStored(log, {}) ? QProcess::nullDevice() : log, QIODevice::Append);
    platform::prepareToDetach(watcher);
    qint64 pid = 0;
    if (watcher.startDetached(&pid))
        return pid;
    return QFile::exists(command.first()) ? Problem{Problem::InputOutput, command.first(), watcher.errorString()}
                                          : Problem{Problem::Missing, command.first()};
}

bool watchesAtLogin() { return platform::startsAtLogin(); }

std::optional<Problem> setWatchAtLogin(const QStringList& command) { return platform::setStartAtLogin(command); }

} // namespace tw

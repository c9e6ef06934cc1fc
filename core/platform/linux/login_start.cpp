#include "platform/login_start.h"

#include "base/lists.h"
#include "base/paths.h"
#include "platform/this_program.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>
#include <QStandardPaths>

// A desktop starts what is in its autostart folder. A server has no desktop, so there it is a user service of systemd.
namespace tw::platform {
namespace {

QString userConfigPath(const QString& name) {
    return joinPath(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation), name);
}

QString autostartEntryPath() { return userConfigPath(u"autostart/" TRAINWATCH_APP_ID ".Watcher.desktop"_s); }
QString userServicePath() { return userConfigPath(u"systemd/user/trainwatch-watcher.service"_s); }
QString userServiceLinkPath() {
    return userConfigPath(u"systemd/user/default.target.wants/trainwatch-watcher.service"_s);
}

bool isPlainWord(const QString& word) {
    static const QRegularExpression plain(uR"(\A[\w./,:@+-]+\z)"_s);
    return plain.match(word).hasMatch();
}

/// A desktop entry's value is unescaped once as a string, and then once more as a command line.
QString quotedForDesktopEntry(QString word) {
    static const QRegularExpression special(uR"((["`$\\]))"_s);
    if (isPlainWord(word))
        return word;
    word.replace(special, uR"(\\1)"_s).replace(u'\\', uR"(\\)"_s).replace(u'\n', uR"(\n)"_s).replace(u'%', u"%%"_s);
    return u'"' + word + u'"';
}

QString quotedForSystemd(QString word) {
    if (isPlainWord(word))
        return word;
    word.replace(u'\\', uR"(\\)"_s).replace(u'"', u"\\\""_s).replace(u'\n', uR"(\n)"_s);
    return u'"' + word.replace(u'%', u"%%"_s).replace(u'$', u"$$"_s) + u'"';
}

std::optional<Problem> writeLoginFile(const QString& path, const QStringList& lines) {
    QDir().mkpath(parentOf(path));
    QSaveFile file(path);
    const QByteArray bytes = lines.join(u'\n').toUtf8() + '\n';
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush() && file.commit())
        return std::nullopt;
    return Problem{Problem::NotWritten, path, file.errorString()};
}

std::optional<Problem> enableUserService(const QStringList& command) {
    const QStringList unit{u"[Unit]"_s,
                           u"Description=Trainwatch watcher"_s,
                           u"[Service]"_s,
                           "ExecStart="_L1 + mapped(command, quotedForSystemd).join(u' '),
                           u"Restart=on-failure"_s,
                           u"[Install]"_s,
                           u"WantedBy=default.target"_s};
    if (std::optional<Problem> problem = writeLoginFile(userServicePath(), unit))
        return problem;
    QDir().mkpath(parentOf(userServiceLinkPath()));
    QFile service(userServicePath());
    if (!service.link(userServiceLinkPath()))
        return Problem{Problem::NotWritten, userServiceLinkPath(), service.errorString()};
    return std::nullopt;
}

} // namespace

bool startsAtLogin() { return QFile::exists(autostartEntryPath()) || QFile::exists(userServiceLinkPath()); }

std::optional<Problem> setStartAtLogin(const QStringList& command) {
    for (const QString& path : {autostartEntryPath(), userServiceLinkPath(), userServicePath()}) {
        if (QFile file(path); !file.remove() && file.exists())
            return Problem{Problem::NotWritten, path, file.errorString()};
    }
    if (command.isEmpty())
        return std::nullopt;
    if (!hasDisplay() && QFileInfo::exists(u"/run/systemd/system"_s))
        return enableUserService(command);
    // With --background it starts nothing if the watcher of an earlier login is still running.
    const QStringList words = command + QStringList{u"--background"_s};
    return writeLoginFile(autostartEntryPath(), {u"[Desktop Entry]"_s, u"Type=Application"_s,
                                                 u"Name=Trainwatch watcher"_s, u"Icon=" TRAINWATCH_APP_ID ""_s,
                                                 "Exec="_L1 + mapped(words, quotedForDesktopEntry).join(u' ')});
}

} // namespace tw::platform

#include "base/paths.h"

namespace tw {
namespace {

bool startsWithDrive(const QString& path) {
    return path.size() >= 2 && path[1] == u':' && path[0].unicode() < 128 && path[0].isLetter();
}

qsizetype lastSeparatorIn(const QString& path) {
    const qsizetype slash = path.lastIndexOf(u'/');
    return isWindowsPath(path) ? qMax(slash, path.lastIndexOf(u'\\')) : slash;
}

} // namespace

qsizetype rootLength(const QString& path) {
    if (path.startsWith(u'/') || path.startsWith(uR"(\\)"))
        return 1;
    return startsWithDrive(path) && path.size() >= 3 && (path[2] == u'/' || path[2] == u'\\') ? 3 : 0;
}

bool isWindowsPath(const QString& path) { return !path.startsWith(u'/') && isAbsolute(path); }

QString baseName(const QString& path) { return path.mid(lastSeparatorIn(path) + 1); }

QString parentOf(const QString& path) {
    const qsizetype separator = lastSeparatorIn(path);
    return separator < 0 ? QString() : path.left(qMax(separator, rootLength(path)));
}

QString joinPath(const QString& folder, const QString& name) {
    if (isWindowsPath(name))
        return fromWindowsPath(name);
    const bool isOnWindows = isWindowsPath(folder) || folder.startsWith(u"//");
    QString rest = isOnWindows ? QString(name).replace(u'\\', u'/') : name;
    if (rest.startsWith(u'/'))
        return startsWithDrive(folder) && !rest.startsWith(u"//") ? QString(folder.left(2) + rest) : rest;
    return folder.endsWith(u'/') ? QString(folder + rest) : QString(folder + u'/' + rest);
}

QString withHome(const QString& path, const QString& home) {
    if (path.startsWith(uR"(~\)") && isWindowsPath(home))
        return joinPath(home, path.mid(2));
    return path == u'~' || path.startsWith("~/"_L1) ? QString(home + path.mid(1)) : path;
}

QString fromWindowsPath(const QString& path) {
    QString plain = QString(path).replace(u'\\', u'/');
    if (plain.startsWith(u"//?/") || plain.startsWith(u"/?\?/") || plain.startsWith(u"//./")) {
        if (QStringView(plain).mid(4).startsWith(u"UNC/", Qt::CaseInsensitive))
            plain = u'/' + plain.mid(7);
        else if (rootLength(plain.mid(4)) == 3)
            plain.remove(0, 4);
    }
    if (startsWithDrive(plain))
        plain[0] = plain[0].toUpper();
    return plain;
}

QString cleanPath(const QString& path) {
    constexpr QChar kNoCharacter(0xFFFF);
    if (!path.contains(u'\\') || !path.startsWith(u'/') || path.startsWith("//"_L1))
        return QDir::cleanPath(path);
    return QDir::cleanPath(QString(path).replace(u'\\', kNoCharacter)).replace(kNoCharacter, u'\\');
}

QString rebase(const QString& path, const QString& from, const QString& to) {
    const QString rest = path.mid(from.size());
    // Two slashes at the start would name a server on Windows.
    return cleanPath((to == u'/' ? QString() : to) + (rest.startsWith(u'/') ? rest : QString(u'/' + rest)));
}

QString cleanWrittenPath(const QString& path) {
    if (path.startsWith(u'/'))
        return QDir::cleanPath(path);
    const QString plain = fromWindowsPath(path);
    // Only on Windows does Qt keep the two slashes before a server's name.
    return plain.startsWith(u"//") ? QString(u'/' + QDir::cleanPath(plain.mid(1))) : QDir::cleanPath(plain);
}

QString shownPath(const QString& path) {
    const bool isOnShare = QDir::separator() == u'\\' && path.startsWith(u"//");
    return isWindowsPath(path) || isOnShare ? QString(path).replace(u'/', u'\\') : path;
}

} // namespace tw

#include "platform/windows_names.h"

#include "base/paths.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw::platform {

bool isWindowsDevice(const QString& path) {
    static const QRegularExpression device(
        uR"(\A//[.?](/|\z)|\A/\?\?/|\A//[^/]+/+(pipe|mailslot|ipc\$)(/|\z)|/(nul|con|conin\$|conout\$|aux|prn|com\d|lpt\d)\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(device);
}

std::optional<QString> ntNameOf(const QString& path) {
    const bool isOnShare = path.startsWith(u"//");
    const qsizetype rootNames = isOnShare ? 2 : 1;
    QStringList names;
    for (const QString& name : path.split(u'/', Qt::SkipEmptyParts)) {
        const bool isDots = name == u'.' || name == ".."_L1;
        const auto isForbidden = [](QChar c) { return c.unicode() < u' ' || R"(:*?<>|"\)"_L1.contains(c); };
        if ((isDots && names.size() < rootNames) ||
            ((isOnShare || !names.isEmpty()) && std::ranges::any_of(name, isForbidden)))
            return std::nullopt;
        if (!isDots)
            names += name;
        else if (name != u'.' && names.size() > rootNames)
            names.removeLast();
    }
    if (isOnShare ? names.size() < rootNames : rootLength(path) != 3)
        return std::nullopt;
    // Without its last backslash, a root would name the disk itself.
    return (isOnShare ? uR"(\??\UNC\)"_s : uR"(\??\)"_s) + names.join(u'\\') +
           (names.size() == rootNames ? u"\\"_s : QString());
}

QString fromUnixShellPath(const QString& path) {
    static const QRegularExpression drive(uR"(\A(?:/cygdrive|/mnt)?/([a-zA-Z])(?:/|\z))"_s);
    const auto match = drive.match(path);
    return match.hasMatch() ? QString(match.captured(1).toUpper() + ":/"_L1 + path.mid(match.capturedEnd())) : path;
}

} // namespace tw::platform

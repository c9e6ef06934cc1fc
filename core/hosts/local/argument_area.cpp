#include "hosts/local/argument_area.h"

#include "base/paths.h"

#include <QFile>
#include <QRegularExpression>
#include <QtEndian>

namespace tw {
namespace {

QString pythonLauncherOf(const ArgumentArea& area) {
    static const QRegularExpression application(
        uR"(\A(/.*\.framework/Versions/([\d.]+))/Resources/Python\.app/Contents/MacOS/Python\w*\z)"_s);
    const QRegularExpressionMatch match = application.match(area.argv.value(0));
    if (!match.hasMatch())
        return {};
    const QString named = area.environment.value(u"__PYVENV_LAUNCHER__"_s);
    const bool isUsable = named.startsWith(u'/') && baseName(named).startsWith("python"_L1);
    return isUsable ? named : QString(match.captured(1) + "/bin/python"_L1 + match.captured(2));
}

} // namespace

ArgumentArea parseArgumentArea(const QByteArray& bytes) {
    constexpr qsizetype kCountBytes = 4;
    if (bytes.size() <= kCountBytes)
        return {};
    const auto count = qFromLittleEndian<qint32>(bytes.constData());
    QByteArrayList texts = bytes.mid(kCountBytes).split('\0');
    texts.removeLast();
    qsizetype next = 1;
    while (next < texts.size() && texts[next].isEmpty())
        ++next;
    ArgumentArea area;
    while (next < texts.size() && area.argv.size() < count)
        area.argv += QFile::decodeName(texts[next++]);
    for (; next < texts.size() && !texts[next].isEmpty(); ++next) {
        const QString entry = QFile::decodeName(texts[next]);
        if (const qsizetype equals = entry.indexOf(u'='); equals > 0)
            area.environment.insert(entry.left(equals), entry.mid(equals + 1));
    }
    area.pythonLauncher = pythonLauncherOf(area);
    if (!area.pythonLauncher.isEmpty())
        area.argv.first() = area.pythonLauncher;
    return area;
}

} // namespace tw

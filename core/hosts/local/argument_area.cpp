#include "hosts/local/argument_area.h"

#include "base/paths.h"

#include <QRegularExpression>
#include <QtEndian>

namespace tw {
namespace {

/// As Qt reads the name of a file on a Mac.
QString argumentTextOf(const QByteArray& bytes) {
    return QString::fromUtf8(bytes).normalized(QString::NormalizationForm_C);
}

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
        area.argv += argumentTextOf(texts[next++]);
    for (; next < texts.size() && !texts[next].isEmpty(); ++next) {
        const QString entry = argumentTextOf(texts[next]);
        if (const qsizetype equals = entry.indexOf(u'='); equals > 0)
            area.environment.insert(entry.left(equals), entry.mid(equals + 1));
    }
    area.pythonLauncher = pythonLauncherOf(area);
    if (!area.pythonLauncher.isEmpty())
        area.argv.first() = area.pythonLauncher;
    return area;
}

} // namespace tw

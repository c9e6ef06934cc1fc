#include "formats/console/pane/pane_lines.h"

#include "base/literals.h"
#include "formats/console/bar.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace tw::pane {
namespace {

Line splitOffBar(QString text) {
    // The start of a tqdm drawing, cut off at any point.
    static const QRegularExpression fragment(uR"(^(?:[^%{]{0,60}: )? *\d{1,3}%\|[\x{2588}-\x{258F} ]*)"
                                             uR"((?:\|(?: [\d./]*(?: \[[\d:<?]*(?:, *[\d.?]*\w*/?\w*)?)?)?)? *)"_s);
    Line line;
    while (!text.isEmpty()) {
        const QByteArray bytes = text.toUtf8();
        if (const std::optional<Bar> bar = parseBar(view(bytes)); bar && bar->length > 0) {
            const qsizetype length = bar->isEndGuessed ? bytes.size() : qsizetype(bar->length);
            line.bar = QString::fromUtf8(bytes.first(length));
            text = QString::fromUtf8(bytes.sliced(length)).trimmed();
        } else if (const QRegularExpressionMatch match = fragment.match(text); match.hasMatch()) {
            text.remove(0, match.capturedLength());
        } else {
            break;
        }
    }
    line.text = text;
    return line;
}

} // namespace

QList<Line> linesOf(const QString& capture) {
    QList<Line> lines;
    for (QString text : capture.split(u'\n')) {
        while (!text.isEmpty() && text.back().isSpace())
            text.chop(1);
        if (const Line line = splitOffBar(text); !line.bar.isEmpty() || !line.text.isEmpty())
            lines += line;
    }
    return lines;
}

qint64 digestOf(const QString& text) {
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha1).first(6).toHex().toLongLong(nullptr, 16);
}

qint64 digestOfShape(QString text) {
    static const QRegularExpression number(uR"(-?\d[\d.]*(?:e[-+]?\d+)?)"_s);
    return digestOf(text.replace(number, u"0"_s).remove(u' '));
}

} // namespace tw::pane

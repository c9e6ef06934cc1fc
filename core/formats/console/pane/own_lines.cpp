#include "formats/console/pane/own_lines.h"

#include "base/literals.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace tw::pane {
namespace {

/// The shapes that occur with more than one set of numbers.
QSet<qint64> recurringShapesOf(const QList<Line>& lines) {
    QHash<qint64, QString> firstTexts;
    QSet<qint64> shapes;
    for (const Line& line : lines) {
        const qint64 shape = digestOfShape(line.text);
        const QString text = QString(line.text).remove(u' ');
        if (!firstTexts.contains(shape))
            firstTexts.insert(shape, text);
        else if (firstTexts.value(shape) != text)
            shapes += shape;
    }
    return shapes;
}

} // namespace

qsizetype lengthThroughTraceback(const QList<Line>& lines, const QStringList& scriptNames) {
    static const QRegularExpression rank(uR"(^\[\w+\]: ?)"_s);
    static const QRegularExpression frame(uR"re(^\s+File "(?:[^"]*/)?([^"/]+)", line \d)re"_s);
    qsizetype length = 0;
    bool isInside = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString text = QString(lines[index].text).remove(rank);
        isInside = isInside || scriptNames.contains(frame.match(text).captured(1));
        if (isInside)
            length = index + 1;
        isInside = isInside && (text.isEmpty() || text.startsWith(u' '));
    }
    return length;
}

qsizetype firstLossLine(const QList<Line>& lines) {
    static const QRegularExpression figure(uR"((?i)loss\W{1,4}\d)"_s);
    const QSet<qint64> recurring = recurringShapesOf(lines);
    const auto reportsLoss = [&](const Line& line) {
        return figure.match(line.text).hasMatch() &&
               (&line == &lines.last() || recurring.contains(digestOfShape(line.text)));
    };
    return std::ranges::find_if(lines, reportsLoss) - lines.begin();
}

bool clearCommands(QList<Line>& lines) {
    // `python version: 3.11` is a job's own line.
    static const QRegularExpression command(
        uR"(^(?:\w+=\S* +)*(?:\./\S+\.(?:sh|py)|(?:head|tail)(?= -)|python[\d.]*|pip3?|uv|conda|torchrun|bash|sh|)"
        uR"(sudo|cd|ls|ll|cat|less|grep|echo|export|cp|mv|rm|mkdir|vim?|nano|git|ssh|scp|rsync|curl|wget|kill|)"
        uR"(docker|sbatch|srun|tmux|htop|nvidia-smi|[\w-]+(?: auth)? login)(?: (?![\w ]*: )|$))"_s);
    bool clearedAny = false;
    for (Line& line : lines) {
        if (command.match(line.text).hasMatch()) {
            line.text.clear();
            clearedAny = true;
        }
    }
    return clearedAny;
}

bool clearUnfamiliar(QList<Line>& lines, const QList<Line>& shown, const QStringList& scriptNames) {
    const QSet<qint64> recurring = recurringShapesOf(shown);
    const qsizetype tracebackEnd = lengthThroughTraceback(lines, scriptNames);
    bool isInTraceback = false;
    bool clearedAny = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        QString& text = lines[index].text;
        if (const qsizetype start = text.indexOf("Traceback (most recent call last)"_L1);
            start >= 0 && !isInTraceback) {
            text.remove(0, start);
            isInTraceback = true;
        }
        const bool isDict = text.startsWith("{'"_L1) && text.endsWith(u'}');
        if (text.isEmpty() || isDict || (isInTraceback && index < tracebackEnd) ||
            recurring.contains(digestOfShape(text)))
            continue;
        text.clear();
        clearedAny = true;
    }
    return clearedAny;
}

} // namespace tw::pane

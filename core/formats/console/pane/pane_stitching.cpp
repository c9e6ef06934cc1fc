#include "formats/console/pane/pane_stitching.h"

#include "base/literals.h"
#include "formats/console/bar.h"
#include "formats/console/pane/own_lines.h"
#include "formats/console/pane/shell_prompt.h"

#include <QSet>

#include <algorithm>
#include <tuple>
#include <vector>

namespace tw::pane {
namespace {

constexpr qsizetype kRememberedLines = 200;

/// A capture, divided where the part begins that the job may still redraw.
struct Screen {
    QList<Line> settled;
    QList<Line> changing;
    QList<qint64> digests; ///< Of the settled lines that have text. Bars are left out, since they change.
    QList<qsizetype> ends; ///< For each digest, the index after its line.

    explicit Screen(const Capture& capture) : settled(linesOf(capture.text)) {
        if (capture.isLastLineOpen && !settled.isEmpty())
            changing.prepend(settled.takeLast());
        while (!settled.isEmpty() && settled.last().text.isEmpty())
            changing.prepend(settled.takeLast());
        for (qsizetype index = 0; index < settled.size(); ++index) {
            if (!settled[index].text.isEmpty()) {
                digests += digestOf(settled[index].text);
                ends += index + 1;
            }
        }
    }
};

/// A stretch of lines that two captures share.
struct Overlap {
    qsizetype length = 0;
    qsizetype endBefore = 0; ///< Indexes after its last line, in the earlier digests and in the present ones.
    qsizetype endNow = 0;
    bool isUnique = true;
};

/// Best is a stretch that scrolling alone explains, then the longest, and then the lowest, since an earlier run of the
/// same job may have printed the same lines.
Overlap overlapOf(const QList<qint64>& before, const QList<qint64>& now) {
    constexpr qsizetype kLongEnoughAtTop = 3;
    constexpr qsizetype kLongEnoughAnywhere = 10;
    Overlap best;
    std::tuple<bool, qsizetype, qsizetype> bestRank;
    std::vector<qsizetype> lengths(size_t(before.size()) + 1);
    for (qsizetype endNow = 1; endNow <= now.size(); ++endNow) {
        for (qsizetype end = before.size(); end > 0; --end) {
            const qsizetype length = before[end - 1] == now[endNow - 1] ? lengths[size_t(end) - 1] + 1 : 0;
            lengths[size_t(end)] = length;
            if (length == 0)
                continue;
            // The first line of a capture may be cut, so a stretch that begins at the second is as good.
            const bool beginsNow = endNow - length <= 1;
            const bool beginsBefore = end - length <= 1;
            const bool endsBefore = end == before.size();
            const bool isLong = length >= kLongEnoughAtTop;
            const bool isScrolled = endsBefore && (length == before.size() || (isLong && (beginsNow || beginsBefore)));
            const bool isCredible =
                isScrolled || length >= kLongEnoughAnywhere || (beginsNow && (isLong || beginsBefore || endsBefore));
            if (const std::tuple rank(isScrolled, length, end); isCredible && rank >= bestRank)
                best = {length, end, endNow, std::exchange(bestRank, rank) != rank};
        }
    }
    return best;
}

/// The lines after the overlap. If the job has redrawn some lines, those that it left as they were are not new.
QList<Line> linesAfter(const Overlap& overlap, const Screen& screen, const Position& before) {
    QList<Line> lines = screen.settled.mid(overlap.endNow == 0 ? 0 : screen.ends[overlap.endNow - 1]);
    const QList<qint64> redrawn = before.lastLines.mid(overlap.endBefore);
    lines.removeIf([&](const Line& line) { return redrawn.contains(digestOf(line.text)); });
    return lines;
}

qsizetype firstFromShell(const QList<Line>& lines, const QString& prompt) {
    return std::ranges::find_if(lines, [&](const Line& line) { return isFromShell(line, prompt); }) - lines.begin();
}

Bar barOf(const QString& drawing) { return parseBar(view(drawing.toUtf8())).value_or(Bar()); }

bool isSameBar(const Bar& one, const Bar& other) { return one.name == other.name && one.total == other.total; }

void addLines(Stitched& log, const QList<Line>& lines) {
    Position& position = log.position;
    for (const Line& line : lines) {
        // A drawing that was left behind on the screen must not look like a training that starts again.
        const Bar bar = barOf(line.bar);
        const Bar last = barOf(position.lastBar);
        const bool isOutdated = isSameBar(bar, last) && bar.done < last.done && !last.isComplete() &&
                                bar.elapsedSeconds <= last.elapsedSeconds;
        const QString text = isOutdated ? line.text : QString(line.bar + line.text);
        if (text.isEmpty())
            continue;
        if (const QString drawing = std::exchange(position.drawing, {}); !drawing.isEmpty())
            log.text += u'\r' + QString(drawing.size(), u' ') + u'\r'; // As tqdm clears its bar.
        log.text += text + u'\n';
        ++position.ownLines;
        if (!isOutdated && !line.bar.isEmpty())
            position.lastBar = line.bar;
    }
}

/// The latest drawing of the outermost bar that is under way, or else the last bar.
QString leadingBarOf(const QList<Line>& lines) {
    QString leading;
    for (const Line& line : lines) {
        const Bar bar = barOf(leading);
        if (!line.bar.isEmpty() && (leading.isEmpty() || bar.isComplete() || isSameBar(bar, barOf(line.bar))))
            leading = line.bar;
    }
    return leading;
}

void addDrawing(Stitched& log, const QList<Line>& changing, bool wasTypedIn = false) {
    Position& position = log.position;
    QString drawing = leadingBarOf(changing);
    const QString open = changing.isEmpty() ? QString() : changing.last().text;
    // Other text may be half written, or typed by the user. It is a status if only its numbers change.
    const qint64 shape = std::ranges::any_of(open, [](QChar each) { return each.isDigit(); }) ? digestOfShape(open) : 0;
    const bool hasChanged = std::exchange(position.openDigest, digestOf(open)) != digestOf(open);
    const bool isStatus = std::exchange(position.openShape, shape) == shape && shape != 0 && hasChanged && !wasTypedIn;
    position.mayHoldTyping = position.mayHoldTyping && !isStatus;
    if (firstFromShell(changing, position.prompt) < changing.size())
        return;
    if (!drawing.isEmpty())
        position.lastBar = drawing;
    else if (isStatus)
        drawing = open;
    if (!drawing.isEmpty() && std::exchange(position.drawing, drawing) != drawing)
        log.text += u'\r' + drawing;
}

void remember(Position& position, const Screen& screen) {
    position.lastLines = screen.digests.last(qMin(screen.digests.size(), kRememberedLines));
    position.isLost = false;
}

/// Leaves out of the new lines what the user may have typed or pasted while the job ran.
void leaveOutTyping(Stitched& log, QList<Line>& lines, const Screen& screen, const Capture& capture) {
    Position& position = log.position;
    log.hasGap |= clearCommands(lines);
    if (capture.wasTypedIn || position.mayHoldTyping)
        log.hasGap |= clearUnfamiliar(lines, screen.settled, position.scriptNames);
    // Text that was typed and not entered stays on the last line, until the job prints there.
    const bool hasOpenText = !screen.changing.isEmpty() && !screen.changing.last().text.isEmpty();
    position.mayHoldTyping = capture.wasTypedIn || (position.mayHoldTyping && hasOpenText);
}

/// How many of the first lines are like the job's `earlier` ones, or are the Trainer's closing record.
qsizetype lengthOfFamiliar(const QList<Line>& lines, const QList<Line>& earlier, const QString& lastBar) {
    QSet<qint64> shapes;
    for (const Line& line : earlier)
        shapes += digestOfShape(line.text);
    const auto isFamiliar = [&](const Line& line) {
        if (line.text.isEmpty())
            return barOf(line.bar).isComplete() || isSameBar(barOf(line.bar), barOf(lastBar));
        return shapes.contains(digestOfShape(line.text)) || line.text.startsWith("{'train_runtime'"_L1);
    };
    return std::ranges::find_if_not(lines, isFamiliar) - lines.begin();
}

} // namespace

Stitched stitchFirst(const Capture& capture, const JobStart& start) {
    const Screen screen(capture);
    const bool isPanesOwn = !start.paneCommand.isEmpty();
    const QList<Line> lines =
        isPanesOwn ? QList<Line>{{{}, "tmux$ "_L1 + start.paneCommand}} + screen.settled : screen.settled;
    Stitched log{.position = {.scriptNames = start.scriptNames}, .hasGap = true};
    if (const std::optional<TypedCommand> typed = findTypedCommand(lines, start.argv)) {
        log.position.prompt = typed->prompt;
        log.position.endsAtPrompt = typed->isLast && !start.isScript;
        log.hasGap = typed->followsOutput || !start.isAtOnce || start.hasOtherWriters;
        if (!log.hasGap) {
            QList<Line> own = lines.mid(typed->end);
            // What comes before the first loss may be from the script's earlier commands.
            const qsizetype doubtful = start.isScript ? firstLossLine(own) : 0;
            own.remove(0, doubtful);
            log.hasGap = clearCommands(own) || doubtful > 0;
            addLines(log, own);
            if (!start.isScript || !barOf(leadingBarOf(screen.changing)).isComplete())
                addDrawing(log, screen.changing);
        }
    }
    remember(log.position, screen);
    return log;
}

Stitched stitchNext(const Position& before, const Capture& capture) {
    const Screen screen(capture);
    const Overlap overlap = overlapOf(before.lastLines, screen.digests);
    const bool isJoined = overlap.length > 0 || before.lastLines.isEmpty();
    QList<Line> lines = isJoined ? linesAfter(overlap, screen, before) : screen.settled.mid(1);
    const bool isOwn = !before.isLost && firstFromShell(lines, before.prompt) == lines.size();
    Stitched log{.position = before, .hasGap = !isJoined || !isOwn};
    if (isOwn) {
        leaveOutTyping(log, lines, screen, capture);
        addLines(log, lines);
        // Bars that were there at first sight may be an earlier command's, unless one of them is under way.
        if (log.position.ownLines > 0 || !barOf(leadingBarOf(screen.changing)).isComplete())
            addDrawing(log, screen.changing, capture.wasTypedIn);
    } else {
        log.position.mayHoldTyping |= capture.wasTypedIn;
        log.position.endsAtPrompt = false; // The job may have been resumed by `fg; COMMAND`.
    }
    remember(log.position, screen);
    return log;
}

Stitched stitchLast(const Position& before, const Capture& capture, bool isSoon) {
    const Screen screen(capture);
    const Overlap overlap = overlapOf(before.lastLines, screen.digests);
    Stitched log{.position = before, .hasGap = true};
    if (before.isLost || overlap.length == 0 || !(isSoon || (overlap.isUnique && before.endsAtPrompt)))
        return log;
    QList<Line> lines = linesAfter(overlap, screen, before) + screen.changing;
    const qsizetype shell = firstFromShell(lines, before.prompt);
    const bool isAllOwn = before.endsAtPrompt && shell < lines.size();
    lines.resize(shell);
    if (!isAllOwn) {
        const QList<Line> seen = screen.settled.first(screen.ends[overlap.endNow - 1]);
        const QList<Line> earlier = seen.last(std::min({seen.size(), qsizetype(before.ownLines), kRememberedLines}));
        lines.resize(!isSoon ? 0
                             : qMax(lengthThroughTraceback(lines, before.scriptNames),
                                    lengthOfFamiliar(lines, earlier, before.lastBar)));
    }
    log.hasGap = !isAllOwn && !isSoon;
    leaveOutTyping(log, lines, screen, capture);
    addLines(log, lines);
    return log;
}

} // namespace tw::pane

#include "base/clock.h"
#include "base/executor.h"
#include "base/secrets.h"
#include "commands.h"
#include "discovery/pane_copying.h"
#include "formats/console/terminal.h"
#include "hosts/pane_copies.h"
#include "platform/this_program.h"
#include "runs/log/log_index.h"
#include "runs/log/log_secrets.h"

#include <QScopeGuard>
#include <QThread>

#include <deque>
#include <future>

namespace tw::cli {
namespace {

constexpr unsigned long kPauseMs = 200;
/// A last line with no newline is printed after this many pauses without change. If it then grows, it is printed again.
constexpr int kPausesForLineEnd = 10;
constexpr qint64 kWholeFile = std::numeric_limits<qint64>::max();

/// The console log, or else the metric rows. Empty if the run has neither.
QString fileToShow(const HostPtr& host, RunContext context) {
    const RunLocation& named = context.record.location;
    if (named.folder.isEmpty() && !named.logFile.isEmpty())
        return named.logFile;
    // The run is read even if --log names the file, so that the secrets in the run's settings are masked in the log.
    const QString found = RunReader(host).loadSummary(context)->logFile;
    if (!named.logFile.isEmpty() || !found.isEmpty())
        return named.logFile.isEmpty() ? found : named.logFile;
    RunFolder folder;
    folder.refresh(*host, context.record.location.folder, context.task ? &trainerNamed(context.task->trainer) : nullptr,
                   {});
    const QString& rows = folder.listing().rowsFile;
    if (!rows.isEmpty()) {
        const bool isOnTerminal = context.task && context.task->output.kind == Output::Terminal;
        printError((isOnTerminal ? Tr::tr("This job prints only to its terminal. Showing %1.")
                                 : Tr::tr("No console log is known (name one with --log). Showing %1."))
                       .arg(rows));
    }
    return rows;
}

/// The serial of the first of the last `rows` rows.
qint64 startOfTail(const MaskedLog& log, qint64 rows, const LogQuery& query) {
    const LogText& text = log.text();
    qint64 length = LogText::kBlock;
    for (qint64 end = text.size; end > 0 && rows > 0; end -= std::exchange(length, LogRange::kScanLength)) {
        const LogRows found = log.fold(qMax<qint64>(0, end - length), end, query).rows;
        if (found.size() >= rows)
            return found[found.size() - rows].serial;
        rows -= found.size();
    }
    return rows > 0 ? 0 : text.size;
}

/// Visits the rows from serial `from` on, while other threads fold the next stretches of the log. The line numbers are
/// right only if the index has reached `from`.
template <typename Visit>
std::optional<Problem> forEachRow(const MaskedLog& log, qint64 from, const LogQuery& query, Visit visit) {
    const LogText& text = log.text();
    const qint64 block = from / LogText::kBlock;
    qint64 line = text.firstLines.value(block);
    const auto fold = [&](qint64 begin) {
        return executor().submit([&, begin] { return log.fold(begin, begin + LogRange::kScanLength, query); });
    };
    constexpr qint64 kAhead = 3;
    std::deque<std::future<LogRange>> pending;
    const auto awaitPending = qScopeGuard([&] { std::ranges::for_each(pending, &std::future<LogRange>::wait); });
    for (qint64 begin = block * LogText::kBlock; begin < text.size || !pending.empty();) {
        for (; begin < text.size && std::ssize(pending) < kAhead; begin += LogRange::kScanLength)
            pending.push_back(fold(begin));
        LogRange range = pending.front().get();
        pending.pop_front();
        for (LogRow& row : range.rows) {
            row.line += line;
            if (row.serial >= from)
                visit(row);
        }
        if (range.failure)
            return range.failure;
        line += range.newlines.last();
    }
    return std::nullopt;
}

class Printer {
public:
    explicit Printer(const Options& options)
        : m_json(options.json), m_isNumbered(options.grep != nullptr),
          m_redraws(options.follow && !options.json && isTerminal(stdout)) {}

    void print(const LogRow& row, bool isLast) {
        if (m_json) {
            printJson([&](JsonWriter& json) {
                json.beginObject()
                    .field("line", row.line)
                    .field("text", row.display())
                    .field("bar", row.kind == LogRow::Progress)
                    .endObject();
            });
            return;
        }
        if (std::exchange(m_isBarOpen, m_redraws && isLast && row.kind == LogRow::Progress))
            write("\r\x1B[K");
        m_line.clear();
        if (m_isNumbered)
            m_line.append(std::to_string(row.line)) += ':';
        // Only these bytes begin characters that display() may remove.
        if (row.text.contains('\xC2') || row.text.contains('\xEF') || maskedIfSecret(view(row.text)))
            m_line += view(row.display().toUtf8());
        else
            m_line += view(row.text);
        write(m_isBarOpen ? m_line : m_line += '\n');
    }

private:
    bool m_json;
    bool m_isNumbered;
    bool m_redraws;
    bool m_isBarOpen = false;
    std::string m_line;
};

/// The last bytes of the text before `end`.
QByteArray bytesBefore(const LogText& text, qint64 end) {
    LogCursor cursor(text, qMax<qint64>(0, end - kKiB));
    QByteArray bytes;
    for (std::string_view more; !(more = cursor.next(end)).empty();)
        bytes += toBytes(more);
    return bytes;
}

/// Whether a replaced log still has the bytes that were read from the old one, as after rsync. A zero byte matches
/// anything, since a network file system can show zeros where data has not arrived yet.
bool continues(const QByteArray& now, const QByteArray& before) {
    return std::ranges::equal(now, before, [](char is, char was) { return is == was || was == 0; });
}

[[noreturn]] void follow(LogIndex& index, MaskedLog& log, qint64 serial, const Options& options,
                         const std::function<void()>& onPause) {
    Printer printer(options);
    LogRow lastPrinted;
    std::optional<LogRow> held; // The latest row, until it is known whether another follows it.
    const auto printHeld = [&](bool isLast) {
        if (held->text != lastPrinted.text || (held->kind == LogRow::Text && lastPrinted.kind == LogRow::Text))
            printer.print(*held, isLast);
        serial = held->serial + 1;
        lastPrinted = *std::exchange(held, std::nullopt);
    };
    int quietPauses = 0;
    Problems reported;
    bool hasChanged = true;
    qint64 knownSize = 0;
    QByteArray knownEnd;
    for (int generation = index.generation();; QThread::msleep(kPauseMs), hasChanged = index.advance(kWholeFile)) {
        const bool isReplaced = std::exchange(generation, index.generation()) != index.generation();
        if (isReplaced && !continues(bytesBefore(index.text(), knownSize), knownEnd))
            serial = 0;
        if (isReplaced)
            log.open(index.text());
        if (hasChanged) {
            const LogText text = index.text();
            log.grow(text);
            knownEnd = bytesBefore(text, knownSize = text.size);
            held.reset();
            quietPauses = 0;
            forEachRow(log, serial, {.pattern = options.grep}, [&](const LogRow& row) {
                if (held)
                    printHeld(false);
                held = row;
            });
            if (held && held->kind != LogRow::Unfinished)
                printHeld(true);
            if (options.grep && !held) // Do not search the lines that did not match again.
                serial = qMax(serial, text.size - 2 * SegmentSplitter::kLongSegment);
        } else if (held && ++quietPauses == kPausesForLineEnd) {
            printer.print(lastPrinted = *held, true);
        }
        std::fflush(stdout);
        if (std::exchange(reported, index.problems()) != index.problems())
            printWarnings(reported);
        onPause();
    }
}

} // namespace

ExitStatus showLog(const HostPtr& host, const RunContext& context, const Options& options) {
    QString file = fileToShow(host, context);
    if (file.isEmpty())
        printError(Tr::tr("%1 has no log. Name one with --log FILE.").arg(options.target));
    if (context.task && context.task->output.kind == Output::Terminal && options.logFile.isEmpty())
        printError(
            context.task->isOnWindows
                ? Tr::tr("Next time, add `> train.log 2>&1` to the command.")
                : Tr::tr(
                      "To get its output next time, start the job in tmux, or add `2>&1 | tee train.log` to the command."));
    for (; file.isEmpty() && options.follow; file = fileToShow(host, context))
        QThread::msleep(5 * kPauseMs);
    if (file.isEmpty())
        return CouldNot;

    const std::optional<qint64> tail = options.tail || options.grep ? options.tail : maxLogLines();
    const LogQuery query{.pattern = options.grep};
    LogIndex index(host, file);
    index.advance(LogText::kBlock);
    if (index.isEncoded() || (tail && (options.json || options.grep)))
        index.advance(kWholeFile);
    MaskedLog log;
    log.open(index.text());
    const qint64 from = tail ? startOfTail(log, *tail, query) : 0;
    const auto keepCopying = [&, due = Deadline()]() mutable {
        if (!due.hasExpired() || !isPaneCopy(*host, file))
            return;
        updatePaneCopies(host, host->processes()->all());
        due.setRemainingTime(std::chrono::seconds(2));
    };
    if (options.follow)
        follow(index, log, from, options, keepCopying);
    Printer printer(options);
    Problems problems = index.problems();
    if (const auto failure = forEachRow(log, from, query, [&](const LogRow& row) { printer.print(row, false); }))
        problems += *failure;
    printWarnings(problems);
    return problems.isEmpty() ? Done : CouldNot;
}

} // namespace tw::cli

#include "commands.h"
#include "console.h"
#include "host/this_program.h"

#include <QCoreApplication>
#include <QThread>

namespace tw::cli {
namespace {

struct Log {
    Q_DECLARE_TR_FUNCTIONS(Log)
};

constexpr unsigned long kPauseMs = 200;
/// A last line with no end is printed after this many quiet pauses, and again should it grow after all.
constexpr int kPausesForLineEnd = 10;

/// The console log, or else the metric rows. Empty if the run has neither.
QString fileToShow(const HostPtr& host, RunContext context) {
    if (!context.memo.location.logFile.isEmpty())
        return context.memo.location.logFile;
    context.depth = RunContext::Summary;
    if (QString log = RunReader(host).load(context)->logFile; !log.isEmpty())
        return log;
    RunFolder folder;
    folder.refresh(*host, context.memo.location.folder, context.task ? context.task->trainer : nullptr, {});
    const QString& rows = folder.listing().rowsFile;
    if (!rows.isEmpty()) {
        const bool isOnTerminal = context.task && context.task->output.kind == Output::Terminal;
        printError((isOnTerminal ? Log::tr("This job prints only to its terminal. Showing %1.")
                                 : Log::tr("No console log is known (name one with --log). Showing %1."))
                       .arg(rows));
    }
    return rows;
}

void readAll(const Host& host, LogSource& source) {
    qint64 budget = LogLimits::kAll;
    source.poll(host, host.stat(source.path()), budget);
}

/// Reads no more of the file than its last rows need, with a wide margin so that the bars among them fold rightly.
std::unique_ptr<LogSource> readEnd(const Host& host, const QString& file, std::optional<qint64> rows,
                                   bool countsLines) {
    for (qint64 bytes = rows ? 8 * kMiB : LogLimits::kAll;; bytes *= 4) {
        auto source = std::make_unique<LogSource>(file, LogLimits{bytes, rows.value_or(LogLimits::kAll), countsLines});
        readAll(host, *source);
        if (!source->hasSkippedStart() || source->log().size() > rows)
            return source;
    }
}

class Printer {
public:
    explicit Printer(const Options& options)
        : m_json(options.json), m_redraws(options.follow && !options.json && isTerminal(stdout)) {}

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
        write(view(row.display().toUtf8()));
        write(m_isBarOpen ? "" : "\n");
    }

private:
    bool m_json;
    bool m_redraws;
    bool m_isBarOpen = false;
};

[[noreturn]] void follow(const Host& host, LogSource& source, qint64 serial, const Options& options) {
    Printer printer(options);
    LogRow lastPrinted;
    LogRow unfinished;
    int quietPauses = 0;
    Problems reported;
    for (int generation = source.generation();; QThread::msleep(kPauseMs), readAll(host, source)) {
        if (std::exchange(generation, source.generation()) != source.generation())
            serial = 0;
        const FoldedLog log = source.log();
        for (qint64 index = log.rowOf(serial); index < log.size() && log.at(index).kind != LogRow::Unfinished;
             ++index) {
            const LogRow& row = log.at(index);
            if (row.text != lastPrinted.text || (row.kind == LogRow::Text && lastPrinted.kind == LogRow::Text))
                printer.print(row, index + 1 == log.size());
            lastPrinted = row;
            serial = row.serial + 1;
        }
        if (log.size() > 0 && log.at(log.size() - 1).kind == LogRow::Unfinished) {
            quietPauses = log.at(log.size() - 1) == unfinished ? quietPauses + 1 : 0;
            unfinished = log.at(log.size() - 1);
            if (quietPauses == kPausesForLineEnd && unfinished.serial >= serial)
                printer.print(lastPrinted = unfinished, true);
        }
        std::fflush(stdout);
        source.dropRowsBeyond(1);
        if (std::exchange(reported, source.problems()) != source.problems())
            printWarnings(reported);
    }
}

} // namespace

ExitStatus showLog(const HostPtr& host, const RunContext& context, const Options& options) {
    QString file = fileToShow(host, context);
    if (file.isEmpty())
        printError(Log::tr("%1 has no log. Name one with --log FILE.").arg(options.target));
    for (; file.isEmpty() && options.follow; file = fileToShow(host, context))
        QThread::msleep(5 * kPauseMs);
    if (file.isEmpty())
        return CouldNot;

    const std::optional<qint64> tail = options.tail ? options.tail : maxLogLines();
    const std::unique_ptr<LogSource> source = readEnd(*host, file, tail, options.json);
    const FoldedLog log = source->log();
    const qint64 first = qMax<qint64>(0, log.size() - tail.value_or(log.size()));
    if (options.follow) {
        source->keepAllRows();
        follow(*host, *source, first < log.size() ? log.at(first).serial : log.nextSerial(), options);
    }
    Printer printer(options);
    for (qint64 index = first; index < log.size(); ++index)
        printer.print(log.at(index), false);
    printWarnings(source->problems());
    return source->problems().isEmpty() ? Done : CouldNot;
}

} // namespace tw::cli

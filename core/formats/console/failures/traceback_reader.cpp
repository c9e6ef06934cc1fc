#include "formats/console/failures/traceback_reader.h"

#include "base/literals.h"
#include "base/printed_values.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>
#include <utility>

namespace tw {
namespace {

/// How many lines may lie between an announcement and the traceback that it speaks of.
constexpr qint64 kReachOfAnnouncement = 20;
constexpr size_t kLongestMessage = 2000;

std::string_view labelOfLine(std::string_view line) {
    return line.substr(0, line.size() - withoutLauncherLabel(line).size());
}

/// An exception that nothing catches passes through one of these frames, so its traceback begins there.
bool isEntryOfProgram(const StackFrame& frame) {
    const std::string& name = frame.function;
    return name.empty() || name.starts_with("<") || name.starts_with("_run_module") || name == "_wrap" ||
           name == "_bootstrap" || (name == "wrapper" && contains(frame.file, "elastic"));
}

/// Python prints what is raised in threads and finalizers, and goes on.
bool isEntryOfSideWork(const StackFrame& frame) {
    static const RE2 function("_bootstrap_inner|_run_finalizers|_exitfunc|__del__|_serve");
    return RE2::FullMatch(frame.function, function) || frame.file.ends_with("resource_tracker.py");
}

} // namespace

TracebackReader::Stream& TracebackReader::streamOf(std::string_view label) {
    if (const auto found = m_streams.find(label); found != m_streams.end())
        return found->second;
    if (m_streams.size() == kMostLabels) {
        // The oldest tracebacks matter most, since the first error is usually the cause.
        const auto spared = std::ranges::max_element(m_streams, {}, [](const auto& entry) {
            return std::pair(entry.second.open == 0, entry.second.traceback.calls.empty());
        });
        m_openCount -= spared->second.open;
        m_streams.erase(spared);
    }
    return m_streams[std::string(label)];
}

void TracebackReader::open(Stream& stream, Stream::Style style, qint64 number) {
    const Traceback& before = stream.traceback;
    const bool isWrapped = before.isWrapper && number - stream.endLine <= kReachOfAnnouncement;
    const bool isChained = std::exchange(stream.isNextChained, false) && stream.endLine > 0;
    stream.mayBeCaught = style == Stream::Plain && stream.open == 0 && !isWrapped;
    if (stream.open > 0) {
        stream.traceback.isCaught = false; // The frames are mixed, so the first one tells nothing.
    } else if (isWrapped) {
        stream.traceback.isWrapper = false;
        stream.traceback.continues = stream.endLine;
    } else {
        stream.traceback = {.continues = isChained ? stream.endLine : 0, .isHarmless = isChained && before.isHarmless};
    }
    stream.style = style;
    stream.last = Stream::Other;
    stream.pending.clear();
    stream.isReported = stream.isReported && stream.open > 0;
    ++stream.open;
    ++m_openCount;
    m_foreignLines = 0;
}

void TracebackReader::close(Stream& stream) {
    --stream.open;
    --m_openCount;
    stream.last = Stream::Other;
}

void TracebackReader::begin(std::string_view line, qint64 number) {
    static const RE2 notebook(R"(^ ?([\w.]+) +Traceback \(most recent call last\)$)");
    const std::string_view label = labelOfLine(line);
    const std::string_view text = line.substr(label.size());
    const std::string_view before = text.substr(0, text.find("Traceback"));
    Stream& stream = streamOf(label);
    if (stream.open > 0 && stream.style == Stream::Headless)
        close(stream);
    std::string type;
    open(stream,
         RE2::PartialMatch(text, notebook, &type)               ? Stream::Notebook
         : before.ends_with("─ ") || before.ends_with("----- ") ? Stream::Rich
                                                                : Stream::Plain,
         number);
    stream.pending = type;
    stream.column = text.find_first_not_of(' ');
    if (m_fatalLine && number - *m_fatalLine <= kReachOfAnnouncement)
        stream.mayBeCaught = false;
    if (!m_harmlessLine || number - *m_harmlessLine > kReachOfAnnouncement)
        m_expectedHarmless = 0;
    const bool isExpected = m_expectedHarmless > 0;
    m_expectedHarmless -= isExpected ? 1 : 0;
    stream.traceback.isHarmless = isExpected || severityOf(before) == Severity::Warning ||
                                  (stream.traceback.isHarmless && stream.traceback.continues > 0);
}

void TracebackReader::chain(std::string_view line) { streamOf(labelOfLine(line)).isNextChained = true; }

void TracebackReader::expectHarmless(qint64 number) {
    const bool isRecent = m_harmlessLine && number - *m_harmlessLine <= kReachOfAnnouncement;
    m_expectedHarmless = isRecent ? m_expectedHarmless + 1 : 1;
    m_harmlessLine = number;
}

TracebackReader::Reading TracebackReader::read(std::string_view line, qint64 number) {
    if (m_expectedHarmless > 0 && m_harmlessLine == number - 1 && isExceptionLine(line)) { // It has no frames.
        --m_expectedHarmless;
        return {Reading::Inside};
    }
    if (!isOpen() && !contains(line, "File \""))
        return {};
    const std::string_view label = labelOfLine(line);
    const std::string_view text = line.substr(label.size());
    if (withoutBlanks(text).empty())
        return {Reading::Inside};
    const auto known = m_streams.find(label);
    Reading reading;
    if (known != m_streams.end() && known->second.open > 0) {
        Stream& stream = known->second;
        reading = stream.style == Stream::Rich       ? readRich(stream, text, number)
                  : stream.style == Stream::Notebook ? readNotebook(stream, text, number)
                                                     : readPlain(stream, text, number);
    } else if (plainFrameIn(text)) { // A syntax error has no header, and neither has the traceback of a Ray task.
        Stream& stream = streamOf(label);
        open(stream, Stream::Headless, number);
        reading = readPlain(stream, text, number);
    }
    m_foreignLines = reading.part == Reading::Foreign ? m_foreignLines + 1 : 0;
    if (m_foreignLines > kMostForeignLines) {
        m_streams.clear();
        m_openCount = 0;
    }
    return reading;
}

TracebackReader::Reading TracebackReader::readPlain(Stream& stream, std::string_view text, qint64 number) {
    if (const std::optional<FrameLine> found = plainFrameIn(text)) {
        stream.column = found->column - qMin<size_t>(2, found->column);
        return takeFrame(stream, found->frame);
    }
    const Stream::Last last = std::exchange(stream.last, Stream::Other);
    const bool fitsColumn = stream.column < text.size() && (stream.column == 0 || text[stream.column - 1] == ' ');
    const std::string_view body = fitsColumn ? text.substr(stream.column) : std::string_view();
    if (const std::optional<ExceptionLine> exception = exceptionAtStartOf(body)) {
        // Any other name counts only right after the frames, and not if it is one word, like `Epoch:` or `wandb:`.
        static const RE2 className(R"(\w\.[A-Z_]\w*$|\.(?:\w*error|timeout)$|^[A-Z]+[a-z]+[A-Z]\w*$|[a-z]Warning$)");
        if (exception->hasUsualName() || exception->isWrapper() ||
            (last != Stream::Other && RE2::PartialMatch(exception->type, className)))
            return takeEnd(stream, *exception, number);
    }
    const bool isIndented = body.starts_with(' ');
    const bool isFirstOfCode = isIndented && last == Stream::Place;
    if (const auto exception = isFirstOfCode && stream.open == 1 ? std::nullopt : exceptionWithin(text);
        exception && (stream.style != Stream::Headless || last != Stream::Other))
        return takeEnd(stream, *exception, number);
    if (isIndented && last != Stream::Other) {
        if (isFirstOfCode)
            stream.traceback.source = withoutBlanks(body).substr(0, kLongestMessage);
        stream.last = Stream::Code;
        return {Reading::Inside};
    }
    if (stream.style == Stream::Headless) // It was only a stack that something printed.
        close(stream);
    return {};
}

TracebackReader::Reading TracebackReader::readRich(Stream& stream, std::string_view text, qint64 number) {
    const std::optional<std::string_view> content = contentOfBox(text);
    if (!content) {
        const std::optional<ExceptionLine> exception = exceptionAtStartOf(withoutBlanks(text));
        const bool followsBox = std::exchange(stream.last, Stream::Other) != Stream::Other;
        return exception && (followsBox || exception->hasUsualName()) ? takeEnd(stream, *exception, number) : Reading();
    }
    stream.last = Stream::Code;
    const std::string joined = std::exchange(stream.pending, {}).append(*content);
    if (const std::optional<StackFrame> frame = richFrameIn(joined))
        return takeFrame(stream, *frame);
    if (joined.starts_with('/') && !contains(joined, " ") && joined.size() < kLongestMessage)
        stream.pending = joined;
    else if (constexpr std::string_view kMark = "❱"; joined.starts_with(kMark))
        stream.traceback.source = joined.substr(kMark.size(), kLongestMessage);
    return {Reading::Inside};
}

TracebackReader::Reading TracebackReader::readNotebook(Stream& stream, std::string_view text, qint64 number) {
    static const RE2 code(R"(^ *(?:(-*>) *)?(\d{1,9})(?: (.*)|$))");
    const std::string_view words = withoutBlanks(text);
    if (const auto exception = exceptionAtStartOf(words); exception && exception->type.ends_with(stream.pending))
        return takeEnd(stream, *exception, number);
    if (const std::optional<StackFrame> frame = notebookFrameIn(words))
        return takeFrame(stream, *frame);
    std::string arrow;
    qint64 line = 0;
    std::string source;
    if (!RE2::PartialMatch(text.substr(0, kLongestMessage), code, &arrow, &line, &source))
        return {};
    if (!arrow.empty())
        stream.traceback.source = source;
    return {Reading::Inside};
}

TracebackReader::Reading TracebackReader::takeFrame(Stream& stream, const StackFrame& frame) {
    Traceback& traceback = stream.traceback;
    if (traceback.calls.empty()) {
        traceback.isCaught = stream.mayBeCaught && !isEntryOfProgram(frame);
        traceback.isHarmless = traceback.isHarmless || isEntryOfSideWork(frame);
    }
    traceback.addFrame(frame);
    stream.last = Stream::Place;
    if (stream.style == Stream::Headless) // Nothing says yet that these frames belong to an exception.
        return {Reading::Inside};
    return {Reading::Frame, &traceback, !std::exchange(stream.isReported, true)};
}

TracebackReader::Reading TracebackReader::takeEnd(Stream& stream, const ExceptionLine& exception, qint64 number) {
    stream.traceback.type = exception.type;
    stream.traceback.message = exception.message.substr(0, kLongestMessage);
    stream.traceback.isWrapper = exception.isWrapper();
    stream.endLine = number;
    close(stream);
    return {Reading::End, &stream.traceback, !std::exchange(stream.isReported, false)};
}

} // namespace tw

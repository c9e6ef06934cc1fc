#pragma once

#include "formats/console/failures/traceback_lines.h"

#include <map>
#include <string_view>

namespace tw {

/// Puts Python's tracebacks together from the lines of a log: plain ones, also behind a logger's stamps, and those of
/// Rich and IPython. Lines with different labels of a launcher are read apart, so ranks may interleave.
class TracebackReader {
public:
    static constexpr size_t kMostLabels = 256;
    /// A traceback is given up after this many lines in a row that are part of none.
    static constexpr int kMostForeignLines = 200;

    struct Reading {
        enum Part : quint8 { Foreign, Inside, Frame, End };

        Part part = Foreign;
        /// For a frame or an end. It is valid until the next call.
        const Traceback* traceback = nullptr;
        bool isNew = false; ///< The first reading that gives this traceback.
    };

    /// The line is a header, such as `Traceback (most recent call last):`.
    void begin(std::string_view line, qint64 number);
    /// The line says that the next traceback with its label continues the last one.
    void chain(std::string_view line);
    /// The line with that number says that a traceback follows which does not end the program, or one which does.
    void expectHarmless(qint64 number);
    void expectFatal(qint64 number) { m_fatalLine = number; }

    /// For any line but a header.
    [[nodiscard]] Reading read(std::string_view line, qint64 number);
    /// While this is false, only lines that hold `File "` need to be read.
    [[nodiscard]] bool isOpen() const { return m_openCount > 0; }

private:
    /// The lines with one label.
    struct Stream {
        enum Style : quint8 { Plain, Headless, Rich, Notebook };
        enum Last : quint8 { Other, Place, Code };

        Traceback traceback;
        Style style = Plain;
        Last last = Other;
        int open = 0;        ///< More than 1 where ranks with no label print at once.
        size_t column = 0;   ///< Where the exception's name is expected.
        std::string pending; ///< Rich: the start of a path that was wrapped. IPython: the exception's name.
        qint64 endLine = 0;  ///< Of the last exception.
        bool isNextChained = false;
        bool mayBeCaught = false;
        bool isReported = false;
    };

    [[nodiscard]] Stream& streamOf(std::string_view label);
    void open(Stream& stream, Stream::Style style, qint64 number);
    void close(Stream& stream);
    [[nodiscard]] Reading readPlain(Stream& stream, std::string_view text, qint64 number);
    [[nodiscard]] Reading readRich(Stream& stream, std::string_view text, qint64 number);
    [[nodiscard]] Reading readNotebook(Stream& stream, std::string_view text, qint64 number);
    [[nodiscard]] static Reading takeFrame(Stream& stream, const StackFrame& frame);
    [[nodiscard]] Reading takeEnd(Stream& stream, const ExceptionLine& exception, qint64 number);

    std::map<std::string, Stream, std::less<>> m_streams;
    int m_openCount = 0;
    int m_foreignLines = 0;
    int m_expectedHarmless = 0;
    std::optional<qint64> m_harmlessLine;
    std::optional<qint64> m_fatalLine;
};

} // namespace tw

#include "console.h"

#include "base/encoding.h"
#include "base/language.h"
#include "platform/this_program.h"

#include <cstdio>

namespace tw::cli {
namespace {

/// Chinese characters take two cells of a terminal.
qsizetype cellsOf(const QString& text) {
    return text.size() + std::ranges::count_if(text, [](QChar c) { return c.unicode() >= 0x2E80 && !c.isSurrogate(); });
}

} // namespace

void exitProgram(int status) {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        endIfOutputIsClosed();
        printError(Tr::tr("The output could not be written."));
        status = CouldNot;
    }
    std::_Exit(status);
}

void write(std::string_view bytes) {
    writeText(stdout, bytes);
    endIfOutputIsClosed();
}

void printLine(const QString& line) { write(view(withoutControls(line).toUtf8() + '\n')); }

void printTable(const QList<QStringList>& rows) {
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(qMax(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = qMax(widths[column], cellsOf(row[column]));
    }
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line +=
                row[column] + QString(column + 1 < row.size() ? widths[column] - cellsOf(row[column]) + 2 : 0, u' ');
        printLine(line);
    }
}

void printError(const QString& message) {
    std::fflush(stdout);
    writeText(stderr, view(withoutControls(message).toUtf8() + '\n'));
}

void printWarnings(const Problems& problems) {
    for (const Problem& problem : problems)
        printError(describe(problem));
}

void printJson(const std::function<void(JsonWriter&)>& fill) {
    JsonWriter json(write);
    fill(json);
    write("\n");
}

} // namespace tw::cli

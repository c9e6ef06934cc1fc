#pragma once

#include "base/json_writer.h"
#include "base/problem.h"

#include <QStringList>

// Output is UTF-8 in any locale. Text for people has its control characters removed, since much of it is outside text.
namespace tw::cli {

void write(std::string_view bytes);
void printLine(const QString& line);
/// Our own text, which may have several lines.
void printLines(const QString& text);
/// Rows with their columns aligned.
void printTable(const QList<QStringList>& rows);
void printError(const QString& message);
void printWarnings(const Problems& problems);
/// Prints one JSON value on one line.
void printJson(const std::function<void(JsonWriter&)>& fill);

} // namespace tw::cli

#pragma once

#include "base/json_writer.h"
#include "base/problem.h"

#include <QStringList>

// Output is UTF-8 in any locale. Control characters are removed from text for people, since much of it comes from runs.
namespace tw::cli {

enum ExitStatus : quint8 { Done = 0, CouldNot = 1, WrongCall = 2, EndedBadly = 3, TimedOut = 4 };

/// Exits with CouldNot instead if the output could not be written. It runs no static destructors, since a thread may
/// still be waiting for a lost host or a dead mount.
[[noreturn]] void exitProgram(int status);

void write(std::string_view bytes);
void printLine(const QString& line);
/// Rows with their columns aligned.
void printTable(const QList<QStringList>& rows);
void printError(const QString& message);
void printWarnings(const Problems& problems);
/// Prints one JSON value on one line.
void printJson(const std::function<void(JsonWriter&)>& fill);

} // namespace tw::cli

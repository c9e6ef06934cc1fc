#pragma once

#include <QStringList>

#include <cstdio>
#include <string_view>

class QProcess;

// What the programs need from the operating system for themselves.
namespace tw {

/// The arguments after the program's name. Unlike Qt's, they can be had before the application is made.
[[nodiscard]] QStringList programArguments(int argc, char** argv);
/// Replaces each word that has `*` or `?` by the paths that it matches, on a system whose shells leave that to
/// programs.
[[nodiscard]] QStringList expandWildcards(const QStringList& words);
/// Call it first. On Windows it turns off the system's error dialogs, the search for libraries in the current folder,
/// and the translation of line ends. On macOS it completes the PATH.
void prepareProgram();
/// Writes UTF-8 text to stdout or stderr, in the way that a terminal needs if the stream leads to one.
void writeText(std::FILE* stream, std::string_view text);
/// A program with a window may have been started with nowhere to write. This shows what it wrote, in a dialog.
void showUnseenText();
/// One line from the terminal.
[[nodiscard]] QString readTypedLine();
/// Drops the warnings of Qt that ask nothing of the user. Call it before the application is made.
void filterQtWarnings();
/// Makes running out of memory end the program with a sentence and status 1. Call it once the language is set.
void explainLackOfMemory();
/// Under a limit on memory, lets the stacks of threads take only a quarter of it. Without that bound, threads would
/// start until the memory that their work needs is gone.
void fitThreadsToMemoryLimit();
[[nodiscard]] bool isTerminal(std::FILE* stream);
/// Ends the program silently if writing failed because the reader has gone, as `head` does. The system would see to
/// that by SIGPIPE, but Qt turns that signal off when it first writes to a child or a socket.
void endIfOutputIsClosed();
/// False when a window has nowhere to appear, in which case Qt would abort.
[[nodiscard]] bool hasDisplay();
/// Call on the main thread before starting the child: it then ends with this program, even after a crash.
void endWithThisProgram(QProcess& child);
/// Turns a termination signal into QCoreApplication::quit(), so that destructors run.
void quitOnTermination();

} // namespace tw

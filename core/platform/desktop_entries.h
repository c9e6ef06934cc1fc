#pragma once

#include <QStringList>

// The texts by which Windows and macOS are asked to start the watcher or to show a notice.
namespace tw::platform {

/// As its first argument, this makes `trainwatch` start `trainwatch-cli` with the other arguments and no console.
inline constexpr QLatin1StringView kNoConsoleOption("--cli-without-console");

/// The value for Windows' Run key that starts this command of `trainwatch-cli` in the background. Started directly, a
/// console program would open a console, so the value names the window's program.
[[nodiscard]] QString runKeyValue(const QString& windowProgram, const QStringList& command);

/// The property list of a launch agent that runs the command at login, and again after a crash.
[[nodiscard]] QByteArray launchAgentList(const QString& label, const QStringList& command);

/// A command that shows a notification on macOS. The texts are arguments of a fixed script, never a part of it.
[[nodiscard]] QStringList noticeScriptCommand(const QString& title, const QString& body);

} // namespace tw::platform

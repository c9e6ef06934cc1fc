#pragma once

#include "model/host_path.h"

#include <QStringList>

#include <chrono>
#include <optional>

// What Windows knows of WSL's distributions. Nothing here starts one, or puts off its shutdown.
namespace tw::wsl {

/// How often the running distributions are listed.
constexpr std::chrono::seconds kListPause(5);

/// True on Windows, and wherever TRAINWATCH_WSL names a program to use as wsl.exe.
[[nodiscard]] bool isPossible();
/// From the registry.
[[nodiscard]] QStringList installedDistributions();
/// Blocks while it asks wsl.exe, unless an answer is younger than `age`. Empty if wsl.exe fails.
[[nodiscard]] QStringList runningDistributions(std::chrono::milliseconds age = kListPause);
/// True if the path lies in the share of a stopped distribution, which any access would start. May block.
[[nodiscard]] bool wouldWake(const QString& path);
/// How long a distribution runs on after its last session. Nothing if it runs on for ever.
[[nodiscard]] std::optional<std::chrono::milliseconds> idleTimeout();

/// Turns `\\wsl$\NAME\...` and `\\wsl.localhost\NAME\...` into a path on the host `wsl/NAME`, because reading such a
/// share would wake the distribution. Since WSL ignores the case of a name, the host is spelt as it is in `installed`.
[[nodiscard]] std::optional<HostPath> parseSharePath(const QString& path, const QStringList& installed);
/// wsl.exe's own output is UTF-8 only in the releases that know WSL_UTF8, and otherwise UTF-16 without a mark.
[[nodiscard]] QString decodeOutput(const QByteArray& bytes);
/// Reads the output of `wsl.exe --list --quiet`, and leaves out the distributions that container engines keep for
/// themselves.
[[nodiscard]] QStringList parseList(const QByteArray& output);
/// Reads the text of `.wslconfig`.
[[nodiscard]] std::optional<std::chrono::milliseconds> parseIdleTimeout(const QString& config);

} // namespace tw::wsl

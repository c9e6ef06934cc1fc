#pragma once

#include <QString>

namespace tw {

enum class PathSyntax : quint8 { Posix, Windows };

#ifdef Q_OS_WIN
constexpr PathSyntax kLocalSyntax = PathSyntax::Windows;
#else
constexpr PathSyntax kLocalSyntax = PathSyntax::Posix;
#endif

/// A path with its host: `gpu1:/data/run`. On this machine it is the bare path. Remote hosts have POSIX paths.
struct HostPath {
    QString host;
    QString path; ///< In the form that base/paths.h works on.

    /// The host is empty unless the text begins with a host's name and a colon. Where this machine has the syntax of
    /// Windows, a single letter is a drive, and the backslashes of a local path become slashes.
    [[nodiscard]] static HostPath parse(const QString& text, PathSyntax localSyntax = kLocalSyntax);
    [[nodiscard]] QString text() const;
};

} // namespace tw

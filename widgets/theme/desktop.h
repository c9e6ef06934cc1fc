#pragma once

#include <QString>

// What differs between the desktops on which the window appears.
namespace tw {

enum class Desktop : quint8 { Linux, Windows, MacOs };

#if defined(Q_OS_WIN)
constexpr Desktop kThisDesktop = Desktop::Windows;
#elif defined(Q_OS_MACOS)
constexpr Desktop kThisDesktop = Desktop::MacOs;
#else
constexpr Desktop kThisDesktop = Desktop::Linux;
#endif

/// Shows a folder in the file manager. For anything else, it shows the folder that holds it.
void showInFileManager(const QString& path);
/// Opens a file for reading. Windows and macOS would run one that is named like a script, so there it goes to an
/// editor.
void openAsText(const QString& path);

} // namespace tw

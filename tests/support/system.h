#pragma once

#include <QOperatingSystemVersion>
#include <QString>

#include <cstdlib>

namespace tw::test {

constexpr bool kIsWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
constexpr bool kIsMac = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;
constexpr bool kIsLinux = !kIsWindows && !kIsMac;

/// QFile::link makes a shortcut on Windows, where only administrators and developers may make symbolic links.
constexpr bool kCanMakeLinks = !kIsWindows;
/// On Windows it is the user's profile folder that keeps others out.
constexpr bool kHasPermissionBits = !kIsWindows;

/// On Windows qputenv would read the value's bytes in the system's code page.
inline void setVariable(const char* name, const QString& value) {
#ifdef Q_OS_WIN
    _wputenv_s(QString::fromUtf8(name).toStdWString().c_str(), value.toStdWString().c_str());
#else
    qputenv(name, value.toUtf8());
#endif
}

} // namespace tw::test

// For a few cases in a file. A file that is all about one system goes into a folder called linux, posix or windows.
#define SKIP_IF(condition, reason)                                                                                     \
    do {                                                                                                               \
        if (condition)                                                                                                 \
            QSKIP(reason);                                                                                             \
    } while (false)
#define SKIP_ON_WINDOWS(reason) SKIP_IF(tw::test::kIsWindows, reason)
#define SKIP_UNLESS_LINUX(reason) SKIP_IF(!tw::test::kIsLinux, reason)
#define SKIP_WITHOUT_SSHD() SKIP_UNLESS_LINUX("This machine has to play a Linux server.")

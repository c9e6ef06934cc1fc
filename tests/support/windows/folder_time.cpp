#include "support/folder_time.h"

#include <windows.h>

namespace tw::test {

// MinGW's std::filesystem cannot open a folder.
void setFolderTime(const QString& folder, const QDateTime& time) {
    constexpr qint64 kMsFrom1601To1970 = 11'644'473'600'000;
    const auto ticks = quint64(time.toMSecsSinceEpoch() + kMsFrom1601To1970) * 10'000;
    const FILETIME written{DWORD(ticks), DWORD(ticks >> 32)};
    HANDLE handle =
        ::CreateFileW(folder.toStdWString().c_str(), FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (!::SetFileTime(handle, nullptr, nullptr, &written))
        qFatal("Cannot set the time of %s", qPrintable(folder));
    ::CloseHandle(handle);
}

} // namespace tw::test

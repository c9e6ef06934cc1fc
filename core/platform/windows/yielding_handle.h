#pragma once

#include "platform/windows/handle.h"

#include <QString>

#include <winioctl.h>
#include <winternl.h>

namespace tw::platform {

/// The code that GetLastError() would give, for the result of a function of ntdll.
[[nodiscard]] DWORD errorFromStatus(NTSTATUS status);

/// A name in the form that the functions of ntdll take. It points into itself, so it cannot be copied.
class NtName {
public:
    explicit NtName(QString name);
    Q_DISABLE_COPY_MOVE(NtName)

    [[nodiscard]] UNICODE_STRING* text() { return &m_text; }
    [[nodiscard]] OBJECT_ATTRIBUTES* object() { return &m_object; }

private:
    QString m_name;
    UNICODE_STRING m_text{};
    OBJECT_ATTRIBUTES m_object{};
};

/// A file or folder that is open for reading without being in any other program's way.
///
/// An open handle makes it fail to replace the file, or to rename a folder above it. This one is opened together with
/// an opportunistic lock, and Windows then holds such a request back until the handle is closed. So keep it open only
/// for one quick job, and never wait for anything meanwhile.
class YieldingHandle {
public:
    enum Kind : quint8 { File, Folder };

    /// `ntPath` begins with `\??\`.
    YieldingHandle(const QString& ntPath, Kind kind);
    ~YieldingHandle() { close(); }
    Q_DISABLE_COPY_MOVE(YieldingHandle)

    explicit operator bool() const { return bool(m_file); }
    /// The handle is for overlapped calls.
    [[nodiscard]] HANDLE get() const { return m_file.get(); }
    /// Why it could not be opened.
    [[nodiscard]] DWORD error() const { return m_error; }
    /// False where the file system grants no such lock, as on most network shares and under Wine.
    [[nodiscard]] bool yields() const { return m_isLocked; }

private:
    bool open(const QString& ntPath, ULONG options);
    bool lock(DWORD level);
    void close();

    Handle m_file;
    DWORD m_error = ERROR_SUCCESS;
    bool m_isLocked = false;
    // The request for the lock stays pending while the lock is held. Windows writes to these when it ends.
    Handle m_lockEnded{::CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    OVERLAPPED m_request{};
    REQUEST_OPLOCK_OUTPUT_BUFFER m_outcome{};
};

} // namespace tw::platform

#include "platform/windows/yielding_handle.h"

namespace tw::platform {

DWORD errorFromStatus(NTSTATUS status) {
    constexpr auto kDeletePending = NTSTATUS(0xC0000056); // Windows would translate it to "access denied".
    return status == kDeletePending ? ERROR_FILE_NOT_FOUND : ::RtlNtStatusToDosError(status);
}

NtName::NtName(QString name) : m_name(std::move(name)) {
    m_text.Buffer = reinterpret_cast<wchar_t*>(m_name.data());
    m_text.Length = m_text.MaximumLength = USHORT(m_name.size() * qsizetype(sizeof(wchar_t)));
    m_object.Length = sizeof m_object;
    m_object.ObjectName = &m_text;
    m_object.Attributes = OBJ_CASE_INSENSITIVE;
}

YieldingHandle::YieldingHandle(const QString& ntPath, Kind kind) {
    constexpr ULONG kOpenRequiringOplock = 0x00010000; // Nothing can come between the opening and the lock.
    constexpr DWORD kShared = OPLOCK_LEVEL_CACHE_READ | OPLOCK_LEVEL_CACHE_HANDLE;
    // This level also holds back a program that replaces the file. It is refused while a writer has the file open.
    constexpr DWORD kExclusive = kShared | OPLOCK_LEVEL_CACHE_WRITE;
    const ULONG options = kind == Folder ? FILE_DIRECTORY_FILE : FILE_NON_DIRECTORY_FILE;
    for (const DWORD level : {kExclusive, kShared}) {
        if (kind == Folder && level == kExclusive)
            continue;
        if (!open(ntPath, options | kOpenRequiringOplock))
            break;
        if (lock(level))
            return;
        const bool isLevelRefused = ::GetLastError() == ERROR_OPLOCK_NOT_GRANTED;
        close(); // Other programs may be waiting for the lock that this handle has announced.
        if (!isLevelRefused)
            break;
    }
    // The first way also fails while another reader holds a lock. This one waits until that reader gives way.
    if (open(ntPath, options) && (kind == Folder || !lock(kExclusive)))
        lock(kShared);
}

bool YieldingHandle::open(const QString& ntPath, ULONG options) {
    NtName name(ntPath);
    IO_STATUS_BLOCK outcome{};
    HANDLE opened = nullptr;
    const NTSTATUS status = ::NtOpenFile(&opened, FILE_READ_DATA | FILE_READ_ATTRIBUTES | SYNCHRONIZE, name.object(),
                                         &outcome, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, options);
    m_error = errorFromStatus(status);
    m_file = Handle(status >= 0 ? opened : nullptr);
    return bool(m_file);
}

bool YieldingHandle::lock(DWORD level) {
    REQUEST_OPLOCK_INPUT_BUFFER wanted{.StructureVersion = REQUEST_OPLOCK_CURRENT_VERSION,
                                       .StructureLength = sizeof wanted,
                                       .RequestedOplockLevel = level,
                                       .Flags = REQUEST_OPLOCK_INPUT_FLAG_REQUEST};
    m_request = {};
    m_request.hEvent = m_lockEnded.get();
    m_isLocked = m_lockEnded &&
                 !::DeviceIoControl(m_file.get(), FSCTL_REQUEST_OPLOCK, &wanted, sizeof wanted, &m_outcome,
                                    sizeof m_outcome, nullptr, &m_request) &&
                 ::GetLastError() == ERROR_IO_PENDING;
    return m_isLocked;
}

void YieldingHandle::close() {
    m_file.close(); // This ends the lock, and lets through whoever was held back.
    if (std::exchange(m_isLocked, false))
        ::WaitForSingleObject(m_lockEnded.get(), INFINITE);
}

} // namespace tw::platform

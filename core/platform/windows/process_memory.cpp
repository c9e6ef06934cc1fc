#include "platform/windows/process_memory.h"

#include "platform/windows/opened_process.h"

#include <array>

#include <tlhelp32.h>

namespace tw::platform {
namespace {

// Windows' structures, for a process whose pointers are `Pointer`s.
template <typename Pointer>
struct ForeignText {
    quint16 bytes;
    quint16 capacity;
    Pointer address;
};

/// The start of the process environment block (PEB).
template <typename Pointer>
struct ForeignBlock {
    std::array<Pointer, 4> unused;
    Pointer parameters;
};

/// The start of RTL_USER_PROCESS_PARAMETERS.
template <typename Pointer>
struct ForeignParameters {
    std::array<quint32, 4> header;
    Pointer console;
    quint32 consoleFlags;
    Pointer input;
    Pointer output;
    Pointer error;
    ForeignText<Pointer> folder;
    Pointer folderHandle;
    ForeignText<Pointer> libraryPath;
    ForeignText<Pointer> image;
    ForeignText<Pointer> commandLine;
    Pointer environment;
    std::array<quint32, 9> window;
    std::array<ForeignText<Pointer>, 4> startTexts;
    std::array<std::array<Pointer, sizeof(Pointer) == 8 ? 3 : 4>, 32> driveFolders;
    Pointer environmentBytes;
};
static_assert(offsetof(ForeignParameters<quint64>, commandLine) == 0x70 &&
              offsetof(ForeignParameters<quint64>, environmentBytes) == 0x3F0);
static_assert(offsetof(ForeignParameters<quint32>, commandLine) == 0x40 &&
              offsetof(ForeignParameters<quint32>, environmentBytes) == 0x290);

bool readForeign(const Handle& process, quint64 address, void* into, size_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in the other process
    return ::ReadProcessMemory(process.get(), reinterpret_cast<const void*>(address), into, bytes, nullptr) != 0;
}

QString readForeignText(const Handle& process, quint64 address, quint64 bytes) {
    constexpr quint64 kLongestText = 4 << 20;
    QString text(qsizetype(qMin(bytes, kLongestText) / 2), u'\0');
    return readForeign(process, address, text.data(), 2 * size_t(text.size())) ? text : QString();
}

/// Calls `use` with the process and its ForeignParameters, if those can be read.
template <typename Use>
void withParametersOf(const ProcessId& id, Use use) {
    const Handle process = openProcess(id, PROCESS_VM_READ);
    const auto readAt = [&]<typename Pointer>(Pointer address) {
        ForeignBlock<Pointer> block{};
        ForeignParameters<Pointer> parameters{};
        if (readForeign(process, address, &block, sizeof(block)) &&
            readForeign(process, block.parameters, &parameters, sizeof(parameters)))
            use(process, parameters);
    };
    ULONG_PTR narrow = 0;
    PROCESS_BASIC_INFORMATION basic{};
    if (!process)
        return;
    // A 32-bit process has both kinds of block, and keeps only the narrow one up to date.
    ::NtQueryInformationProcess(process.get(), ProcessWow64Information, &narrow, sizeof(narrow), nullptr);
    if (narrow != 0)
        readAt(quint32(narrow));
    else if (NT_SUCCESS(
                 ::NtQueryInformationProcess(process.get(), ProcessBasicInformation, &basic, sizeof(basic), nullptr)))
        readAt(reinterpret_cast<quint64>(basic.PebBaseAddress));
}

} // namespace

std::optional<ProcessParameters> parametersOf(const ProcessId& id) {
    std::optional<ProcessParameters> found;
    withParametersOf(id, [&](const Handle& process, const auto& parameters) {
        found = {readForeignText(process, parameters.folder.address, parameters.folder.bytes),
                 readForeignText(process, parameters.environment, parameters.environmentBytes), parameters.output,
                 parameters.error, (parameters.consoleFlags & 1) != 0};
    });
    return found;
}

QString commandLineOf(const ProcessId& id) {
    constexpr auto kCommandLineInformation = PROCESSINFOCLASS(60);
    const Handle limited = openProcess(id, 0);
    const std::vector<char> answer = askNtdll(2048, [&](void* buffer, ULONG size, ULONG* needed) {
        return ::NtQueryInformationProcess(limited.get(), kCommandLineInformation, buffer, size, needed);
    });
    if (!answer.empty()) {
        const auto* text = reinterpret_cast<const UNICODE_STRING*>(answer.data());
        return QString::fromWCharArray(text->Buffer, text->Length / 2);
    }
    QString line; // Wine lacks that query.
    withParametersOf(id, [&](const Handle& process, const auto& parameters) {
        line = readForeignText(process, parameters.commandLine.address, parameters.commandLine.bytes);
    });
    return line;
}

QStringList modulesOf(const ProcessId& id) {
    const Handle process = openProcess(id, 0); // While it is open, the pid cannot pass to another process.
    const Handle snapshot(process ? ::CreateToolhelp32Snapshot(TH32CS_SNAPMODULE | TH32CS_SNAPMODULE32, DWORD(id.pid))
                                  : nullptr);
    QStringList paths;
    MODULEENTRY32W entry{.dwSize = sizeof(MODULEENTRY32W)};
    for (BOOL isFound = snapshot && ::Module32FirstW(snapshot.get(), &entry); isFound;
         isFound = ::Module32NextW(snapshot.get(), &entry))
        paths += QString::fromWCharArray(entry.szExePath);
    return paths;
}

} // namespace tw::platform

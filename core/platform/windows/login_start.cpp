#include "platform/login_start.h"

#include "base/language.h"
#include "platform/desktop.h"
#include "platform/desktop_entries.h"

#include <QFile>

#include <array>
#include <string>

#include <windows.h>

// At each login, Explorer starts the commands in the user's Run key.
namespace tw::platform {
namespace {

constexpr const wchar_t* kRunValueName = L"Trainwatch watcher";
constexpr qsizetype kLongestRunCommand = 260;

std::wstring loginKey(const wchar_t* name) {
    return qEnvironmentVariable(kLoginPlaceVariable, uR"(Software\Microsoft\Windows\CurrentVersion)"_s).toStdWString() +
           L'\\' + name;
}

std::wstring runKey() { return loginKey(L"Run"); }
/// Where Task Manager and Settings note that the user has switched an entry off.
std::wstring runApprovalKey() { return loginKey(LR"(Explorer\StartupApproved\Run)"); }

bool isRunEntrySwitchedOff() {
    std::array<BYTE, 64> approval{};
    DWORD size = sizeof approval;
    return RegGetValueW(HKEY_CURRENT_USER, runApprovalKey().c_str(), kRunValueName, RRF_RT_REG_BINARY, nullptr,
                        approval.data(), &size) == ERROR_SUCCESS &&
           (approval[0] & 1) != 0;
}

Problem runKeyProblem(const QString& cause) {
    return {Problem::NotWritten, uR"(HKEY_CURRENT_USER\)"_s + QString::fromStdWString(runKey()), cause};
}

} // namespace

bool startsAtLogin() {
    return RegGetValueW(HKEY_CURRENT_USER, runKey().c_str(), kRunValueName, RRF_RT_ANY, nullptr, nullptr, nullptr) ==
               ERROR_SUCCESS &&
           !isRunEntrySwitchedOff();
}

std::optional<Problem> setStartAtLogin(const QStringList& command) {
    LSTATUS status = ERROR_SUCCESS;
    if (command.isEmpty()) {
        status = RegDeleteKeyValueW(HKEY_CURRENT_USER, runKey().c_str(), kRunValueName);
    } else {
        const QString window = programBesideThis(u"trainwatch"_s);
        if (!QFile::exists(window))
            return Problem{Problem::Missing, window};
        const QString value = runKeyValue(window, command);
        if (value.size() > kLongestRunCommand)
            return runKeyProblem(Tr::tr("Windows starts no command of more than 260 characters at login."));
        status = RegSetKeyValueW(HKEY_CURRENT_USER, runKey().c_str(), kRunValueName, REG_SZ,
                                 value.toStdWString().c_str(), DWORD((value.size() + 1) * sizeof(wchar_t)));
    }
    if (status != ERROR_SUCCESS && status != ERROR_FILE_NOT_FOUND)
        return runKeyProblem(qt_error_string(status));
    RegDeleteKeyValueW(HKEY_CURRENT_USER, runApprovalKey().c_str(), kRunValueName);
    return std::nullopt;
}

} // namespace tw::platform

#include "platform/desktop.h"

#include "base/threads.h"
#include "platform/windows/hidden_window.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

#include <array>
#include <memory>
#include <thread>
#include <vector>

#include <windows.h>

namespace tw::platform {
namespace {

/// After five seconds Windows would tell the user that this program holds up the logout.
constexpr DWORD kTimeToEndAtLogoutMs = 4500;

/// Has a child inherit its three standard handles alone. With a copy of the pipe that this program writes to, it would
/// keep the reader of that pipe waiting for as long as it runs.
class StandardHandlesOnly {
public:
    void applyTo(QProcess::CreateProcessArguments& call) {
        m_startup = {.StartupInfo = *call.startupInfo};
        m_startup.StartupInfo.cb = sizeof m_startup;
        m_handles = {call.startupInfo->hStdInput, call.startupInfo->hStdOutput, call.startupInfo->hStdError};
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        m_attributes.resize(size);
        m_startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(m_attributes.data());
        if (InitializeProcThreadAttributeList(m_startup.lpAttributeList, 1, 0, &size) &&
            UpdateProcThreadAttribute(m_startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, m_handles.data(),
                                      sizeof m_handles, nullptr, nullptr)) {
            call.startupInfo = &m_startup.StartupInfo;
            call.flags |= EXTENDED_STARTUPINFO_PRESENT;
        }
    }

private:
    STARTUPINFOEXW m_startup{};
    std::array<HANDLE, 3> m_handles{};
    std::vector<std::byte> m_attributes;
};

/// The server of OpenSSH ends a session's job object with the session, but lets a process leave it.
bool mayChildrenLeaveJob() {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    return QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &limits, sizeof limits, nullptr) &&
           (limits.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_BREAKAWAY_OK) != 0;
}

/// A request to close is what `taskkill` sends without /F.
void onSessionMessage(unsigned message, quintptr isEnding, qintptr /*reason*/) {
    if (message != WM_CLOSE && (message != WM_ENDSESSION || isEnding == 0))
        return;
    QMetaObject::invokeMethod(
        QCoreApplication::instance(), [] { QCoreApplication::exit(); }, Qt::QueuedConnection);
    if (message == WM_ENDSESSION)
        Sleep(kTimeToEndAtLogoutMs); // Windows ends the program as soon as this message is answered.
}

} // namespace

QString programBesideThis(const QString& name) {
    return QCoreApplication::applicationDirPath() + u'/' + name + ".exe"_L1;
}

void prepareToDetach(QProcess& child) {
    child.setCreateProcessArgumentsModifier(
        [handles = std::make_shared<StandardHandlesOnly>()](QProcess::CreateProcessArguments* call) {
            call->flags |= CREATE_NO_WINDOW | (mayChildrenLeaveJob() ? CREATE_BREAKAWAY_FROM_JOB : 0);
            handles->applyTo(*call);
        });
}

std::optional<Problem> setProgramUnderAlias(QProcess& child, const QString& program, const QString& alias) {
    child.setProgram(alias);
    child.setCreateProcessArgumentsModifier(
        [earlier = child.createProcessArgumentsModifier(),
         path = QDir::toNativeSeparators(program).toStdWString()](QProcess::CreateProcessArguments* call) {
            if (earlier)
                earlier(call);
            call->applicationName = path.c_str();
        });
    return std::nullopt;
}

void quitAtLogout() {
    // A console program that has loaded user32.dll gets no console event at logout. Only its windows are told.
    if (!canStartThreads(1))
        return;
    std::thread([] {
        const HiddenWindow window(L"TrainwatchSession", onSessionMessage);
        for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;)
            DispatchMessageW(&message);
    }).detach();
}

void letOtherWindowComeToFront() { AllowSetForegroundWindow(ASFW_ANY); }

} // namespace tw::platform

#include "platform/windows/balloon.h"

#include "base/literals.h"

#include <QCoreApplication>
#include <QDir>

#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

namespace tw::platform {
namespace {

constexpr UINT kIconEventMessage = WM_APP + 1;
constexpr DWORD kAwayAfterMs = 60'000;

HICON iconOfThisProgram() {
    static HICON icon = [] {
        const QString program = QDir::toNativeSeparators(QCoreApplication::applicationFilePath());
        HICON found = nullptr;
        ExtractIconExW(program.toStdWString().c_str(), 0, &found, nullptr, 1);
        return found ? found : LoadIconW(nullptr, IDI_INFORMATION);
    }();
    return icon;
}

NOTIFYICONDATAW iconDataOf(const HiddenWindow& window) {
    NOTIFYICONDATAW data{};
    data.cbSize = sizeof data;
    data.hWnd = static_cast<HWND>(window.handle());
    return data;
}

} // namespace

bool Balloon::show(const QString& title, const QString& body, bool isUrgent) {
    if (!m_window) {
        m_window.emplace(L"TrainwatchNotices", [this](unsigned message, quintptr /*icon*/, qintptr event) {
            if (message == kIconEventMessage)
                onIconEvent(LOWORD(event));
        });
    }
    NOTIFYICONDATAW data = iconDataOf(*m_window);
    data.uFlags = NIF_ICON | NIF_MESSAGE | NIF_TIP | NIF_SHOWTIP;
    data.uCallbackMessage = kIconEventMessage;
    data.hIcon = iconOfThisProgram();
    data.uVersion = NOTIFYICON_VERSION_4;
    u"Trainwatch"_s.toWCharArray(data.szTip);
    // Adding fails if the icon is there already. Explorer forgets icons when it restarts, so it is tried each time.
    if (Shell_NotifyIconW(NIM_ADD, &data))
        Shell_NotifyIconW(NIM_SETVERSION, &data);
    data.uFlags = NIF_INFO | NIF_SHOWTIP;
    data.dwInfoFlags = isUrgent ? NIIF_WARNING : NIIF_INFO;
    title.left(kLongestTitle).toWCharArray(data.szInfoTitle);
    (body.isEmpty() ? u" "_s : body.left(kLongestBody)).toWCharArray(data.szInfo); // No text would mean no balloon.
    if (Shell_NotifyIconW(NIM_MODIFY, &data))
        return true;
    remove();
    return false;
}

void Balloon::remove() {
    if (!m_window)
        return;
    NOTIFYICONDATAW data = iconDataOf(*m_window);
    Shell_NotifyIconW(NIM_DELETE, &data);
    m_window.reset();
}

void Balloon::onIconEvent(unsigned event) const {
    if (event == NIN_BALLOONUSERCLICK || event == NIN_SELECT || event == NIN_KEYSELECT)
        m_onEnd(true);
    else if (event == NIN_BALLOONTIMEOUT)
        m_onEnd(false);
}

bool hasTaskbar() { return FindWindowW(L"Shell_TrayWnd", nullptr) != nullptr; }

bool isUserAway() {
    QUERY_USER_NOTIFICATION_STATE state{};
    LASTINPUTINFO input{.cbSize = sizeof input};
    return (SUCCEEDED(SHQueryUserNotificationState(&state)) && state == QUNS_NOT_PRESENT) ||
           (GetLastInputInfo(&input) && GetTickCount() - input.dwTime > kAwayAfterMs);
}

} // namespace tw::platform

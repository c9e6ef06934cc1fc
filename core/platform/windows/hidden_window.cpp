#include "platform/windows/hidden_window.h"

#include <windows.h>

namespace tw::platform {
namespace {

LRESULT CALLBACK passToListener(HWND window, UINT message, WPARAM wParam, LPARAM lParam) {
    if (const auto* listener = reinterpret_cast<HiddenWindow::Listener*>(GetWindowLongPtrW(window, GWLP_USERDATA)))
        (*listener)(message, wParam, lParam);
    // By default, a request to close would destroy the window.
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, wParam, lParam);
}

} // namespace

HiddenWindow::HiddenWindow(const wchar_t* name, Listener listener) : m_listener(std::move(listener)) {
    const WNDCLASSW type{.lpfnWndProc = passToListener, .hInstance = GetModuleHandleW(nullptr), .lpszClassName = name};
    RegisterClassW(&type); // It fails, and does no harm, from the second window on.
    HWND window = CreateWindowExW(0, name, L"", WS_OVERLAPPED, 0, 0, 0, 0, nullptr, nullptr, type.hInstance, nullptr);
    SetWindowLongPtrW(window, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(&m_listener));
    m_handle = window;
}

HiddenWindow::~HiddenWindow() { DestroyWindow(static_cast<HWND>(m_handle)); }

} // namespace tw::platform

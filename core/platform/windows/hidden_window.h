#pragma once

#include <QtGlobal>

#include <functional>

namespace tw::platform {

/// A window that is never shown, for the messages that Windows sends only to top-level windows. They arrive through the
/// message loop of the thread that made it.
class HiddenWindow {
public:
    using Listener = std::function<void(unsigned message, quintptr wParam, qintptr lParam)>;

    /// `name` is its class, by which other programs can find it.
    HiddenWindow(const wchar_t* name, Listener listener);
    ~HiddenWindow();
    Q_DISABLE_COPY_MOVE(HiddenWindow)

    /// Its HWND, or null if it could not be made.
    [[nodiscard]] void* handle() const { return m_handle; }

private:
    Listener m_listener;
    void* m_handle = nullptr;
};

} // namespace tw::platform

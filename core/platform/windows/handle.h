#pragma once

#include <windows.h>

#include <utility>

namespace tw::platform {

/// Owns a handle that CloseHandle() closes. Null and INVALID_HANDLE_VALUE both stand for a failure to open one.
class Handle {
public:
    Handle() = default;
    explicit Handle(HANDLE handle) : m_handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    Handle(Handle&& other) noexcept : m_handle(std::exchange(other.m_handle, nullptr)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(m_handle, other.m_handle);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { close(); }

    explicit operator bool() const { return m_handle != nullptr; }
    [[nodiscard]] HANDLE get() const { return m_handle; }
    /// For a function that gives a handle through a pointer.
    [[nodiscard]] HANDLE* receive() {
        close();
        return &m_handle;
    }
    void close() {
        if (m_handle)
            ::CloseHandle(std::exchange(m_handle, nullptr));
    }

private:
    HANDLE m_handle = nullptr;
};

} // namespace tw::platform

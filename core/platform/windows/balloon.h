#pragma once

#include "platform/windows/hidden_window.h"

#include <QString>

#include <optional>

namespace tw::platform {

/// A message of the taskbar's notification area. Windows shows one only for an icon there, so this has an icon from
/// show() until remove(). It needs an event loop, but no window of Qt's.
class Balloon {
public:
    static constexpr qsizetype kLongestTitle = 63;
    static constexpr qsizetype kLongestBody = 255;

    explicit Balloon(std::function<void(bool isClicked)> onEnd) : m_onEnd(std::move(onEnd)) {}
    ~Balloon() { remove(); }
    Q_DISABLE_COPY_MOVE(Balloon)

    /// Replaces the message that is shown. False where there is no taskbar, as in a session of SSH.
    [[nodiscard]] bool show(const QString& title, const QString& body, bool isUrgent);
    void remove();

private:
    void onIconEvent(unsigned event) const;

    std::function<void(bool isClicked)> m_onEnd;
    std::optional<HiddenWindow> m_window; ///< There is one while there is an icon.
};

[[nodiscard]] bool hasTaskbar();
/// True while the screen is locked, or when no key or mouse has been touched for a minute.
[[nodiscard]] bool isUserAway();

} // namespace tw::platform

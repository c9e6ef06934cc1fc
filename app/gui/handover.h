#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

// A second start of the program gives its runs to the window that is open.
namespace tw::gui {

struct Handover {
    QStringList paths;
    QString workingFolder;
    bool compares = false;
};

/// False unless a window of this user, on this display and with these settings, has taken it.
[[nodiscard]] bool handOver(const Handover& handover);

/// Listens while `window` exists. Of several windows only one listens. Once that is gone, the next to be in front takes
/// its place.
void takeHandovers(QObject* window, const std::function<void(const Handover&)>& take);

} // namespace tw::gui

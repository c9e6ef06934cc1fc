#pragma once

#include <QStringList>

#include <functional>

class QObject;

namespace tw {

/// For as long as `owner` lives, calls `found` with the host's name whenever a WSL distribution is newly seen to run.
/// Does nothing on a system without WSL.
void watchForWslHosts(QObject* owner, const std::function<void(const QString&)>& found);

} // namespace tw

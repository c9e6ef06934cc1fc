#pragma once

#include <QString>

namespace tw {

/// True if `path` is on a Windows share, and `known` is not on a share of the same server.
[[nodiscard]] bool isOnOtherServer(const QString& path, const QString& known);

/// Whether a path that a run's files name may be looked up, when the run is at `run`. Windows logs in, with the user's
/// credentials, to any server that a path names, so a downloaded run must not be able to name one.
[[nodiscard]] bool mayLookUp(const QString& named, const QString& run);

} // namespace tw

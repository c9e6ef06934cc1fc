#pragma once

#include <QString>

namespace tw {

/// A path with its host: `gpu1:/data/run`. On this machine it is the bare path.
struct HostPath {
    QString host;
    QString path;

    /// The host is empty unless the text begins with a host's name and a colon.
    [[nodiscard]] static HostPath parse(const QString& text);
    [[nodiscard]] QString text() const;
};

} // namespace tw

#pragma once

#include "model/host_path.h"

#include <QHashFunctions>
#include <QStringList>

namespace tw {

/// Names one run among those of all hosts. It is not a path to read from: a folder can hold several runs, and a task
/// that has only just started has no folder.
struct RunId {
    QString host; ///< Empty for this machine.
    QString key;  ///< What the host's monitor calls the run. Empty for no run.

    [[nodiscard]] bool isEmpty() const { return key.isEmpty(); }
    /// The form that is stored in the preferences and sent in notices.
    [[nodiscard]] QString text() const { return HostPath{host, key}.text(); }
    [[nodiscard]] static RunId fromText(const QString& text) {
        const HostPath parts = HostPath::parse(text);
        return {parts.host, parts.path};
    }

    bool operator==(const RunId&) const = default;
    bool operator<(const RunId& other) const { return std::tie(host, key) < std::tie(other.host, other.key); }
};
using RunIds = QList<RunId>;

inline size_t qHash(const RunId& id, size_t seed = 0) { return qHashMulti(seed, id.host, id.key); }

} // namespace tw

#pragma once

#include <QString>

#include <optional>

namespace tw {

/// One piece of news about a run. Title and body are translated plain text, and may quote a log.
struct Notice {
    QString runId;
    QString runName;
    QString event; ///< A stateName(), a finding's kind, or `test`.
    QString title;
    QString body;
    bool isUrgent = false;
    std::optional<qint64> step;
};

} // namespace tw

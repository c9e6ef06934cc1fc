#pragma once

#include <QString>

namespace tw {

/// What a trainer that keeps such a record says of its own state.
struct ReportedStatus {
    enum Status : quint8 { None, Queued, Running, Completed, Failed, Interrupted };

    Status status = None;
    qint64 heartbeatMs = 0;
    QString cause;    ///< Of a failure, with secrets masked.
    QString fileName; ///< Of the record, in the run's folder.
};

} // namespace tw

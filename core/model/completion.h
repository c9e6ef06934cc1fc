#pragma once

#include <QList>
#include <QMap>
#include <QString>

namespace tw {

/// One answer that the policy gave during reinforcement learning. Its texts have their secrets masked.
struct Completion {
    qint64 serial = 0; ///< Counts up by one through the run's completions.
    qint64 step = 0;
    QString prompt;
    QString text;
    QMap<QString, double> figures; ///< Its rewards and its advantage, under the names that the trainer logged.

    bool operator==(const Completion& other) const {
        return serial == other.serial && step == other.step && text == other.text;
    }
};

using Completions = QList<Completion>;

} // namespace tw

#pragma once

#include "engine/stop_rules.h"
#include "model/run_snapshot.h"

namespace tw {

/// Says when one task is to be stopped, as the user asked in advance. It stops nothing itself, and goes only by a
/// run that is known to be the task's: see GuardRules::obstacleFor().
class Guard {
public:
    /// The kinds of finding that it can act on.
    [[nodiscard]] static QStringList knownKinds();

    GuardRules rules;

    /// Call with each snapshot, and every second or so. The first one arms it. Gives the kind of the
    /// finding, or an empty string after the checkpoint.
    [[nodiscard]] std::optional<QString> check(const RunSummary& run, qint64 nowMs);

private:
    [[nodiscard]] std::optional<QString> checkFindings(const RunSummary& run, qint64 nowMs);
    [[nodiscard]] bool hasSaved(const RunSummary& run, qint64 nowMs);

    QString m_folder; ///< Of the run that the members below describe.
    qint64 m_armedMs = 0;
    std::optional<qint64> m_armedStep;
    std::optional<Checkpoints> m_known;
    qint64 m_awaitedFrom = 0;
    qint64 m_savedMs = 0;
};

} // namespace tw

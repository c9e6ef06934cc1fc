#pragma once

#include "trainers/trainer.h"

namespace tw {

/// Follows the JSON files that a trainer rewrites whole. One that is caught half written keeps its last good reading.
class DocumentSource {
public:
    /// True if the history or the problems changed.
    bool poll(const Host& host, const Trainer& trainer, const QStringList& paths, const QList<Result<FileInfo>>& infos);

    [[nodiscard]] History& history() { return m_history; }
    [[nodiscard]] qint64 modifiedMs() const { return m_modifiedMs; }
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    QList<FileInfo> m_infos;
    History m_history;
    bool m_hasHistory = false;
    qint64 m_modifiedMs = 0;
    Problems m_problems;
};

} // namespace tw

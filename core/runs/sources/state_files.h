#pragma once

#include "base/documents.h"
#include "base/paths.h"
#include "discovery/run_folder.h"

namespace tw {

/// Follows the JSON files that a trainer rewrites whole. One that is caught half written keeps its last good reading.
class StateFiles {
public:
    /// True if anything may differ.
    bool poll(const Host& host, const Trainer& trainer, const RunListing& listing,
              const std::map<QString, Result<FileInfo>>& infos) {
        constexpr qint64 kRewritingMs = 5000;
        QList<FileInfo> now;
        qint64 modifiedMs = 0;
        for (const QString& path : listing.documents)
            modifiedMs = qMax(modifiedMs, now.emplaceBack(infos.at(path).valueOr({})).modifiedMs);
        if (!listing.isComplete || std::exchange(m_infos, now) == now)
            return false;
        QMap<QString, QVariantMap> documents;
        Problems problems;
        FilePoints points;
        const auto readWithPoints = trainer.code().readDocumentAndPoints;
        for (const QString& path : listing.documents) {
            if (const auto document = readWithPoints ? readWithPoints(host, path, points) : readDocument(host, path))
                documents[baseName(path)] = *document;
            else
                problems += document.problem();
        }
        if (std::ranges::count(problems, Problem::Busy, &Problem::kind) > 0) {
            m_infos.clear(); // Try again at the next poll, even if nothing changes.
            return !m_hasHistory && std::exchange(m_problems, problems) != problems;
        }
        if (m_hasHistory && !problems.isEmpty()) {
            if (qAbs(host.nowMs() - modifiedMs) >= kRewritingMs)
                return std::exchange(m_problems, problems) != problems;
            m_infos.clear(); // Probably being rewritten: read it again at the next poll, and report nothing yet.
            return false;
        }
        m_history = trainer.code().readDocuments(documents);
        if (readWithPoints)
            m_history.points = std::move(points);
        m_hasHistory = !documents.isEmpty();
        m_modifiedMs = modifiedMs;
        m_problems = problems;
        return true;
    }

    [[nodiscard]] Launches launches() {
        if (m_modifiedMs <= 0)
            return {};
        return {{.modifiedMs = m_modifiedMs,
                 .points = sectionsOf(m_history.points),
                 .results = m_history.results,
                 .progress = {
                     .step = m_history.step, .maxSteps = m_history.maxSteps, .isCompletion = m_history.hasLeftLoop}}};
    }
    [[nodiscard]] const ReportedStatus& status() const { return m_history.record; }
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    QList<FileInfo> m_infos;
    History m_history;
    bool m_hasHistory = false;
    qint64 m_modifiedMs = 0;
    Problems m_problems;
};

} // namespace tw

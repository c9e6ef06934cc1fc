#pragma once

#include "base/documents.h"
#include "base/paths.h"
#include "runs/sources/format_reader.h"

namespace tw {

/// Follows the JSON files that a trainer rewrites whole. One that is caught half written keeps its last good reading.
class DocumentsReader : public FormatReader {
    bool poll(SourcePoll& poll) override {
        constexpr qint64 kRewritingMs = 5000;
        QList<FileInfo> now;
        qint64 modifiedMs = 0;
        for (const QString& path : poll.listing.documents)
            modifiedMs = qMax(modifiedMs, now.emplaceBack(poll.infos.at(path).valueOr({})).modifiedMs);
        if (!poll.listing.isComplete || std::exchange(m_infos, now) == now)
            return false;
        QMap<QString, QVariantMap> documents;
        Problems problems;
        for (const QString& path : poll.listing.documents) {
            if (const auto document = readDocument(poll.host, path))
                documents[baseName(path)] = *document;
            else
                problems += document.problem();
        }
        if (m_hasHistory && !problems.isEmpty()) {
            if (qAbs(poll.host.nowMs() - modifiedMs) >= kRewritingMs)
                return std::exchange(m_problems, problems) != problems;
            m_infos.clear(); // Probably being rewritten: read it again at the next poll, and report nothing yet.
            return false;
        }
        m_history = poll.trainer.code().readDocuments(documents);
        m_hasHistory = !documents.isEmpty();
        m_modifiedMs = modifiedMs;
        m_problems = problems;
        return true;
    }

    void addTo(FileContents& contents) override {
        if (m_modifiedMs <= 0)
            return;
        if (std::vector<Section> points = sectionsOf(m_history.points); !points.empty())
            contents.documents.push_back({.modifiedMs = m_modifiedMs,
                                          .points = std::move(points),
                                          .results = m_history.results,
                                          .progress = {.step = m_history.step, .maxSteps = m_history.maxSteps}});
        contents.record = m_history.record;
    }

    [[nodiscard]] Problems otherProblems() const override { return m_problems; }

    QList<FileInfo> m_infos;
    History m_history;
    bool m_hasHistory = false;
    qint64 m_modifiedMs = 0;
    Problems m_problems;
};

} // namespace tw

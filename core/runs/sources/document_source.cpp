#include "runs/sources/document_source.h"

#include "base/documents.h"
#include "base/paths.h"

#include <QDateTime>

namespace tw {

bool DocumentSource::poll(const Host& host, const Trainer& trainer, const QStringList& paths,
                          const QList<Result<FileInfo>>& infos) {
    constexpr qint64 kRewritingMs = 5000;
    QList<FileInfo> now;
    for (const auto& info : infos)
        now += info.valueOr({});
    if (std::exchange(m_infos, now) == now)
        return false;
    QMap<QString, QVariantMap> documents;
    Problems problems;
    qint64 modifiedMs = 0;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        modifiedMs = qMax(modifiedMs, now[index].modifiedMs);
        if (const auto document = readDocument(host, paths[index]))
            documents[baseName(paths[index])] = *document;
        else
            problems += document.problem();
    }
    if (m_hasHistory && !problems.isEmpty()) {
        if (qAbs(host.nowMs() - modifiedMs) >= kRewritingMs)
            return std::exchange(m_problems, problems) != problems;
        m_infos.clear(); // Probably caught in the act: look again, and say nothing yet.
        return false;
    }
    m_history = trainer.code().readDocuments(documents);
    m_hasHistory = !documents.isEmpty();
    m_modifiedMs = modifiedMs;
    m_problems = problems;
    return true;
}

} // namespace tw

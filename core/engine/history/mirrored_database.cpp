#include "engine/history/mirrored_database.h"

#include "hosts/local/stored_file.h"

#include <QFile>
#include <QFileInfo>

namespace tw {

MirroredDatabase::MirroredDatabase(const QString& name, const char* schema)
    : m_paths{name + ".db"_L1, name + "-mirror.db"_L1}, m_schema(schema) {}

bool MirroredDatabase::isMissing(size_t file) const {
    return QFileInfo(m_paths[file]).size() == 0 && QFileInfo(m_paths[1 - file]).size() > 0;
}

std::optional<Problem> MirroredDatabase::restore(size_t file) const {
    const QString& other = m_paths[1 - file];
    std::optional<Problem> problem = StoredDatabase::check(other);
    if (!problem && QFileInfo(other).size() > 0)
        return StoredDatabase::copy(other, m_paths[file]);
    if (problem && !StoredDatabase::isDamage(problem))
        return problem;
    const QString kept = m_paths[0] + ".damaged"_L1;
    QFile::remove(kept);
    QFile::rename(m_paths[isMissing(0) ? 1 : 0], kept);
    for (const QString& path : m_paths)
        (void)StoredDatabase::remove(path);
    return Problem{Problem::HistoryLost, m_paths[0], kept};
}

std::optional<Problem> MirroredDatabase::write(const StoredDatabase::Work& work) const {
    const StoreLock lock(m_paths[0]);
    std::optional<Problem> first;
    for (const size_t file : {0U, 1U}) {
        const bool isGone = isMissing(file);
        std::optional<Problem> problem = isGone ? std::nullopt : StoredDatabase::write(m_paths[file], m_schema, work);
        if (isGone || StoredDatabase::isDamage(problem)) {
            problem = restore(file);
            if (!problem || problem->kind == Problem::HistoryLost) {
                const auto again = StoredDatabase::write(m_paths[file], m_schema, work);
                problem = problem ? problem : again;
            }
        }
        first = first ? first : problem;
    }
    return first;
}

std::optional<Problem> MirroredDatabase::read(const StoredDatabase::Work& work) const {
    if (isMissing(0))
        return StoredDatabase::read(m_paths[1], work);
    std::optional<Problem> problem = StoredDatabase::read(m_paths[0], work);
    if (problem && QFileInfo(m_paths[1]).size() > 0 && !StoredDatabase::read(m_paths[1], work))
        problem.reset();
    return problem;
}

std::optional<Problem> MirroredDatabase::check() const {
    for (const size_t file : {0U, 1U}) {
        if (StoredDatabase::isDamage(StoredDatabase::check(m_paths[file]))) {
            const StoreLock lock(m_paths[0]);
            return restore(file);
        }
    }
    return std::nullopt;
}

std::optional<Problem> MirroredDatabase::remove() const {
    const StoreLock lock(m_paths[0]);
    for (const QString& path : {m_paths[0], m_paths[1], QString(m_paths[0] + ".damaged"_L1)}) {
        if (auto problem = StoredDatabase::remove(path))
            return problem;
    }
    return std::nullopt;
}

qint64 MirroredDatabase::bytes() const { return QFileInfo(m_paths[0]).size() + QFileInfo(m_paths[1]).size(); }

} // namespace tw

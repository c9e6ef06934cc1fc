#pragma once

#include "base/clock.h"
#include "hosts/remote/shell_connection.h"

namespace tw {

/// Lists and stats remote files. The queries that are asked again and again, called regular, are all renewed in one
/// exchange whose answer holds for a moment. So a poll of many quiet runs is one round trip of a few bytes.
/// A query is `L` and a folder to list, or `S` and a path to stat.
class StatCache {
public:
    /// How long an answer holds.
    static constexpr std::chrono::milliseconds kLifetime{400};

    explicit StatCache(ShellConnection& connection) : m_connection(connection) {}

    [[nodiscard]] QList<Result<QList<FileInfo>>> listAll(const QStringList& folders);
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths);
    /// Call it when the host has given newer answers in another way, so that no later answer is older than those.
    void expire();

private:
    using ResultsPtr = std::shared_ptr<const wire::StatResults>;
    struct Recurrence {
        Deadline end; ///< If the query is asked again before this, it is regular.
        bool isRegular = false;
    };

    /// For each path, results that answer that kind of query about it. Null where the host failed.
    [[nodiscard]] QList<ResultsPtr> query(QChar kind, const QStringList& paths);
    void renewRegulars();

    ShellConnection& m_connection;
    std::mutex m_mutex; ///< Held during a renewal, so that no later answer is older than an earlier one.
    std::map<QString, Recurrence> m_recurrences;
    QStringList m_regulars;    ///< Sorted. The worker keeps a copy, so that the list travels only when it changes.
    int m_regularsVersion = 0; ///< Tells whether that copy is current.
    wire::DeltaDecoder m_decoder{"files"};
    ResultsPtr m_results;
    Deadline m_expiry;
};

} // namespace tw

#pragma once

#include "hosts/remote/shell_connection.h"

#include <QDeadlineTimer>

namespace tw {

/// Answers what remote files and folders are like. Those that are asked about again and again are all looked at in one
/// exchange, whose answer holds for a moment: a poll of many quiet runs is one round trip of a few bytes.
class StatCache {
public:
    static constexpr std::chrono::milliseconds kTrust{400};

    explicit StatCache(ShellConnection& link) : m_connection(link) {}

    [[nodiscard]] QList<Result<QList<FileInfo>>> listAll(const QStringList& folders);
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths);

private:
    using FindingsPtr = std::shared_ptr<const wire::Findings>;
    struct Interest {
        QDeadlineTimer end;
        bool isRegular = false;
    };

    /// For each wish, findings that cover it. Null where the host failed.
    [[nodiscard]] QList<FindingsPtr> look(const QStringList& wishes);
    void renew();

    ShellConnection& m_connection;
    std::mutex m_mutex; ///< Held during a renewal, so that no later answer is older than an earlier one.
    std::map<QString, Interest> m_interests;
    QStringList m_covered; ///< Sorted.
    int m_coverNumber = 0;
    wire::DeltaDecoder m_mirror{"files"};
    FindingsPtr m_findings;
    QDeadlineTimer m_trustEnd{0};
};

} // namespace tw

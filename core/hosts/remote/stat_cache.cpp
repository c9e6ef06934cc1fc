#include "hosts/remote/stat_cache.h"

#include <QDeadlineTimer>

namespace tw {
namespace {

/// Longer than the pause between two polls of a live run, and shorter than that of a run that is over.
constexpr std::chrono::seconds kRegularWithin(6);

std::shared_ptr<const wire::StatResults> statResultsIn(const QByteArray& output) {
    auto results = wire::parseStatResults(output);
    return results ? std::make_shared<const wire::StatResults>(std::move(*results)) : nullptr;
}

} // namespace

QList<Result<QList<FileInfo>>> StatCache::listAll(const QStringList& folders) {
    QList<Result<QList<FileInfo>>> answers;
    for (const ResultsPtr& results : query(u'L', folders)) {
        const QString& folder = folders[answers.size()];
        answers += results ? results->list(folder) : wire::problemOf(wire::Reply::Lost, folder);
    }
    return answers;
}

QList<Result<FileInfo>> StatCache::statAll(const QStringList& paths) {
    QList<Result<FileInfo>> answers;
    for (const ResultsPtr& results : query(u'S', paths)) {
        const QString& path = paths[answers.size()];
        answers += results ? results->stat(path) : wire::problemOf(wire::Reply::Lost, path);
    }
    return answers;
}

void StatCache::expire() {
    const std::scoped_lock lock(m_mutex);
    m_expiry = {};
}

QList<StatCache::ResultsPtr> StatCache::query(QChar kind, const QStringList& paths) {
    QStringList queries;
    bool hasRegular = false;
    std::unique_lock lock(m_mutex);
    for (const QString& path : paths) {
        const auto known = m_recurrences.find(queries.emplaceBack(kind + wire::tidyPath(path)));
        if (known != m_recurrences.end() && !known->second.end.hasExpired()) {
            known->second = {Deadline(kRegularWithin), true};
            hasRegular = true;
        }
    }
    if (m_expiry.hasExpired()) {
        std::erase_if(m_recurrences, [](const auto& entry) { return entry.second.end.hasExpired(); });
        if (hasRegular)
            renewRegulars();
    }
    QList<ResultsPtr> answers;
    QStringList open;
    QStringList openPaths;
    const bool isFresh = m_results && !m_expiry.hasExpired();
    for (const QString& each : std::as_const(queries)) {
        if (each.size() == 1) { // The path is not absolute, and so is missing.
            answers += std::make_shared<const wire::StatResults>();
        } else if (!answers.emplaceBack(isFresh && std::ranges::binary_search(m_regulars, each) ? m_results
                                                                                                : nullptr)) {
            open += each;
            openPaths += each.mid(1);
        }
    }
    if (open.isEmpty())
        return answers;
    lock.unlock();
    const QDeadlineTimer slow(m_connection.timeouts().slowRequest);
    std::ranges::replace(answers, nullptr,
                         statResultsIn(m_connection.ask(wire::call("stat_all", open), openPaths).output));
    if (slow.hasExpired()) // Only a prompt answer lets a query become regular, so that it cannot hold up the others.
        return answers;
    lock.lock();
    for (const QString& each : std::as_const(open))
        m_recurrences[each].end.setRemainingTime(kRegularWithin);
    return answers;
}

void StatCache::renewRegulars() {
    QStringList regulars;
    for (const auto& [each, recurrence] : m_recurrences) {
        if (recurrence.isRegular)
            regulars += each;
    }
    const auto askAfter = [this](const QByteArray& start) {
        return m_connection.ask(start + " && { " + m_decoder.request("regulars") + "; }", {}, ShellRequest::Optional);
    };
    wire::Reply reply{.status = wire::Reply::Failed};
    if (std::exchange(m_regulars, regulars) == regulars)
        reply = askAfter(R"([ "$regulars_version" = )" + QByteArray::number(m_regularsVersion) + " ]");
    if (reply.status != wire::Reply::Fine && reply.status != wire::Reply::Lost) // A new list, or a new worker.
        reply = askAfter("regulars() { " + wire::call("stat_all", regulars) +
                         "; }; regulars_version=" + QByteArray::number(++m_regularsVersion));
    if (reply.status == wire::Reply::Lost) // One of the paths blocks. Asking for each separately shows which.
        m_recurrences.clear();
    m_results = statResultsIn(m_decoder.decode(reply).value_or(QByteArray()));
    m_expiry.setRemainingTime(kLifetime);
}

} // namespace tw

#include "hosts/remote/stat_cache.h"

namespace tw {
namespace {

/// Above the pause between two polls of a live run, and below that of one that is over.
constexpr std::chrono::seconds kInterest(6);

std::shared_ptr<const wire::Findings> findingsIn(const QByteArray& output) {
    auto findings = wire::parseSurvey(output);
    return findings ? std::make_shared<const wire::Findings>(std::move(*findings)) : nullptr;
}

} // namespace

QList<Result<QList<FileInfo>>> StatCache::listAll(const QStringList& folders) {
    QStringList wishes;
    for (const QString& folder : folders)
        wishes += u'L' + wire::tidyPath(folder);
    QList<Result<QList<FileInfo>>> answers;
    for (const FindingsPtr& findings : look(wishes)) {
        const QString& folder = folders[answers.size()];
        answers += findings ? findings->list(folder) : wire::problemOf(wire::Reply::Lost, folder);
    }
    return answers;
}

QList<Result<FileInfo>> StatCache::statAll(const QStringList& paths) {
    QStringList wishes;
    for (const QString& path : paths)
        wishes += u'S' + wire::tidyPath(path);
    QList<Result<FileInfo>> answers;
    for (const FindingsPtr& findings : look(wishes)) {
        const QString& path = paths[answers.size()];
        answers += findings ? findings->stat(path) : wire::problemOf(wire::Reply::Lost, path);
    }
    return answers;
}

QList<StatCache::FindingsPtr> StatCache::look(const QStringList& wishes) {
    const auto isVoid = [](const QString& wish) { return wish.size() == 1; };
    std::unique_lock lock(m_mutex);
    bool hasRegular = false;
    for (const QString& wish : wishes) {
        if (isVoid(wish))
            continue;
        Interest& interest = m_interests[wish];
        interest.isRegular = !interest.end.hasExpired();
        interest.end.setRemainingTime(kInterest);
        hasRegular = hasRegular || interest.isRegular;
    }
    if (m_trustEnd.hasExpired()) {
        std::erase_if(m_interests, [](const auto& entry) { return entry.second.end.hasExpired(); });
        if (hasRegular)
            renew();
    }
    QList<FindingsPtr> answers;
    QStringList open;
    const bool isTrusted = m_findings && !m_trustEnd.hasExpired();
    for (const QString& wish : wishes) {
        if (isVoid(wish))
            answers += std::make_shared<const wire::Findings>();
        else if (!answers.emplaceBack(isTrusted && std::ranges::binary_search(m_covered, wish) ? m_findings : nullptr))
            open += wish;
    }
    lock.unlock();
    if (!open.isEmpty())
        std::ranges::replace(answers, nullptr,
                             findingsIn(m_connection.ask({wire::call("survey", open)}).first().output));
    return answers;
}

void StatCache::renew() {
    QStringList regulars;
    for (const auto& [wish, interest] : m_interests) {
        if (interest.isRegular)
            regulars += wish;
    }
    const auto askWith = [this](const QByteArray& start) {
        const auto output =
            m_mirror.take(m_connection.ask({start + " && { " + m_mirror.request("regulars") + "; }"}).first());
        return output ? findingsIn(*output) : nullptr;
    };
    m_findings = std::exchange(m_covered, regulars) == regulars
                     ? askWith(R"([ "$cover" = )" + QByteArray::number(m_coverNumber) + " ]")
                     : nullptr;
    if (!m_findings) // The list has changed, or the shell is a new one.
        m_findings = askWith("regulars() { " + wire::call("survey", regulars) +
                             "; }; cover=" + QByteArray::number(++m_coverNumber));
    m_trustEnd.setRemainingTime(kTrust);
}

} // namespace tw

#include "engine/catalog_sync.h"

#include "base/paths.h"

namespace tw {
namespace {

/// Far enough for `output/<experiment>/v0-<time>`, and no crawl: only folders that have changed are entered.
constexpr int kLookDepth = 3;
constexpr int kLookFolders = 2000;
constexpr int kParallelLooks = 8;
constexpr std::chrono::seconds kLookPause(60);

/// Each folder to look into, and since when its news count.
QMap<QString, qint64> foldersAround(const RunCatalog& catalog, QMap<QString, qint64> folders) {
    folders.insert(catalog.folders);
    for (const RunRecord& record : catalog.runs) {
        if (record.isForgotten || record.location.folder.isEmpty())
            continue;
        QStringList parents{parentOf(record.location.folder)};
        if (runName(record.location.folder) !=
            baseName(record.location.folder)) // A version: other experiments lie one up.
            parents += parentOf(parents.first());
        for (const QString& parent : parents)
            folders[parent] = qMin(folders.value(parent, record.addedMs), record.addedMs);
    }
    return folders;
}

} // namespace

CatalogSync::CatalogSync(HostPtr host, RunStore store, bool isListed)
    : m_host(std::move(host)), m_store(std::move(store)), m_isListed(isListed) {}

CatalogSync::~CatalogSync() {
    if (m_unsaved.isEmpty())
        return;
    executor().submit(
        nullptr,
        [store = m_store, edits = m_unsaved, earlier = m_syncEnd] {
            if (earlier.valid())
                earlier.wait(); // Edits must reach the file in their order.
            return store.update(edits);
        },
        [](const RunStore::Outcome& /*outcome*/) {}, Executor::Essential);
}

void CatalogSync::edit(const RunStore::Edit& change) {
    const RunCatalog before = m_catalog;
    change(m_catalog);
    if (m_catalog == before && m_isLoaded)
        return;
    m_unsaved += change;
    sync();
    emit changed();
}

void CatalogSync::editRecord(const QString& path, const std::function<void(RunRecord&)>& change) {
    edit([path, change](RunCatalog& catalog) {
        if (catalog.runs.contains(path))
            change(catalog.runs[path]);
    });
}

void CatalogSync::sync() {
    if (m_lookDue.hasExpired())
        lookAround();
    if (std::exchange(m_isSyncing, true))
        return;
    const QList<RunStore::Edit> edits = std::exchange(m_unsaved, {});
    auto end = std::make_shared<std::promise<void>>(); // Its destruction with the work makes the future ready.
    m_syncEnd = end->get_future().share();
    executor().submit(
        this,
        [end = std::move(end), store = m_store, edits, known = m_isLoaded ? std::optional(m_stamp) : std::nullopt] {
            const FileInfo stamp = store.stamp();
            if (!edits.isEmpty())
                return std::pair(stamp, std::optional(store.update(edits)));
            return std::pair(stamp, stamp == known ? std::nullopt : std::optional(store.load()));
        },
        [this, edits](const std::pair<FileInfo, std::optional<RunStore::Outcome>>& news) {
            m_isSyncing = false;
            m_stamp = news.first;
            if (news.second)
                take(*news.second, !edits.isEmpty());
            if (news.second && std::ranges::count(news.second->problems, Problem::NotWritten, &Problem::kind) > 0)
                m_unsaved = edits + m_unsaved; // They wait for the next turn, when the disk may have room.
            else if (!m_unsaved.isEmpty())
                sync();
        },
        edits.isEmpty() ? Executor::Ordinary : Executor::Essential);
}

void CatalogSync::take(RunStore::Outcome outcome, bool hasEdits) {
    for (const Problem& problem : std::as_const(outcome.problems)) {
        if ((m_isListed || hasEdits) && !m_reported.contains(problem)) {
            m_reported += problem;
            emit problemArose(problem);
        }
    }

    const bool isFirst = !std::exchange(m_isLoaded, true);
    if (hasEdits)
        m_isFileBehind = m_isFileBehind || std::ranges::any_of(outcome.problems, [](const Problem& problem) {
                             return problem.kind != Problem::StoreDamaged && problem.kind != Problem::NotWritten;
                         });
    if (m_isFileBehind || !outcome.problems.isEmpty())
        outcome.catalog.runs.insert(m_catalog.runs);
    for (const RunStore::Edit& later : std::as_const(m_unsaved))
        later(outcome.catalog);
    if (std::exchange(m_catalog, outcome.catalog) != m_catalog || isFirst)
        emit changed();
    if (isFirst)
        lookAround();
}

void CatalogSync::lookAround() {
    m_lookDue.setRemainingTime(kLookPause);
    if (m_isListed && m_foldersToVisit.isEmpty())
        m_foldersToVisit = foldersAround(m_catalog, m_furtherFolders);
    visitNextFolders();
}

void CatalogSync::alsoLookIn(const QString& folder) {
    constexpr qint64 kRestartMs = 600'000; // A run may have come and gone while the program was restarted.
    m_furtherFolders.insert(folder, m_host->nowMs() - kRestartMs);
}

void CatalogSync::visitNextFolders() {
    while (!m_foldersToVisit.isEmpty() && m_foldersInFlight.size() < kParallelLooks) {
        const QString folder = m_foldersToVisit.firstKey();
        const qint64 since = m_foldersToVisit.take(folder);
        if (m_foldersInFlight.contains(folder))
            continue;
        m_foldersInFlight += folder;
        executor().submit(
            this,
            [host = m_host, folder, since] {
                return findRuns(*host, folder, {kLookDepth, kLookFolders, since});
            },
            [this, folder](const FoundRuns& found) {
                m_foldersInFlight -= folder;
                QStringList news = found.folders;
                news.removeIf([&](const QString& run) {
                    return m_catalog.runs.contains(run) || (run == folder && !m_catalog.folders.contains(run));
                });
                edit([news](RunCatalog& catalog) {
                    for (const QString& run : news) {
                        if (!catalog.runs.contains(run))
                            catalog.remember({run, {}});
                    }
                });
                visitNextFolders();
            });
    }
}

} // namespace tw

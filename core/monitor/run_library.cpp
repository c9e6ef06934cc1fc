#include "monitor/run_library.h"

#include "text/paths.h"

namespace tw {
namespace {

/// Far enough for `output/<experiment>/v0-<time>`, and no crawl: only folders that have changed are entered.
constexpr int kLookDepth = 3;
constexpr int kLookFolders = 2000;
constexpr int kParallelLooks = 8;

/// Each folder to look into, and since when its news count.
QMap<QString, qint64> foldersAround(const Memory& memory) {
    QMap<QString, qint64> folders = memory.folders;
    for (const RunMemo& memo : memory.runs) {
        if (memo.isForgotten || memo.location.folder.isEmpty())
            continue;
        QStringList parents{parentOf(memo.location.folder)};
        if (runName(memo.location.folder) != baseName(memo.location.folder)) // A version: other experiments lie one up.
            parents += parentOf(parents.first());
        for (const QString& parent : parents)
            folders[parent] = qMin(folders.value(parent, memo.addedMs), memo.addedMs);
    }
    return folders;
}

} // namespace

RunLibrary::RunLibrary(HostPtr host, RunStore store, QObject* parent)
    : QObject(parent), m_host(std::move(host)), m_store(std::move(store)) {}

RunLibrary::~RunLibrary() {
    if (!m_unsaved.isEmpty())
        m_background.run([store = m_store, edits = m_unsaved] { return store.update(edits); }, [](const auto&) {});
}

void RunLibrary::edit(const RunStore::Edit& change) {
    const Memory before = m_memory;
    change(m_memory);
    if (m_memory == before && m_isLoaded)
        return;
    m_unsaved += change;
    sync();
    emit changed();
}

void RunLibrary::sync() {
    if (std::exchange(m_isSyncing, true))
        return;
    const QList<RunStore::Edit> edits = std::exchange(m_unsaved, {});
    m_background.run(
        [store = m_store, edits, known = m_isLoaded ? std::optional(m_stamp) : std::nullopt] {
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
        });
}

void RunLibrary::take(RunStore::Outcome outcome, bool hasEdits) {
    for (const Problem& problem : std::as_const(outcome.problems)) {
        if (!m_reported.contains(problem)) {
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
        outcome.memory.runs.insert(m_memory.runs);
    for (const RunStore::Edit& later : std::as_const(m_unsaved))
        later(outcome.memory);
    if (std::exchange(m_memory, outcome.memory) != m_memory || isFirst)
        emit changed();
    if (isFirst)
        lookAround();
}

void RunLibrary::lookAround() {
    if (m_foldersToVisit.isEmpty())
        m_foldersToVisit = foldersAround(m_memory);
    visitNextFolders();
}

void RunLibrary::visitNextFolders() {
    while (!m_foldersToVisit.isEmpty() && m_foldersInFlight.size() < kParallelLooks) {
        const QString folder = m_foldersToVisit.firstKey();
        const qint64 since = m_foldersToVisit.take(folder);
        if (m_foldersInFlight.contains(folder))
            continue;
        m_foldersInFlight += folder;
        m_background.run(
            [host = m_host, folder, since] {
                return findRuns(*host, folder, {kLookDepth, kLookFolders, since});
            },
            [this, folder](const FoundRuns& found) {
                m_foldersInFlight -= folder;
                QStringList news = found.folders;
                news.removeIf([&](const QString& run) {
                    return m_memory.runs.contains(run) || (run == folder && !m_memory.folders.contains(run));
                });
                if (!news.isEmpty()) {
                    edit([news](Memory& memory) {
                        for (const QString& run : news) {
                            if (!memory.runs.contains(run))
                                memory.remember({run, {}});
                        }
                    });
                }
                visitNextFolders();
            });
    }
}

} // namespace tw

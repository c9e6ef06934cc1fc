#include "engine/log_document.h"

#include "base/secrets.h"

#include <QTimer>

namespace tw {
namespace {

constexpr qint64 kIndexSlice = 64 * kMiB;
constexpr qint64 kEncodedIndexSlice = 2 * kMiB;
/// Of the search for secrets. The short slice is read before the first rows are shown, and holds all of most logs.
constexpr qint64 kShortSecretsSlice = 4 * kMiB;
constexpr qint64 kFirstRemoteSecretsSlice = 2 * LogText::kBlock;
constexpr qsizetype kBlocksPerFetch = 32;
constexpr int kCountingThreads = 2;

struct FetchedPages {
    std::map<qint64, LogRange> pages;
    std::optional<int> highestRank;
};

struct FoundMatch {
    qint64 serial = 0;
    qsizetype index = 0; ///< In its block.
};

/// `blocks` are in descending order. Neighbours are collapsed in one pass.
FetchedPages pagesOf(const LogText& text, const QList<qint64>& blocks, const LogQuery& filter) {
    FetchedPages fetched;
    for (auto last = blocks.begin(); last != blocks.end();) {
        auto first = std::adjacent_find(last, blocks.end(), [](qint64 one, qint64 next) { return next + 1 != one; });
        first -= first == blocks.end() ? 1 : 0;
        for (qint64 block = *first; const LogRange& page : collapseBlocks(text, *first, *last + 1, filter)) {
            fetched.pages[block++] = page;
            for (const LogRow& row : page.rows) {
                fetched.highestRank = qMax(fetched.highestRank, rankOf(view(row.text)));
                learnSecrets(view(row.text)); // The search through the whole log may not have come this far.
            }
        }
        last = first + 1;
    }
    return fetched;
}

qint64 secretsSliceOf(const LogText& text, bool isFirst, bool isIndexed) {
    if (text.host->isRemote())
        return isFirst ? kFirstRemoteSecretsSlice : kShortSecretsSlice;
    return isFirst || !isIndexed ? kShortSecretsSlice : kIndexSlice;
}

std::optional<FoundMatch> matchIn(const LogText& text, const LogQuery& query, const QList<qint64>& blocks,
                                  qint64 serial, bool isForward) {
    for (bool isFirst = true; const qint64 block : blocks) {
        const LogRows rows = collapseBlocks(text, block, block + 1, query).first().rows;
        const bool startsHere = std::exchange(isFirst, false) && block == qMin(serial, text.size - 1) / LogText::kBlock;
        const qsizetype from = startsHere ? firstRowFrom(rows, serial) : isForward ? 0 : rows.size();
        if (const qsizetype index = isForward ? from : from - 1; index >= 0 && index < rows.size())
            return FoundMatch{rows[index].serial, index};
    }
    return std::nullopt;
}

} // namespace

LogDocument::LogDocument(HostPtr host, const QString& path, QObject* parent)
    : QObject(parent), m_index(std::make_shared<LogIndex>(host, path)), m_log{{std::move(host), path}} {
    refresh();
}

template <typename Work, typename Done>
void LogDocument::run(Work work, Done done) {
    ++m_jobs;
    executor().submit(this, std::move(work), [this, done = std::move(done)](const auto& result) {
        --m_jobs;
        done(result);
    });
}

void LogDocument::refresh() {
    m_isRefreshDue = m_isIndexing;
    if (std::exchange(m_isIndexing, true))
        return;
    run(
        [index = m_index, before = m_log, isFirst = !isOpen()] {
            // The first look only learns the size: the end is shown before all else.
            const bool hasChanged = index->advance(isFirst              ? LogText::kBlock
                                                   : index->isEncoded() ? kEncodedIndexSlice
                                                                        : kIndexSlice);
            const double left = double(index->bytesLeft()) / double(qMax<qint64>(1, index->info().size));
            Indexed now{index->text(),
                        index->generation(),
                        1 - left,
                        index->problems(),
                        index->generation() == before.generation ? before.secrets : LogSecrets(),
                        hasChanged};
            now.hasUnreadSecrets = now.secrets.learn(now.text, secretsSliceOf(now.text, isFirst, left <= 0));
            return now;
        },
        [this](const Indexed& now) {
            m_isIndexing = false;
            const Indexed before = std::exchange(m_log, now);
            const bool isAnother = before.generation != now.generation;
            // While the index only catches up, the rows are the same.
            const bool hasGrown = now.text.size != before.text.size || now.problems != before.problems ||
                                  (now.hasChanged && before.share >= 1);
            if (isAnother) {
                restart(true);
                emit replaced();
            } else if (hasGrown) {
                m_pages.setSize(size());
                for (LogMatchCounts* counter : {m_filtered.get(), m_matches.get()}) {
                    if (counter)
                        counter->setSize(size());
                }
                continueCounting();
            }
            noteNewSecrets();
            if (isAnother || now.hasChanged)
                emit changed();
            if (now.share < 1 || now.hasUnreadSecrets || m_isRefreshDue)
                refresh();
            tryLookup();
        });
}

void LogDocument::noteFailure(const std::optional<Problem>& failure) {
    if (!failure || m_log.problems.contains(*failure))
        return;
    m_log.problems += *failure;
    // If the index has no such problem then, what failed is read again.
    QTimer::singleShot(std::chrono::seconds(2), this, &LogDocument::refresh);
}

void LogDocument::noteNewSecrets() {
    if (const int revision = secretsRevision(); std::exchange(m_secretsRevision, revision) == revision)
        return;
    restart(false);
    emit changed();
}

void LogDocument::restart(bool dropsPages) {
    const auto counterFor = [this](const LogQuery& query) {
        auto counter = std::make_shared<LogMatchCounts>(query);
        counter->setSize(size());
        return counter;
    };
    if (dropsPages) {
        ++m_pagesEpoch;
        m_pages = LogPages(!m_filter.takesAll());
        m_pages.setSize(size());
        m_filtered = m_filter.takesAll() ? nullptr : counterFor(m_filter);
    }
    m_matches = m_search ? counterFor({m_filter.onlyProblems, m_filter.rank, m_search}) : nullptr;
    m_match.reset();
    continueCounting();
}

void LogDocument::want(qint64 firstRow, qint64 count) {
    m_wanted = {firstRow, count};
    fetchPages();
}

void LogDocument::fetchPages() {
    if (m_isFetching)
        return;
    const auto [first, count] = m_wanted;
    QList<qint64> blocks = m_pages.missing(first - count, first + 2 * count);
    if (blocks.isEmpty())
        return;
    m_isFetching = true;
    blocks.resize(qMin(blocks.size(), kBlocksPerFetch));
    run([text = m_log.text, filter = m_filter, blocks] { return pagesOf(text, blocks, filter); },
        [this, epoch = m_pagesEpoch, version = m_pages.version()](const FetchedPages& fetched) {
            m_isFetching = false;
            m_highestRank = qMax(m_highestRank, fetched.highestRank);
            for (const auto& [block, page] : fetched.pages) {
                if (epoch == m_pagesEpoch)
                    m_pages.setPage(block, page, version);
                noteFailure(page.failure);
            }
            noteNewSecrets();
            emit changed();
        });
}

std::optional<qint64> LogDocument::lineOf(const LogRow& row) const {
    const qint64 block = row.serial / LogText::kBlock;
    return block < m_log.text.firstLines.size() ? std::optional(m_log.text.firstLines.at(block) + row.line)
                                                : std::nullopt;
}

void LogDocument::setFilter(const LogQuery& filter) {
    if (std::exchange(m_filter, filter) == filter)
        return;
    restart(true);
    emit changed();
}

void LogDocument::setSearch(const PatternPtr& pattern) {
    m_search = pattern;
    restart(false);
    emit changed();
}

void LogDocument::continueCounting() {
    for (const std::shared_ptr<LogMatchCounts>& counter : {m_filtered, m_matches}) {
        while (counter && m_countingJobs < kCountingThreads) {
            const std::optional<LogMatchCounts::Slice> slice = counter->takeSlice();
            if (!slice)
                break;
            ++m_countingJobs;
            run([text = m_log.text, slice = *slice,
                 query = counter->query()] { return LogMatchCounts::count(text, slice, query); },
                [this, counter, slice = *slice](const QList<LogMatchCounts::Count>& counts) {
                    --m_countingJobs;
                    counter->put(slice, counts);
                    for (const LogMatchCounts::Count& count : counts)
                        noteFailure(count.failure);
                    for (qsizetype index = 0; counter == m_filtered && index < counts.size(); ++index)
                        m_pages.setCount(slice.firstBlock + index, counts[index].rows);
                    continueCounting();
                    emit changed();
                    tryLookup();
                });
        }
    }
}

std::optional<qint64> LogDocument::matchNumber() const {
    if (!m_matches || !m_match || m_matches->share() < 1)
        return std::nullopt;
    return qMin(m_matches->rowsBefore(m_match->first) + m_match->second + 1, m_matches->total());
}

void LogDocument::tryLookup() {
    if (m_lookup && isOpen() && m_lookup())
        m_lookup = nullptr;
}

void LogDocument::findMatch(qint64 serial, bool isForward) {
    m_lookup = [this, serial, isForward, number = ++m_lookupNumber] {
        if (!m_matches || m_matches->share() < 1)
            return !m_matches;
        run([text = m_log.text, query = m_matches->query(),
             blocks = m_matches->blocksFrom(serial / LogText::kBlock, isForward), serial,
             isForward] { return matchIn(text, query, blocks, serial, isForward); },
            [this, number, counter = m_matches](const std::optional<FoundMatch>& match) {
                if (!match || number != m_lookupNumber || counter != m_matches)
                    return;
                m_match = {match->serial / LogText::kBlock, match->index};
                emit found({match->serial, match->serial}, true);
                emit changed();
            });
        return true;
    };
    tryLookup();
}

void LogDocument::findLine(qint64 line) {
    m_lookup = [this, line, number = ++m_lookupNumber] {
        if (line >= m_log.text.lastLine && m_log.share < 1)
            return false;
        run([text = m_log.text, line] { return placeOfLine(text, line); },
            [this, number](const LogRowSpan& place) {
                if (number == m_lookupNumber)
                    emit found(place, false);
            });
        return true;
    };
    tryLookup();
}

void LogDocument::findStep(qint64 step, std::optional<qint64> maxSteps) {
    m_lookup = [this, step, maxSteps, number = ++m_lookupNumber] {
        if (!m_log.text.bookmarks.isEmpty() && m_log.share < 1)
            return false;
        run([text = m_log.text, step, maxSteps] { return placeOfStep(text, step, maxSteps); },
            [this, number](const std::optional<LogRowSpan>& place) {
                if (number == m_lookupNumber && place)
                    emit found(*place, false);
                else if (number == m_lookupNumber)
                    emit foundNoStep();
            });
        return true;
    };
    tryLookup();
}

bool LogDocument::fetch(const LogRowSpan& place, const std::function<void(const LogRows&)>& done) {
    const qint64 end = qMin(place.last + 1, size());
    if (end - place.first > kMostCopiedBytes)
        return false;
    run([text = m_log.text, filter = m_filter, begin = place.first,
         end] { return collapseRange(text, begin, end, filter).rows; },
        done);
    return true;
}

} // namespace tw

#include "engine/log_document.h"

#include "base/secrets.h"
#include "formats/console/line_marks.h"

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

struct IndexNews {
    bool hasChanged = false;
    LogText text;
    int generation = 0;
    double share = 0;
    Problems problems;
    LogSecrets secrets;
    bool hasUnreadSecrets = false;
};

struct FetchedPages {
    std::map<qint64, LogRange> pages;
    std::optional<int> highestRank;
};

struct FoundMatch {
    qint64 serial = 0;
    qsizetype index = 0; ///< In its block.
};

/// `blocks` fall. Neighbours are folded in one pass.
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
    : QObject(parent), m_index(std::make_shared<LogIndex>(host, path)), m_text{std::move(host), path} {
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
        [index = m_index, known = m_secrets, generation = m_generation,
         isFirst = !isOpen()] { // The first look only learns the size: the end is shown before all else.
            const bool hasChanged = index->advance(isFirst              ? LogText::kBlock
                                                   : index->isEncoded() ? kEncodedIndexSlice
                                                                        : kIndexSlice);
            const double left = double(index->bytesLeft()) / double(qMax<qint64>(1, index->info().size));
            IndexNews news{hasChanged, index->text(),     index->generation(),
                           1 - left,   index->problems(), index->generation() == generation ? known : LogSecrets()};
            news.hasUnreadSecrets = news.secrets.learn(news.text, secretsSliceOf(news.text, isFirst, left <= 0));
            return news;
        },
        [this](const IndexNews& news) {
            m_isIndexing = false;
            const bool isAnother = std::exchange(m_generation, news.generation) != news.generation;
            // While the index only catches up, the rows are the same.
            const bool hasGrown = news.text.size != m_text.size || news.problems != m_problems ||
                                  (news.hasChanged && m_indexedShare >= 1);
            m_text = news.text;
            m_problems = news.problems;
            m_indexedShare = news.share;
            m_secrets = news.secrets;
            if (isAnother) {
                restart(true);
                emit replaced();
            } else if (hasGrown) {
                m_pages.setSize(m_text.size);
                for (LogMatchCounts* tally : {m_filtered.get(), m_matches.get()}) {
                    if (tally)
                        tally->setSize(m_text.size);
                }
                countOn();
            }
            noteNewSecrets();
            if (isAnother || news.hasChanged)
                emit changed();
            if (news.share < 1 || news.hasUnreadSecrets || m_isRefreshDue)
                refresh();
            answer();
        });
}

void LogDocument::noteFailure(const std::optional<Problem>& failure) {
    if (!failure || m_problems.contains(*failure))
        return;
    m_problems += *failure;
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
    const auto tallyOf = [this](const LogQuery& query) {
        auto tally = std::make_shared<LogMatchCounts>(query);
        tally->setSize(m_text.size);
        return tally;
    };
    if (dropsPages) {
        ++m_pagesEpoch;
        m_pages = LogPages(!m_filter.takesAll());
        m_pages.setSize(m_text.size);
        m_filtered = m_filter.takesAll() ? nullptr : tallyOf(m_filter);
    }
    m_matches = m_search ? tallyOf({m_filter.onlyProblems, m_filter.rank, m_search}) : nullptr;
    m_match.reset();
    countOn();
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
    run([text = m_text, filter = m_filter, blocks] { return pagesOf(text, blocks, filter); },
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
    return block < m_text.firstLines.size() ? std::optional(m_text.firstLines.at(block) + row.line) : std::nullopt;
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

void LogDocument::countOn() {
    for (const std::shared_ptr<LogMatchCounts>& tally : {m_filtered, m_matches}) {
        while (tally && m_countingJobs < kCountingThreads) {
            const std::optional<LogMatchCounts::Slice> slice = tally->takeSlice();
            if (!slice)
                break;
            ++m_countingJobs;
            run([text = m_text, slice = *slice,
                 query = tally->query()] { return LogMatchCounts::count(text, slice, query); },
                [this, tally, slice = *slice](const QList<LogMatchCounts::Count>& counts) {
                    --m_countingJobs;
                    tally->put(slice, counts);
                    for (const LogMatchCounts::Count& count : counts)
                        noteFailure(count.failure);
                    for (qsizetype index = 0; tally == m_filtered && index < counts.size(); ++index)
                        m_pages.setCount(slice.firstBlock + index, counts[index].rows);
                    countOn();
                    emit changed();
                    answer();
                });
        }
    }
}

std::optional<qint64> LogDocument::matchNumber() const {
    if (!m_matches || !m_match || m_matches->share() < 1)
        return std::nullopt;
    return qMin(m_matches->rowsBefore(m_match->first) + m_match->second + 1, m_matches->total());
}

void LogDocument::answer() {
    if (m_question && isOpen() && m_question())
        m_question = nullptr;
}

void LogDocument::findMatch(qint64 serial, bool isForward) {
    m_question = [this, serial, isForward, number = ++m_questionNumber] {
        if (!m_matches || m_matches->share() < 1)
            return !m_matches;
        run([text = m_text, query = m_matches->query(),
             blocks = m_matches->blocksFrom(serial / LogText::kBlock, isForward), serial,
             isForward] { return matchIn(text, query, blocks, serial, isForward); },
            [this, number, tally = m_matches](const std::optional<FoundMatch>& match) {
                if (!match || number != m_questionNumber || tally != m_matches)
                    return;
                m_match = {match->serial / LogText::kBlock, match->index};
                emit found({match->serial, match->serial}, true);
                emit changed();
            });
        return true;
    };
    answer();
}

void LogDocument::findLine(qint64 line) {
    m_question = [this, line, number = ++m_questionNumber] {
        if (line >= m_text.lastLine && m_indexedShare < 1)
            return false;
        run([text = m_text, line] { return placeOfLine(text, line); },
            [this, number](const LogRowSpan& place) {
                if (number == m_questionNumber)
                    emit found(place, false);
            });
        return true;
    };
    answer();
}

void LogDocument::findStep(qint64 step, std::optional<qint64> maxSteps) {
    m_question = [this, step, maxSteps, number = ++m_questionNumber] {
        if (!m_text.bookmarks.isEmpty() && m_indexedShare < 1)
            return false;
        run([text = m_text, step, maxSteps] { return placeOfStep(text, step, maxSteps); },
            [this, number](const std::optional<LogRowSpan>& place) {
                if (number == m_questionNumber && place)
                    emit found(*place, false);
                else if (number == m_questionNumber)
                    emit foundNoStep();
            });
        return true;
    };
    answer();
}

bool LogDocument::fetch(const LogRowSpan& place, const std::function<void(const LogRows&)>& done) {
    const qint64 end = qMin(place.last + 1, m_text.size);
    if (end - place.first > kMostCopiedBytes)
        return false;
    run([text = m_text, filter = m_filter, begin = place.first,
         end] { return collapseRange(text, begin, end, filter).rows; },
        done);
    return true;
}

} // namespace tw

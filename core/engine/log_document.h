#pragma once

#include "base/executor.h"
#include "formats/console/line_marks.h"
#include "runs/log/log_index.h"
#include "runs/log/log_match_counts.h"
#include "runs/log/log_pages.h"
#include "runs/log/log_positions.h"
#include "runs/log/log_secrets.h"

namespace tw {

/// A log of any size as a viewer needs it: the rows in view, a filter, a search, and ways to find a line or a step.
/// It lives on the GUI thread and reads nothing there. It holds an index and a few pages, never the log.
class LogDocument : public QObject {
    Q_OBJECT
public:
    static constexpr qint64 kMostCopiedBytes = 64 * kMiB;

    LogDocument(HostPtr host, const QString& path, QObject* parent = nullptr);

    /// Reads what has changed in the file.
    void refresh();
    [[nodiscard]] const QString& path() const { return m_log.text.path; }
    [[nodiscard]] qint64 size() const { return m_log.text.size; }
    [[nodiscard]] bool isOpen() const { return m_log.generation >= 0; }
    [[nodiscard]] double indexedShare() const { return m_log.share; }
    [[nodiscard]] qint64 lastLine() const { return m_log.text.lastLine; }
    [[nodiscard]] const Problems& problems() const { return m_log.problems; }
    /// True while nothing is being read for it.
    [[nodiscard]] bool isIdle() const { return m_jobs == 0; }

    [[nodiscard]] const LogPages& pages() const { return m_pages; }
    /// The rows in view. They are fetched, and as many around them.
    void want(qint64 firstRow, qint64 count);
    /// Nothing until the index has come that far.
    [[nodiscard]] std::optional<qint64> lineOf(const LogRow& row) const;
    [[nodiscard]] static Severity severityOf(const LogRow& row) { return tw::severityOf(view(row.text)); }
    /// Among the rows that have been fetched.
    [[nodiscard]] std::optional<int> highestRank() const { return m_highestRank; }

    [[nodiscard]] const LogQuery& filter() const { return m_filter; }
    void setFilter(const LogQuery& filter);
    [[nodiscard]] double filteredShare() const { return m_filtered ? m_filtered->share() : 1; }
    void setSearch(const PatternPtr& pattern);
    /// The rows that pass the filter and match the search. Null with no search.
    [[nodiscard]] const LogMatchCounts* matches() const { return m_matches.get(); }
    /// The number of the match that was found last, from 1.
    [[nodiscard]] std::optional<qint64> matchNumber() const;

    // Each of these is answered by found(), unless another is asked first.
    /// The first match from this serial on, or the last one before it. The search goes round the ends.
    void findMatch(qint64 serial, bool isForward);
    void findLine(qint64 line);
    void findStep(qint64 step, std::optional<qint64> maxSteps);

    /// Calls `done` with the rows of a place. False if they span more than kMostCopiedBytes.
    bool fetch(const LogRowSpan& place, const std::function<void(const LogRows&)>& done);

signals:
    void changed();
    /// The file is another one now, or was cut.
    void replaced();
    void found(const tw::LogRowSpan& place, bool isMatch);
    void foundNoStep();

private:
    /// What is known of the file after the latest refresh.
    struct Indexed {
        LogText text;
        int generation = -1;
        double share = 0;
        Problems problems = {};
        LogSecrets secrets = LogSecrets();
        bool hasChanged = false;
        bool hasUnreadSecrets = false;
    };

    template <typename Work, typename Done>
    void run(Work work, Done done);
    /// Starts counting anew, and with `dropsPages` paging too.
    void restart(bool dropsPages);
    void noteFailure(const std::optional<Problem>& failure);
    /// If a secret has been learned, from this log or anywhere else, has the rows masked and searched again.
    void noteNewSecrets();
    void fetchPages();
    void continueCounting();
    /// Runs the search that was asked for, once what it needs is known.
    void tryLookup();

    int m_jobs = 0;
    std::shared_ptr<LogIndex> m_index;
    bool m_isIndexing = false;
    bool m_isRefreshDue = false;
    Indexed m_log;
    int m_secretsRevision = 0; ///< The secretsRevision() with which the rows and the search were made.

    LogPages m_pages;
    int m_pagesEpoch = 0; ///< Raised when the file or the filter changes, so that late pages are dropped.
    bool m_isFetching = false;
    std::pair<qint64, qint64> m_wanted;
    std::optional<int> m_highestRank;

    LogQuery m_filter;
    PatternPtr m_search;
    std::shared_ptr<LogMatchCounts> m_filtered;
    std::shared_ptr<LogMatchCounts> m_matches;
    int m_countingJobs = 0;
    std::optional<std::pair<qint64, qint64>> m_match; ///< Its block, and its index there.

    std::function<bool()> m_lookup; ///< Starts the pending find, or returns false if it cannot start yet.
    int m_lookupNumber = 0;
};

} // namespace tw

#pragma once

#include "base/literals.h"

#include <QList>

#include <utility>
#include <variant>

namespace tw {

/// An expected failure, kept as a value so that it can be put into words in whichever language is current.
struct Problem {
    enum Kind : quint8 {
        Missing,
        Denied,
        NotRegular,
        InputOutput,    ///< detail: the system's words
        TooLarge,       ///< amount: the limit in bytes
        DamagedRecords, ///< position: first byte; amount: bytes skipped
        DamagedTail,    ///< position: first byte
        MoreDamage,     ///< amount: places not listed
        NotEvents,
        OversizedRecord, ///< position: first byte; amount: the limit in bytes
        BadEvents,       ///< position: first such record; amount: how many
        BadCompression,
        CompressionCut,
        ExpandsTooFar, ///< amount: the limit in bytes
        BadSyntax,     ///< detail: the parser's words
        BadProfile,    ///< detail: the key and what is wrong with it
        BadRows,       ///< position: first such line; amount: how many
        BadLines,      ///< position: first such line; amount: how many
        BadRecords,    ///< position: first such record; amount: how many
        BadDatabase,   ///< detail: SQLite's words
        BadTableRows,  ///< detail: the table; position: first such row; amount: how many
        NoSuchRun,     ///< path: the database; detail: the name that was asked for
        NoSteps,
        BadCells,       ///< position: first such line; amount: how many
        DoubtfulNumber, ///< position: the line; detail: the number
        ConfigChanged,
        TooManyTags, ///< amount: the limit

        // Of a histogram, image or table. position: its step
        BadMedia,
        NotImage,
        NotTable,
        TooManyPixels,  ///< amount: the limit
        TooManyImages,  ///< amount: how many were read
        TooManyBuckets, ///< amount: the limit
        TooManyRows,    ///< amount: the limit
        TooManyColumns, ///< amount: the limit
        OutsideRun,     ///< path: the folder; detail: the path that a logger names
        PackedMedia,

        NoRuns,
        SearchCut,     ///< amount: folders visited
        NoSuchTask,    ///< position: the pid
        ProcessHidden, ///< detail: the owner
        NotWritten,    ///< detail: the system's words
        StoreNewer,
        StoreDamaged, ///< detail: where the damaged file was kept
        HistoryLost,  ///< detail: the same
        Unreachable,  ///< path: the host; detail: why; position: since when, in milliseconds
        Asleep,       ///< the same
        NotConnected, ///< path: the host; detail: why
        BadHostName,
        NoSuchJob,       ///< detail: its id
        SchedulerSilent, ///< path: the scheduler; detail: its words
        JobChanged,      ///< detail: its id
        JobHoldsSeveral, ///< detail: its id
        JobIsArray,      ///< The detail lists its entries.
        NoScheduler,
        RayDriver,
        NoThread,
        SeveralFoldersFit, ///< detail: the folders
        FolderTaken,       ///< position: the pid of the task that writes it
        SeveralLogsFit,    ///< detail: the logs
        OutputBuffered,
        Busy, ///< Another program is using or replacing the file. A later try may succeed.
    };

    Kind kind = InputOutput;
    QString path = {};
    QString detail = {};
    qint64 position = 0;
    qint64 amount = 0;

    bool operator==(const Problem&) const = default;
};
using Problems = QList<Problem>;

/// One plain-text sentence that names the file and the cause.
[[nodiscard]] QString describe(const Problem& problem);

/// A value, or the reason why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_content(std::move(value)) {}
    Result(Problem problem) : m_content(std::move(problem)) {}

    explicit operator bool() const { return m_content.index() == 0; }
    const T& operator*() const { return std::get<0>(m_content); }
    T& operator*() { return std::get<0>(m_content); }
    const T* operator->() const { return &std::get<0>(m_content); }
    [[nodiscard]] const Problem& problem() const { return std::get<1>(m_content); }
    [[nodiscard]] T valueOr(T fallback) const { return *this ? **this : std::move(fallback); }

private:
    std::variant<T, Problem> m_content;
};

} // namespace tw

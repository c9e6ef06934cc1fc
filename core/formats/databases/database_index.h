#pragma once

#include "formats/databases/database_schema.h"

#include <map>
#include <mutex>

namespace tw {

/// Knows the runs of one logger's database, and where their rows lie. All who read that database share it, so a change
/// is looked at once, and a run whose rows have not changed is not read again.
class DatabaseIndex {
public:
    /// Gives one thread the use of an index.
    class Lock {
    public:
        Lock(const FileSystem& files, const QString& path);
        DatabaseIndex* operator->() const { return m_index.get(); }

    private:
        std::shared_ptr<DatabaseIndex> m_index;
        std::scoped_lock<std::mutex> m_lock;
    };
    using Runs = std::map<std::string, DatabaseRun, std::less<>>;

    explicit DatabaseIndex(QString path) : m_database(std::move(path)) {}

    /// Reads what has changed.
    void update(const FileSystem& files);

    [[nodiscard]] Database& database() { return m_database; }
    /// Null if it is no logger's database.
    [[nodiscard]] const DatabaseSchema* schema() const { return m_schema; }
    /// By their ids.
    [[nodiscard]] const Runs& runs() const { return m_runs; }
    [[nodiscard]] const Problems& problems() const { return m_problems; }
    /// Changes when rows may have been removed or numbered anew. No two indexes have the same.
    [[nodiscard]] quint64 generation() const { return m_generation; }

private:
    [[nodiscard]] bool hasTable(const FileSystem& files, const DatabaseTable& table);
    [[nodiscard]] const DatabaseSchema* findSchema(const FileSystem& files);
    /// The columns that identify the last row that was read of the first table.
    [[nodiscard]] std::optional<QByteArray> lastRowMark(const FileSystem& files);
    /// False if a run that the table had before is gone.
    bool readRunsTable(const FileSystem& files);
    void readNewRows(const FileSystem& files);
    DatabaseRun& runOf(const DatabaseRow& row);
    void forgetRuns();
    void addProblem(const std::optional<Problem>& problem);

    std::mutex m_mutex;
    Database m_database;
    const DatabaseSchema* m_schema = nullptr;
    quint64 m_generation = 0;
    std::pair<FileInfo, quint32> m_readState; ///< The file, and the count of reloads, at the start of the last update.
    bool m_isOtherProgramsFile = false;
    Runs m_runs;
    std::set<std::string> m_listedIds;
    std::array<TableScan, DatabaseRun::kMostTables> m_scans;
    std::optional<QByteArray> m_lastRowMark;
    Problems m_problems;
};

} // namespace tw

#include "formats/databases/database_index.h"

#include "formats/databases/database_address.h"

#include <QCache>

#include <atomic>

namespace tw {
namespace {

std::shared_ptr<DatabaseIndex> sharedIndexOf(const FileSystem& files, const QString& path) {
    constexpr qsizetype kMostIndexes = 256;
    struct Indexes {
        std::mutex mutex;
        QCache<std::pair<const FileSystem*, QString>, std::shared_ptr<DatabaseIndex>> recent{kMostIndexes};
    };
    static auto* indexes = new Indexes; // Never destroyed: abandoned work may still read while the program ends.
    const std::scoped_lock lock(indexes->mutex);
    if (const auto* known = indexes->recent[{&files, path}])
        return *known;
    auto index = std::make_shared<DatabaseIndex>(path);
    indexes->recent.insert({&files, path}, new std::shared_ptr(index));
    return index;
}

} // namespace

DatabaseIndex::Lock::Lock(const FileSystem& files, const QString& path)
    : m_index(sharedIndexOf(files, path)), m_lock(m_index->m_mutex) {}

bool DatabaseIndex::hasTable(const FileSystem& files, const DatabaseTable& table) {
    const auto failure = m_database.query(files, table.selectAfter(0) + " LIMIT 0", {});
    if (failure && failure->problem.kind != Problem::BadDatabase)
        addProblem(failure->problem);
    return !failure;
}

const DatabaseSchema* DatabaseIndex::findSchema(const FileSystem& files) {
    static const auto* schemas = new std::array{mlflowSchema(), trackioSchema(true), trackioSchema(false),
                                                swanlabSchema(true), swanlabSchema(false)};
    // A query is what makes SQLite notice a change of the schema. Only at first is the whole schema checked for damage.
    const auto failure = m_database.query(files, "SELECT 1 FROM sqlite_master",
                                          [this](const DatabaseRow& /*row*/) { return !m_schema; });
    if (failure)
        addProblem(failure->problem);
    const auto found = std::ranges::find_if(
        *schemas, [&](const DatabaseSchema& each) { return hasTable(files, each.tables.front()); });
    return found == schemas->end() ? nullptr : &*found;
}

std::optional<QByteArray> DatabaseIndex::lastRowMark(const FileSystem& files) {
    const qint64 last = m_scans.front().last();
    QByteArray mark;
    const auto failure =
        m_database.query(files, m_schema->tables.front().selectAfter(last - 1), [&](const DatabaseRow& row) {
            mark = toBytes(row.bytes(0)) + toBytes(row.bytes(1)) + toBytes(row.bytes(row.columnCount() - 1));
            return false;
        });
    return failure || last == 0 ? std::nullopt : std::optional(mark);
}

DatabaseRun& DatabaseIndex::runOf(const DatabaseRow& row) {
    const std::string_view id = row.bytes(0);
    if (const auto known = m_runs.find(id); known != m_runs.end())
        return known->second;
    return m_runs[std::string(id)] = {.id = toBytes(id),
                                      .address = databaseAddress(m_database.bytes().path(), toBytes(id)),
                                      .hasPointsElsewhere = !m_schema->makeReader};
}

bool DatabaseIndex::readRunsTable(const FileSystem& files) {
    if (!hasTable(files, m_schema->runs))
        return true;
    std::set<std::string> ids;
    TableScan scan;
    scan.advance(m_database, files, m_schema->runs, [&](const DatabaseRow& row) {
        ids.emplace(row.bytes(0));
        m_schema->runs.note(runOf(row), row);
    });
    addProblem(scan.problem());
    if (scan.problem())
        return true;
    std::swap(ids, m_listedIds);
    return std::ranges::includes(m_listedIds, ids);
}

void DatabaseIndex::readNewRows(const FileSystem& files) {
    for (size_t number = 0; number < m_schema->tables.size(); ++number) {
        const DatabaseSchema::Table& table = m_schema->tables[number];
        TableScan& scan = m_scans.at(number);
        if (!hasTable(files, table))
            continue;
        scan.advance(m_database, files, table, [&](const DatabaseRow& row) {
            DatabaseRun& run = runOf(row);
            DatabaseRun::Rows& rows = run.rows.at(number);
            rows = {rows.count == 0 ? scan.last() : rows.first, scan.last(), rows.count + 1};
            if (table.note)
                table.note(run, row);
        });
        addProblem(scan.problem());
    }
}

void DatabaseIndex::forgetRuns() {
    static std::atomic<quint64> generations = 0;
    m_generation = ++generations;
    m_runs.clear();
    m_listedIds.clear();
    m_scans = {};
    m_lastRowMark.reset();
}

void DatabaseIndex::addProblem(const std::optional<Problem>& problem) {
    if (problem && !m_problems.contains(*problem))
        m_problems += *problem;
}

void DatabaseIndex::update(const FileSystem& files) {
    DatabaseBytes& bytes = m_database.bytes();
    if (m_isOtherProgramsFile && bytes.info().isSameFile(files.stat(bytes.path()).valueOr({})))
        return;
    const bool hadReadProblem =
        std::ranges::any_of(m_problems, [](const Problem& problem) { return problem.kind == Problem::InputOutput; });
    if (hadReadProblem || bytes.isOutdated(files))
        bytes.reload(files);
    else if (bytes.reloads() == m_readState.second) // Else a scan has reloaded, and its news may be unread.
        return;
    const FileInfo before = std::exchange(m_readState, {bytes.info(), bytes.reloads()}).first;
    if (!before.isSameFile(bytes.info()) || bytes.info().size < before.size || !m_problems.isEmpty())
        m_database.close();
    m_problems.clear();
    addProblem(bytes.logProblem());
    const DatabaseSchema* schema = findSchema(files);
    if (!schema)
        m_database.close();
    if (!schema && !m_problems.isEmpty()) // Keep what there is until the file can be read again.
        return;
    const bool isSameFile = before.isSameFile(bytes.info()) && bytes.info().size >= before.size;
    if (std::exchange(m_schema, schema) != schema || !isSameFile ||
        (m_lastRowMark && lastRowMark(files).value_or(*m_lastRowMark) != *m_lastRowMark))
        forgetRuns();
    constexpr qint64 kLargestWithoutTables = 8 * kMiB; // A logger makes its tables before it writes that much.
    m_isOtherProgramsFile = !schema && bytes.size() > kLargestWithoutTables;
    if (m_isOtherProgramsFile)
        bytes.dropLog();
    if (!schema)
        return;
    // The runs come first, so that one which is seen to have ended has all its points.
    if (!readRunsTable(files)) {
        forgetRuns();
        readRunsTable(files);
    }
    readNewRows(files);
    m_lastRowMark = lastRowMark(files);
}

} // namespace tw

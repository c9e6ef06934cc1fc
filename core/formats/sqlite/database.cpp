#include "formats/sqlite/database.h"

#include <sqlite3.h>

namespace tw {

/// The only file that SQLite gets from its "virtual file system". It passes reads on to the database's bytes.
struct DatabaseFile : sqlite3_file {
    Database* owner; ///< Null while the connection is being opened.

    static int read(sqlite3_file* file, void* buffer, int length, sqlite3_int64 offset) {
        const std::span into(static_cast<char*>(buffer), size_t(length));
        Database* database = static_cast<DatabaseFile*>(file)->owner;
        if (!database) {
            std::ranges::fill(into, 0);
            return SQLITE_IOERR_SHORT_READ;
        }
        const auto start = std::chrono::steady_clock::now();
        const std::optional<Problem> problem = database->m_bytes.read(*database->m_files, offset, into);
        database->m_deadline += std::chrono::steady_clock::now() - start;
        if (problem)
            database->m_readProblem = problem;
        return problem ? SQLITE_IOERR_READ : SQLITE_OK;
    }

    static int size(sqlite3_file* file, sqlite3_int64* result) {
        constexpr qint64 kRoomToGrow = 64 * kMiB; // The writer may have added pages since the size was taken.
        const Database* database = static_cast<DatabaseFile*>(file)->owner;
        *result = database && database->m_bytes.size() > 0 ? database->m_bytes.size() + kRoomToGrow : 0;
        return SQLITE_OK;
    }

    static int open(sqlite3_vfs* /*system*/, const char* /*name*/, sqlite3_file* file, int flags, int* givenFlags) {
        static const sqlite3_io_methods methods{
            .iVersion = 1,
            .xClose = [](sqlite3_file*) { return SQLITE_OK; },
            .xRead = read,
            .xWrite = [](sqlite3_file*, const void*, int, sqlite3_int64) { return SQLITE_READONLY; },
            .xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_READONLY; },
            .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xFileSize = size,
            .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xCheckReservedLock = [](sqlite3_file*, int* isLocked) { return *isLocked = 0; },
            .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
            .xSectorSize = [](sqlite3_file*) { return 0; },
            .xDeviceCharacteristics = [](sqlite3_file*) { return 0; }};
        const bool isDatabase = (flags & SQLITE_OPEN_MAIN_DB) != 0;
        *static_cast<DatabaseFile*>(file) = {{isDatabase ? &methods : nullptr}, nullptr};
        if (givenFlags)
            *givenFlags = SQLITE_OPEN_READONLY;
        return isDatabase ? SQLITE_OK : SQLITE_CANTOPEN;
    }

    /// Registers the virtual file system at the first call.
    static const char* systemName() {
        static sqlite3_vfs system = *sqlite3_vfs_find(nullptr); // For its clock and random numbers.
        static const char* const name = [] {
            system.zName = "trainwatch";
            system.szOsFile = sizeof(DatabaseFile);
            system.xOpen = open;
            system.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_IOERR_DELETE; };
            system.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) { return *exists = 0; };
            system.xFullPathname = [](sqlite3_vfs*, const char* path, int room, char* full) {
                qstrncpy(full, path, size_t(room));
                return SQLITE_OK;
            };
            sqlite3_vfs_register(&system, 0);
            return system.zName;
        }();
        return name;
    }
};

std::string_view DatabaseRow::bytes(int column) const {
    const auto* start = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, column));
    return start ? std::string_view(start, size_t(sqlite3_column_bytes(m_statement, column))) : "";
}

qint64 DatabaseRow::integer(int column) const { return sqlite3_column_int64(m_statement, column); }

std::optional<double> DatabaseRow::number(int column) const {
    const int type = sqlite3_column_type(m_statement, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ? std::optional(sqlite3_column_double(m_statement, column))
                                                          : std::nullopt;
}

int DatabaseRow::columnCount() const { return sqlite3_column_count(m_statement); }

int Database::open() {
    constexpr int kLongestValue = 16 * kMiB;
    constexpr int kStepsBetweenChecks = 100;
    const int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX;
    if (const int status = sqlite3_open_v2("database", &m_connection, flags, DatabaseFile::systemName());
        status != SQLITE_OK) {
        close();
        return status;
    }
    sqlite3_file* file = nullptr;
    sqlite3_file_control(m_connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    static_cast<DatabaseFile*>(file)->owner = this;
    // On a read-only connection, WRITABLE_SCHEMA only keeps one damaged definition from hiding all the tables.
    for (const int option : {SQLITE_DBCONFIG_DEFENSIVE, SQLITE_DBCONFIG_WRITABLE_SCHEMA})
        sqlite3_db_config(m_connection, option, 1, nullptr);
    for (const int option :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER})
        sqlite3_db_config(m_connection, option, 0, nullptr);
    sqlite3_drop_modules(m_connection, nullptr);
    sqlite3_limit(m_connection, SQLITE_LIMIT_LENGTH, kLongestValue);
    sqlite3_limit(m_connection, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 100);
    const auto isOverdue = [](void* self) {
        return int(std::chrono::steady_clock::now() > static_cast<Database*>(self)->m_deadline);
    };
    sqlite3_progress_handler(m_connection, kStepsBetweenChecks, isOverdue, this);
    sqlite3_exec(m_connection, "PRAGMA cell_size_check = ON", nullptr, nullptr, nullptr);
    return SQLITE_OK;
}

void Database::close() { sqlite3_close(std::exchange(m_connection, nullptr)); }

std::optional<Database::Failure> Database::query(const FileSystem& files, const QByteArray& sql, const RowTaker& take) {
    m_files = &files;
    m_readProblem.reset();
    m_deadline = std::chrono::steady_clock::now() + kLongestQuery;
    sqlite3_stmt* statement = nullptr;
    int status = m_connection ? SQLITE_OK : open();
    if (status == SQLITE_OK)
        status = sqlite3_prepare_v2(m_connection, sql.constData(), -1, &statement, nullptr);
    while (status == SQLITE_OK && (status = sqlite3_step(statement)) == SQLITE_ROW)
        status = take(DatabaseRow(statement)) ? SQLITE_OK : SQLITE_DONE;
    sqlite3_finalize(statement);
    if (m_readProblem) {
        close(); // It may have only a part of the schema.
        return Failure{*m_readProblem};
    }
    if (status == SQLITE_DONE) {
        sqlite3_db_release_memory(m_connection);
        return std::nullopt;
    }
    return Failure{{Problem::BadDatabase, m_bytes.path(), QString::fromUtf8(sqlite3_errstr(status))},
                   status == SQLITE_CORRUPT || status == SQLITE_TOOBIG};
}

} // namespace tw

#pragma once

#include "formats/sqlite/database_bytes.h"

#include <chrono>
#include <functional>

struct sqlite3;
struct sqlite3_stmt;

namespace tw {

/// One row of a query's result. It is valid only during the call to which it is given.
class DatabaseRow {
public:
    explicit DatabaseRow(sqlite3_stmt* statement) : m_statement(statement) {}

    /// Of a text or a blob. A number is spelt out, and NULL is empty.
    [[nodiscard]] std::string_view bytes(int column) const;
    [[nodiscard]] QString text(int column) const { return fromUtf8(bytes(column)); }
    [[nodiscard]] qint64 integer(int column) const;
    /// Nothing for NULL, a text or a blob.
    [[nodiscard]] std::optional<double> number(int column) const;
    [[nodiscard]] int columnCount() const;

private:
    sqlite3_stmt* m_statement;
};

/// Queries an SQLite database on any host. SQLite is given no access to any real file, so it cannot write, lock or
/// create one. The database's views, triggers and virtual tables are not run. Use it from one thread at a time.
class Database {
public:
    /// Returns false to end the query.
    using RowTaker = std::function<bool(const DatabaseRow&)>;
    struct Failure {
        Problem problem;
        bool sparesOtherRows = false; ///< It concerns some pages or one row, so other rows may still be readable.
    };
    static constexpr std::chrono::seconds kLongestQuery{10};

    explicit Database(QString path) : m_bytes(std::move(path)) {}
    ~Database() { close(); }
    Q_DISABLE_COPY_MOVE(Database)

    [[nodiscard]] DatabaseBytes& bytes() { return m_bytes; }
    std::optional<Failure> query(const FileSystem& files, const QByteArray& sql, const RowTaker& take);
    /// Forgets the schema, which the next query reads again.
    void close();

private:
    friend struct DatabaseFile;

    [[nodiscard]] int open();

    DatabaseBytes m_bytes;
    sqlite3* m_connection = nullptr;
    // These belong to the current query.
    const FileSystem* m_files = nullptr;
    std::optional<Problem> m_readProblem;
    std::chrono::steady_clock::time_point m_deadline; ///< Waiting for the host moves it.
};

} // namespace tw

#pragma once

#include "base/problem.h"

#include <QVariant>

#include <functional>
#include <map>
#include <optional>

struct sqlite3;
struct sqlite3_stmt;

namespace tw {

/// A connection to one of Trainwatch's own SQLite databases, for one piece of work on one thread. Every call may block.
/// After the first failure all statements do nothing, and write() or read() returns that failure.
class StoredDatabase {
public:
    using RowTaker = std::function<void(const QVariantList& row)>;
    using Work = std::function<void(StoredDatabase&)>;

    /// Runs `work` in one transaction. A new database is made with `schema`, and only its owner can read it.
    /// Problem::BadDatabase means that the file is damaged.
    [[nodiscard]] static std::optional<Problem> write(const QString& path, const char* schema, const Work& work);
    /// `work` sees the database at one moment. It is not called if nothing has been stored yet.
    [[nodiscard]] static std::optional<Problem> read(const QString& path, const Work& work);
    /// Reads every page to look for damage.
    [[nodiscard]] static std::optional<Problem> check(const QString& path);
    /// Replaces the database `to` atomically.
    [[nodiscard]] static std::optional<Problem> copy(const QString& from, const QString& to);
    [[nodiscard]] static std::optional<Problem> remove(const QString& path);
    [[nodiscard]] static bool isDamage(const std::optional<Problem>& problem) {
        return problem && problem->kind == Problem::BadDatabase;
    }

    ~StoredDatabase();
    Q_DISABLE_COPY_MOVE(StoredDatabase)

    /// `sql` is a literal. Values are texts, bytes, whole numbers or null.
    void run(const char* sql, const QVariantList& values = {}, const RowTaker& take = {});
    /// The first column of each row.
    [[nodiscard]] QList<qint64> numbers(const char* sql, const QVariantList& values = {});
    /// What the file will take once this transaction is over.
    [[nodiscard]] qint64 bytes();

private:
    StoredDatabase(QString path, Problem::Kind failure);

    void runScript(const char* sql);
    void note(int code);
    /// 0 for a database that is still empty.
    [[nodiscard]] qint64 version();

    QString m_path;
    Problem::Kind m_failure; ///< What a failure other than damage is reported as.
    sqlite3* m_connection = nullptr;
    std::map<const char*, sqlite3_stmt*> m_statements;
    std::optional<Problem> m_problem;
};

} // namespace tw

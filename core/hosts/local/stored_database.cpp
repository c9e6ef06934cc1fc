#include "hosts/local/stored_database.h"

#include "base/paths.h"
#include "platform/files.h"

#include <QFile>
#include <QFileInfo>

#include <sqlite3.h>

#include <filesystem>

namespace tw {
namespace {

constexpr qint64 kDatabaseVersion = 1;
constexpr int kLockWaitMs = 5000;

/// SQLite would make a file that others can read. Its journal gets the permissions of the file.
void createPrivately(const QString& path) {
    if (QFile::exists(path))
        return;
    constexpr auto kReadAndWrite = QFile::ReadOwner | QFile::WriteOwner;
    QDir().mkpath(parentOf(path));
    QFile::setPermissions(parentOf(path), kReadAndWrite | QFile::ExeOwner);
    QFile(path).open(QIODevice::NewOnly, kReadAndWrite);
}

int bindValue(sqlite3_stmt* statement, int place, const QVariant& value) {
    if (!value.isValid())
        return sqlite3_bind_null(statement, place);
    if (value.typeId() != QMetaType::QString && value.typeId() != QMetaType::QByteArray)
        return sqlite3_bind_int64(statement, place, value.toLongLong());
    const QByteArray bytes = value.toByteArray();
    return value.typeId() == QMetaType::QString
               ? sqlite3_bind_text(statement, place, bytes.constData(), int(bytes.size()), SQLITE_TRANSIENT)
               : sqlite3_bind_blob(statement, place, bytes.constData(), int(bytes.size()), SQLITE_TRANSIENT);
}

/// A text comes as its UTF-8 bytes, which QVariant::toString() decodes.
QVariant columnValue(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return {};
    if (type == SQLITE_INTEGER)
        return qint64(sqlite3_column_int64(statement, column));
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return QByteArray(bytes, sqlite3_column_bytes(statement, column));
}

} // namespace

StoredDatabase::StoredDatabase(QString path, Problem::Kind failure) : m_path(std::move(path)), m_failure(failure) {
    // A reader opens it for writing too, so that it can undo the unfinished transaction of a writer that was killed.
    note(sqlite3_open_v2(m_path.toUtf8().constData(), &m_connection, SQLITE_OPEN_READWRITE, nullptr));
    sqlite3_busy_timeout(m_connection, kLockWaitMs);
}

StoredDatabase::~StoredDatabase() {
    for (const auto& [sql, statement] : m_statements)
        sqlite3_finalize(statement);
    sqlite3_close(m_connection); // This rolls back a transaction that is still open.
}

void StoredDatabase::note(int code) {
    if (m_problem || code == SQLITE_OK || code == SQLITE_DONE)
        return;
    // The statements are fixed, so one that SQLite refuses shows that the file's description of its tables is damaged.
    const bool isDamaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    m_problem = {isDamaged ? Problem::BadDatabase : m_failure, m_path, QString::fromUtf8(sqlite3_errmsg(m_connection))};
}

void StoredDatabase::runScript(const char* sql) {
    if (!m_problem)
        note(sqlite3_exec(m_connection, sql, nullptr, nullptr, nullptr));
}

void StoredDatabase::run(const char* sql, const QVariantList& values, const RowTaker& take) {
    sqlite3_stmt*& statement = m_statements[sql];
    if (!statement && !m_problem)
        note(sqlite3_prepare_v2(m_connection, sql, -1, &statement, nullptr));
    for (int place = 0; place < values.size() && !m_problem; ++place)
        note(bindValue(statement, place + 1, values[place]));
    if (m_problem)
        return;
    QVariantList row(sqlite3_column_count(statement));
    int code = sqlite3_step(statement);
    for (; code == SQLITE_ROW; code = sqlite3_step(statement)) {
        for (int column = 0; column < row.size(); ++column)
            row[column] = columnValue(statement, column);
        take(row);
    }
    note(code);
    sqlite3_reset(statement);
}

QList<qint64> StoredDatabase::numbers(const char* sql, const QVariantList& values) {
    QList<qint64> found;
    run(sql, values, [&](const QVariantList& row) { found += row[0].toLongLong(); });
    return found;
}

qint64 StoredDatabase::bytes() {
    const qint64 pages = numbers("PRAGMA page_count").value(0) - numbers("PRAGMA freelist_count").value(0);
    return pages * numbers("PRAGMA page_size").value(0);
}

qint64 StoredDatabase::version() {
    const qint64 found = numbers("PRAGMA user_version").value(0);
    if (found > kDatabaseVersion)
        m_problem = {Problem::StoreNewer, m_path};
    return found;
}

std::optional<Problem> StoredDatabase::write(const QString& path, const char* schema, const Work& work) {
    createPrivately(path);
    StoredDatabase database(path, Problem::NotWritten);
    // A write changes one page for each task, so pages are small. The file shrinks when rows are deleted.
    // The journal is the plain one, because a write-ahead log does not work in a home folder on NFS.
    if (QFileInfo(path).size() == 0)
        database.runScript("PRAGMA page_size = 1024; PRAGMA auto_vacuum = FULL");
    database.runScript("PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
    if (database.version() == 0) {
        database.runScript(schema);
        database.runScript(QByteArray::number(kDatabaseVersion).prepend("PRAGMA user_version = ").constData());
    }
    work(database);
    database.runScript("COMMIT");
    return database.m_problem;
}

std::optional<Problem> StoredDatabase::read(const QString& path, const Work& work) {
    if (!QFile::exists(path))
        return std::nullopt;
    StoredDatabase database(path, Problem::InputOutput);
    database.runScript("BEGIN");
    if (database.version() > 0)
        work(database);
    return database.m_problem;
}

std::optional<Problem> StoredDatabase::check(const QString& path) {
    return read(path, [&](StoredDatabase& database) {
        database.run("PRAGMA quick_check(1)", {}, [&](const QVariantList& row) {
            if (const QString answer = row[0].toString(); answer != "ok"_L1)
                database.m_problem = {Problem::BadDatabase, path, answer.simplified()};
        });
    });
}

std::optional<Problem> StoredDatabase::copy(const QString& from, const QString& to) {
    const QString draft = to + ".new"_L1;
    QFile::remove(draft);
    createPrivately(draft);
    StoredDatabase source(from, Problem::NotWritten);
    source.run("VACUUM INTO ?", {draft});
    std::error_code error;
    if (!source.m_problem) {
        QFile::remove(to + "-journal"_L1);
        platform::changeDespiteReaders([&] {
            std::filesystem::rename(draft.toStdU16String(), to.toStdU16String(), error);
            return !error;
        });
    }
    QFile::remove(draft);
    return error ? Problem{Problem::NotWritten, to, QString::fromLocal8Bit(error.message().c_str())} : source.m_problem;
}

std::optional<Problem> StoredDatabase::remove(const QString& path) {
    for (const QString& name : {QString(path + "-journal"_L1), path}) {
        if (QFile file(name); !platform::changeDespiteReaders([&] { return !file.exists() || file.remove(); }))
            return Problem{Problem::NotWritten, name, file.errorString()};
    }
    return std::nullopt;
}

} // namespace tw

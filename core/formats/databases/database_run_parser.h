#pragma once

#include "formats/databases/database_address.h"
#include "formats/databases/database_schema.h"

namespace tw {

/// Follows one run of a logger's database. It is fed no bytes: only SQLite knows which of those it needs.
class DatabaseRunParser : public Parser {
public:
    /// The address must have the run's id.
    explicit DatabaseRunParser(const QString& address)
        : m_address(splitDatabaseAddress(address).value_or(DatabaseAddress())) {}

    /// Reads none of the points.
    [[nodiscard]] static QVariantMap settingsOf(const FileSystem& files, const QString& address);

    /// Reads the rows that statFilesAndRuns() has seen, and takes their size off `budget`. Returns false if that was
    /// spent before all were read.
    bool fetchRows(const FileSystem& files, qint64& budget);

    [[nodiscard]] Records records(const FileInfo& file) override;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;
    [[nodiscard]] qint64 position() const override { return m_position; }
    [[nodiscard]] bool isInDoubt() const override {
        return std::ranges::count(m_problems, Problem::InputOutput, &Problem::kind) > 0;
    }

    void feed(std::string_view /*bytes*/) override {}
    [[nodiscard]] qint64 needed() const override { return 1; }
    [[nodiscard]] QList<Span> damage() const override { return {}; }
    bool skipTo(qint64 /*offset*/) override { return false; }
    void resume(qint64 /*fileSize*/, const Parser* /*earlier*/) override {}

private:
    DatabaseAddress m_address;
    size_t m_firstTable = 0;
    quint64 m_generation = 0;
    DatabaseRun m_run;
    std::unique_ptr<RunRowsReader> m_reader;
    std::array<TableScan, DatabaseRun::kMostTables> m_scans;
    qint64 m_position = 0;
    bool m_hasAllRows = false;
    Problems m_problems;
    Problem m_badRows{Problem::BadTableRows};
};

} // namespace tw

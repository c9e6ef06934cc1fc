#pragma once

#include "formats/common/logged_launch.h"
#include "formats/databases/database_run.h"
#include "formats/sqlite/table_scan.h"

#include <memory>

namespace tw {

/// Turns the rows of one run into its points and settings.
class RunRowsReader {
public:
    RunRowsReader() = default;
    virtual ~RunRowsReader() = default;
    Q_DISABLE_COPY_MOVE(RunRowsReader)

    /// `table` is an index into DatabaseSchema::tables. Returns false if the row cannot be read.
    virtual bool takeRow(size_t table, const DatabaseRow& row) = 0;
    /// False while the steps may merely count the calls of the logger.
    [[nodiscard]] virtual bool hasTrainingSteps() const { return true; }

    LoggedLaunch launch;
    qint64 rowid = 0; ///< Of the row that is being taken.
};

/// How one logger keeps its runs in SQLite. The first column of each table is the id of the row's run.
struct DatabaseSchema {
    struct Table : DatabaseTable {
        /// Notes what a list of runs needs to know of the row.
        void (*note)(DatabaseRun& run, const DatabaseRow& row) = nullptr;
    };

    /// Has a row for each run. Those change in place, so it is read whole on each change. It may be missing.
    Table runs;
    /// Those to which rows are only appended. The first has the points and tells the schema from others. The rest may
    /// be missing.
    std::vector<Table> tables;
    /// Null for a logger that keeps the points in files beside the database.
    std::unique_ptr<RunRowsReader> (*makeReader)(const DatabaseRun& run) = nullptr;
};

// Each is defined in its logger's folder.
[[nodiscard]] DatabaseSchema mlflowSchema();
/// Before the table of tags named their folders, a folder had its tag's name, written as in a URL.
[[nodiscard]] DatabaseSchema swanlabSchema(bool hasTagFolders);
/// Before run ids, the name identifies a run.
[[nodiscard]] DatabaseSchema trackioSchema(bool hasRunIds);

} // namespace tw

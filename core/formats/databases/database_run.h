#pragma once

#include "model/run_status.h"

#include <QMap>

#include <array>

namespace tw {

/// What a list needs to know of one run in a logger's database.
struct DatabaseRun {
    /// Where the run's rows lie in one table, perhaps with those of other runs between them.
    struct Rows {
        qint64 first = 0; ///< These two are rowids.
        qint64 last = 0;
        qint64 count = 0;
    };
    static constexpr size_t kMostTables = 3;

    QByteArray id;
    QString address; ///< `FILE#ID`, which stays the same when the run is renamed.
    QString name;
    bool isDeleted = false;
    bool hasPointsElsewhere = false; ///< It is no run by itself, but describes the run in `folderName`.
    qint64 startMs = 0;
    qint64 newestMs = 0; ///< The time of its newest point.
    ReportedStatus::Status status = ReportedStatus::None;
    QString statusText; ///< Quotes the database.

    QString script;               ///< The program that logged it, by MLflow.
    QString command;              ///< Its command line, by Trackio. It may hold secrets, and is only for comparing.
    QString outputFolder;         ///< By its setting `output_dir`.
    bool hasTrainersKeys = false; ///< Its keys are the Hugging Face Trainer's, without their usual prefixes.
    QString folderName;
    QMap<QString, QString> tagsByFolder; ///< The tag of the points in each subfolder there.
    std::array<Rows, kMostTables> rows = {};

    /// The last few unusually long waits between two points, such as before a resume. Each is a start and an end.
    QList<std::pair<qint64, qint64>> pauses;
    qint64 lastWaitMs = 0;

    void notePoint(qint64 timeMs);
    [[nodiscard]] qint64 writtenMs() const { return qMax(startMs, newestMs); }
};

} // namespace tw

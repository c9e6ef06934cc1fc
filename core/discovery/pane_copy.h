#pragma once

#include "base/literals.h"
#include "discovery/pane_writers.h"
#include "formats/console/pane/pane_stitching.h"
#include "hosts/tmux.h"

#include <QLockFile>

namespace tw {

/// The stored copy of one job's output: a log, and while the job lives a record of how to go on with it. All programs
/// of the user share it, and this object holds its lock.
class PaneCopy {
public:
    /// Beyond this size, the older half of a log is dropped.
    static constexpr qint64 kLargest = 64 * kMiB;
    /// For the logs of a host's ended jobs.
    static constexpr qint64 kLargestTotal = 512 * kMiB;
    static constexpr int kDaysKept = 30;

    struct Record {
        TmuxPane source;
        QString terminal;
        pane::Position position;
        bool isTask = false; ///< Otherwise the log is deleted when the job ends.
        qint64 panePid = 0;
        bool closesWithJob = false; ///< tmux started the job or its script, and no shell keeps the pane open.
        qint64 lastKeyTime = 0;
        OtherWriters otherWriters = {}; ///< As they were before the last capture.
        bool endsWithGap = false;
    };

    /// Waits a few seconds for another thread or program that is using the copy.
    PaneCopy(const Host& host, const ProcessId& job);

    [[nodiscard]] bool isLocked() const { return m_lock.isLocked(); }
    [[nodiscard]] QString log() const { return m_stem + ".log"_L1; }
    /// Nothing if the copy has not begun, or has ended.
    [[nodiscard]] const std::optional<Record>& record() const { return m_record; }
    /// The time since the last call of save(), in any program.
    [[nodiscard]] std::chrono::milliseconds age() const;

    /// Appends the text with its secrets masked, and stores the record. False if that fails.
    bool save(const Record& record, const QString& text);
    /// Deletes the record, and the log too unless the job was a task.
    void end();

    /// The jobs whose copies have not ended. Also deletes the ended logs that are beyond the limits.
    [[nodiscard]] static QList<ProcessId> tidyAndListOpen(const Host& host);

private:
    [[nodiscard]] QString recordFile() const { return m_stem + ".json"_L1; }
    [[nodiscard]] bool append(const QByteArray& bytes);

    QString m_stem;
    QLockFile m_lock;
    std::optional<Record> m_record;
    QByteArray m_stored;
    qint64 m_size = 0; ///< Of the log, as far as the record covers it.
};

} // namespace tw

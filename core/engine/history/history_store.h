#pragma once

#include "engine/history/mirrored_database.h"
#include "hosts/local/stored_file.h"
#include "model/run_id.h"
#include "model/run_snapshot.h"
#include "model/usage.h"

namespace tw {

/// A remote run in the form of run_copy.h.
struct RunCopy {
    RunId id;
    QByteArray summary = {};
    QByteArray details = {}; ///< Empty if they are not wanted, or not stored.
    QString stamp = {};      ///< Differs once the run has changed.
    bool isReadInFull = false;
};

/// What tasks have used, and the copies of remote runs. All Trainwatch programs share it. Every call may block, and may
/// come from any thread. See docs/reference/history.md.
class HistoryStore {
public:
    static constexpr qint64 kUsualLimitMiB = 256;
    static constexpr qint64 kLeastLimitMiB = 1;
    static constexpr qint64 kMostLimitMiB = 1'000'000;

    /// The limit is kept in the file `settings`.
    explicit HistoryStore(QString folder = dataPath(QStringLiteral("history")),
                          QString settings = configPath(QStringLiteral("settings.ini")));

    /// Adds the samples to the recordings with the same ids.
    [[nodiscard]] std::optional<Problem> add(const Recordings& recordings) const;
    /// Those of all the run's launches, oldest first.
    Result<Recordings> recordingsOf(const RunDetail& run) const;

    /// A copy without a summary removes the run. Details that were read in full are not replaced by a list's samples
    /// while the run is unchanged.
    [[nodiscard]] std::optional<Problem> keep(const QList<RunCopy>& copies) const;
    /// It has no summary if the run is not stored.
    [[nodiscard]] RunCopy copyOf(const RunId& id, bool wantsDetails) const;

    [[nodiscard]] const QString& folder() const { return m_folder; }
    /// For FileCopies, which may take half of the limit.
    [[nodiscard]] QString fileCopiesPath() const { return m_folder + QStringLiteral("/remote-files.db"); }
    [[nodiscard]] qint64 bytes() const;
    [[nodiscard]] qint64 limitBytes() const;
    /// Stores the limit, and makes the history fit it.
    [[nodiscard]] std::optional<Problem> setLimit(qint64 mebibytes) const;
    [[nodiscard]] std::optional<Problem> clear() const;
    /// Looks for damage, and repairs it.
    [[nodiscard]] std::optional<Problem> check() const { return m_database.check(); }

private:
    /// Also keeps to the limit.
    [[nodiscard]] std::optional<Problem> write(const StoredDatabase::Work& work) const;

    QString m_folder;
    QString m_settings;
    MirroredDatabase m_database;
};

} // namespace tw

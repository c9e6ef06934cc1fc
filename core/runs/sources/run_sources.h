#pragma once

#include "runs/sources/log_source.h"
#include "runs/sources/saved_settings.h"
#include "runs/sources/state_files.h"

namespace tw {

struct ReadLimits {
    LogLimits log;
    std::optional<qint64> sampledTail; ///< If set, long metric files are sampled, and this much of their ends is read.
    bool defersLongLogs = false;       ///< They are left for the next poll.
};

/// One look at a run's files.
struct SourcePoll {
    const Host& host;
    const Trainer& trainer;
    const RunListing& listing;
    const ReadLimits& limits;
    std::map<QString, Result<FileInfo>> infos; ///< For each of RunListing::paths().
    qint64 budget;                             ///< The bytes that may still be read.
};

/// What the metric files of a folder hold. The launches may be those of several runs.
struct FileContents {
    Launches events; ///< From the formats that record times.
    Launches rows;
    Launches documents; ///< One at most: a state file holds the whole history of its run.
    ReportedStatus record;
    QVariantMap savedSettings; ///< Those that were saved with the documents.
    LoggedTable completions;
    bool isSampled = false;
    bool mayHideRestart = false; ///< In a part that the sampling has passed over.
    QStringList staleTags;       ///< Those whose last point the sampling may have passed over.
};

/// What a run's console log and its companions hold.
struct LogContents {
    QString path;
    const Trainer* trainer = nullptr;
    Launches launches; ///< Empty if there is no log, or it has not been read to its end yet.
    bool hasSkippedStart = false;
    qint64 modifiedMs = 0;
    qint64 progressMs = 0; ///< When the log that shows the progress was last written.
};

/// Follows all the files of one folder.
class RunSources {
public:
    struct Changes {
        bool metrics = false;
        bool log = false;
    };

    /// Stops early once the poll's budget is spent.
    Changes poll(SourcePoll& poll) { return {pollMetricFiles(poll), pollLogs(poll)}; }

    [[nodiscard]] FileContents fileContents();
    [[nodiscard]] LogContents logContents() const;
    [[nodiscard]] const LogSource* log() const { return m_logPath.isEmpty() ? nullptr : m_logs.at(m_logPath).get(); }
    [[nodiscard]] Problems problems() const;
    /// Below 1 while a poll has left bytes for the next.
    [[nodiscard]] double loadedShare() const;

private:
    struct MetricFile : Source {
        explicit MetricFile(const FormatFile& file) : Source(file.path), found(file) {}
        Parser& restart() override { return *(parser = found.makeParser()); }

        FormatFile found;
        std::unique_ptr<Parser> parser;
        std::optional<PartFolder> part;
        std::optional<Records> records; ///< Unset when the file has changed.
    };

    /// A run of MLflow's file store has hundreds, and each would cost a remote host two round trips.
    [[nodiscard]] QHash<QString, QByteArray> fetchNewSmallFiles(const SourcePoll& poll) const;
    bool pollMetricFiles(SourcePoll& poll);
    bool pollLogs(SourcePoll& poll);
    /// The launches in the format's files. What else those hold is added to `contents`.
    [[nodiscard]] Launches launchesIn(const Format& format, FileContents& contents);
    [[nodiscard]] std::vector<const Source*> all() const;

    std::map<QString, std::unique_ptr<MetricFile>> m_files;
    StateFiles m_stateFiles;
    SavedSettings m_savedSettings;
    std::map<QString, std::unique_ptr<LogSource>> m_logs; ///< The log itself, and its companions.
    QString m_logPath;
};

} // namespace tw

#pragma once

#include "discovery/part_folders.h"
#include "discovery/run_folder.h"
#include "runs/sources/completions_source.h"
#include "runs/sources/document_source.h"
#include "runs/sources/event_source.h"
#include "runs/sources/log_source.h"
#include "runs/sources/rows_source.h"

namespace tw {

struct ReadLimits {
    LogLimits log;
    std::optional<qint64> skimmedTail; ///< If set, long metric files are skimmed, and this much of their ends is read.
    bool defersLongLogs = false;       ///< They are left for the next poll.
};

/// What the metric files of a folder hold. The launches may be those of several runs.
struct FileContents {
    Launches events;
    Launches rows;
    Launches documents; ///< One at most: a state file holds the whole history of its run.
    ReportedStatus record;
    QList<TextEntry> completions;
    bool isSkimmed = false;
    bool mayHideRestart = false; ///< In a part that the skimming has passed over.
    QStringList staleTags;       ///< Those whose last point the skimming may have passed over.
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

    /// `infos` answers listing.paths(). Stops early once `budget` bytes are read.
    Changes poll(const Host& host, const Trainer& trainer, const RunListing& listing,
                 const QList<Result<FileInfo>>& infos, const ReadLimits& limits, qint64 budget);

    [[nodiscard]] FileContents fileContents();
    [[nodiscard]] LogContents logContents() const;
    [[nodiscard]] const LogSource* log() const { return m_log.get(); }
    [[nodiscard]] Problems problems() const;
    /// Below 1 while a poll has left bytes for the next.
    [[nodiscard]] double loadedShare() const;

private:
    struct EventFile {
        std::unique_ptr<EventSource> source;
        std::optional<PartFolder> part;
        std::optional<Launches> launches; ///< Unset when the file has changed.
    };

    [[nodiscard]] std::vector<const Source*> all() const;

    std::map<QString, EventFile> m_events;
    std::unique_ptr<RowsSource> m_rows;
    DocumentSource m_documents;
    std::unique_ptr<CompletionsSource> m_completions;
    std::unique_ptr<LogSource> m_log;
    std::map<QString, std::unique_ptr<LogSource>> m_companions;
};

} // namespace tw

#pragma once

#include "metrics/joiner.h"
#include "sources/completions_source.h"
#include "sources/document_source.h"
#include "sources/event_source.h"
#include "sources/log_source.h"
#include "sources/rows_source.h"

namespace tw {

/// The files that make up a run at one moment.
struct RunListing {
    QStringList eventFiles;
    bool isComplete = true; ///< False if some folder could not be listed, so that a missing file proves nothing.
    QString rowsFile;
    QString logFile;
    QStringList documents = {};
    QString completionsFile = {};
    QStringList companionLogs = {};

    [[nodiscard]] QStringList paths() const;
};

struct ReadLimits {
    LogLimits log;
    std::optional<qint64> skimmedTail; ///< If set, long metric files are skimmed, and this much of their ends is read.
};

/// What the metric files of a run hold, joined.
struct RunMetrics {
    Curves curves;
    Texts texts;
    QVariantMap hyperparameters;
    MetricRow latestRow;
    qint64 stepsBetweenRows = 1;
    QString newestEventFile;   ///< Its name.
    qint64 newestLaunchMs = 0; ///< When that file was begun.
    qint64 newestPointMs = 0;
    qint64 modifiedMs = 0;
    MetricRow reported; ///< The progress as the documents or the console have it.
    OwnRecord record;
    QVariantMap results;
    QList<TextEntry> completions;
    bool isSkimmed = false;
    QStringList staleTags; ///< Those whose last point the skimming may have passed over.
};

/// True if the lesser source has a later launch, which writes no better one. The times are when each was last written,
/// and when the run's task began, or 0.
[[nodiscard]] bool isRelaunch(const Curves& better, qint64 betterMs, const Curves& lesser, qint64 lesserMs,
                              qint64 launchedMs);

/// Follows all the files of one run.
class RunSources {
public:
    struct Changes {
        bool metrics = false;
        bool log = false;
    };

    /// `infos` answers listing.paths(). Stops early once `budget` bytes are read.
    Changes poll(const Host& host, const Trainer& trainer, const RunListing& listing,
                 const QList<Result<FileInfo>>& infos, const ReadLimits& limits, qint64 budget);

    /// Documents from before `launchedMs` are an earlier job's.
    [[nodiscard]] RunMetrics metrics(qint64 launchedMs);
    [[nodiscard]] LogSource* log() const { return m_log.get(); }
    /// The log, and then its companions.
    [[nodiscard]] std::vector<LogSource*> logs() const;
    [[nodiscard]] Problems problems() const;
    /// Below 1 while a poll has left bytes for the next.
    [[nodiscard]] double loadedShare() const;

private:
    [[nodiscard]] std::vector<const Source*> all() const;
    void addHistory(RunMetrics& metrics, qint64 launchedMs);

    std::map<QString, std::unique_ptr<EventSource>> m_events;
    std::unique_ptr<RowsSource> m_rows;
    DocumentSource m_documents;
    std::unique_ptr<CompletionsSource> m_completions;
    std::unique_ptr<LogSource> m_log;
    std::map<QString, std::unique_ptr<LogSource>> m_companions;
    LogLimits m_logLimits;
    Joiner m_joiner;
};

} // namespace tw

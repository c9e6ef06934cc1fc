#pragma once

#include "discovery/run_folder.h"
#include "runs/sources/log_source.h"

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

/// One look at a run's files.
struct SourcePoll {
    const Host& host;
    const Trainer& trainer;
    const RunListing& listing;
    const ReadLimits& limits;
    std::map<QString, Result<FileInfo>> infos; ///< For each of RunSources::paths().
    qint64 budget;                             ///< The bytes that may still be read.

    /// Starts a source, or starts it again if it was skimmed under other limits.
    template <typename Kind, typename... Arguments>
    Kind& follow(std::unique_ptr<Kind>& source, const Arguments&... arguments) const {
        if (!source || (source->isSkimmed() && source->skimmedTail() != limits.skimmedTail))
            source = std::make_unique<Kind>(arguments...);
        source->skim(limits.skimmedTail);
        return *source;
    }
    /// Reads what is new in the source's file. True if anything may differ.
    bool read(Source& source) { return source.poll(host, infos.at(source.path()), budget); }
};

/// Follows all of a run's files that are in one format. Each format is listed once, in RunSources' constructor.
class FormatReader {
public:
    virtual ~FormatReader() = default;

    /// The files that the format finds by itself, beside those that the trainer's profile names.
    [[nodiscard]] virtual QStringList findFiles(const RunListing& /*listing*/) const { return {}; }
    /// True if anything may differ.
    virtual bool poll(SourcePoll& poll) = 0;
    virtual void addTo(FileContents& contents) = 0;
    /// The files that are read piece by piece, for their progress and problems. Some may be null.
    [[nodiscard]] virtual std::vector<const Source*> sources() const { return {}; }
    [[nodiscard]] virtual Problems otherProblems() const { return {}; }
};

} // namespace tw

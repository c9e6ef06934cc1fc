#pragma once

#include "runs/sources/format_reader.h"

namespace tw {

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

    RunSources();

    /// The files that a poll looks at. Some may be empty.
    [[nodiscard]] QStringList paths(const RunListing& listing) const;
    /// Stops early once the poll's budget is spent.
    Changes poll(SourcePoll& poll);

    [[nodiscard]] FileContents fileContents();
    [[nodiscard]] LogContents logContents() const;
    [[nodiscard]] const LogSource* log() const { return m_log.get(); }
    [[nodiscard]] Problems problems() const;
    /// Below 1 while a poll has left bytes for the next.
    [[nodiscard]] double loadedShare() const;

private:
    [[nodiscard]] std::vector<const Source*> all() const;

    std::vector<std::unique_ptr<FormatReader>> m_formats;
    std::unique_ptr<LogSource> m_log;
    std::map<QString, std::unique_ptr<LogSource>> m_companions;
};

} // namespace tw

#pragma once

#include "base/clock.h"
#include "runs/run_data.h"

namespace tw {

/// Finds the media that are files of their own and that no record names: MLflow's artifacts and verl's dumps of
/// rollouts.
class MediaFolders {
public:
    /// True if the media have changed. They are looked for only in a run that is read in full.
    bool poll(const FileSystem& files, const RunContext& context, const RunData& data);

    [[nodiscard]] const Media& media() const { return m_media; }
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    /// One file of media.
    struct Found {
        MediaTag tag;
        qint64 step = 0;
        QString folder; ///< Which the file must not lead out of.
        FileInfo file;

        bool operator==(const Found&) const = default;
    };

    [[nodiscard]] QList<Found> findArtifacts(const FileSystem& files, const QString& folder);
    [[nodiscard]] bool isTableArtifact(const FileSystem& files, const FileInfo& file);
    [[nodiscard]] static QList<Found> findDumps(const FileSystem& files, const QString& run, const StartCommand& start);

    Deadline m_due;
    QStringList m_clues;                                ///< The paths from which the last search began.
    QMap<QString, std::pair<FileInfo, bool>> m_isTable; ///< By path, with the file as it was when it was looked into.
    QList<Found> m_found;
    Media m_media;
    Problems m_problems;
};

} // namespace tw

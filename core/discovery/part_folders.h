#pragma once

#include "hosts/host.h"

#include <QMap>

namespace tw {

/// A folder of event files that is no run itself, but a part of the run of another folder.
struct PartFolder {
    enum Kind : quint8 {
        Line,            ///< `add_scalars` makes one below the run for each of its lines.
        Hyperparameters, ///< `add_hparams` makes one below the run.
        Rank,            ///< `rank1`, beside the run's `rank0`.
        Validation,      ///< Keras's `validation`, beside the run's `train`.
    };
    Kind kind = Line;
    QString key = {}; ///< Of a line.

    /// What the run calls a tag of this folder.
    [[nodiscard]] QString tagOf(const QString& ownTag) const;
    bool operator==(const PartFolder&) const = default;
};

using PartFolders = QMap<QString, PartFolder>; ///< By path.

/// Finds the part folders of runs. It remembers what it has read of the event files' first records.
class PartFinder {
public:
    /// `entries` is the listing of `folder`.
    [[nodiscard]] PartFolders find(const Host& host, const QString& folder, const QList<FileInfo>& entries);

private:
    struct FirstRecords {
        QStringList tags;
        QVariantMap hyperparameters;
    };

    void findBelow(const Host& host, const QString& folder, const QList<FileInfo>& entries, PartFolders& parts);
    const FirstRecords& firstRecordsOf(const Host& host, const FileInfo& file);

    QMap<QString, FirstRecords> m_read;
};

/// The folder of which this one is a part, or else this one.
[[nodiscard]] QString wholeRunOf(const Host& host, const QString& folder);

} // namespace tw

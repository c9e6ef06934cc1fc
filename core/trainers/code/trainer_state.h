#pragma once

#include "base/file_system.h"
#include "model/file_points.h"

#include <QVariantMap>

namespace tw {

/// Reads a `trainer_state.json`. Its `log_history` becomes `points`, and everything else is returned.
/// The history is read a piece at a time, so a long one costs little more memory than its points.
Result<QVariantMap> readTrainerState(const FileSystem& files, const QString& path, FilePoints& points,
                                     qint64 pieceSize = 2 * kMiB);

} // namespace tw

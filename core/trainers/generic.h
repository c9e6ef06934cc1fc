#pragma once

#include "trainers/trainer.h"

namespace tw {

/// A folder of no known trainer that directly holds event files, or a `run.log`.
class GenericTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"generic"_s; }
    [[nodiscard]] bool ownsFolder(const Host& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] RunFiles filesOf(const Host& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;
};

/// True for a regular file that a writer named, or that has `tfevents` in its name and starts like an event file.
[[nodiscard]] bool isEventFile(const Host& host, const FileInfo& file);

} // namespace tw

#pragma once

#include "trainers/trainer.h"

namespace tw {

/// A folder of no known trainer that directly holds event files, or a `run.log`.
class GenericTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"generic"_s; }
    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;
    /// The progress lines of MMEngine, which XTuner prints.
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

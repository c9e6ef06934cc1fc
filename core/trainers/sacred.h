#pragma once

#include "trainers/trainer.h"

namespace tw {

/// A folder of Sacred's file observer. It names no process: where none fits, its heartbeat tells whether it lives.
class SacredTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"sacred"_s; }

    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] QStringList settingsFiles() const override { return {u"config.json"_s}; }
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;
    [[nodiscard]] std::optional<qint64> startOfScriptsRun(const FileSystem& host, const QList<FileInfo>& entries,
                                                          const Program& script, const QString& machine) const override;
    [[nodiscard]] History readDocuments(const QMap<QString, QVariantMap>& documents) const override;
};

} // namespace tw

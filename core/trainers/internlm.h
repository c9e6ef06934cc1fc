#pragma once

#include "trainers/trainer.h"

namespace tw {

/// InternLM and InternEvo. The folders of one launch's ranks are one run, whose curves the main rank writes.
class InternLmTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"internlm"_s; }

    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] bool ownsSubfolder(const QString& name) const override;
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;

    [[nodiscard]] std::optional<QVariantMap> settingsIn(const Texts& texts) const override;
    [[nodiscard]] QList<RankPlace> ranksIn(const Texts& texts) const override;
    [[nodiscard]] QStringList checkpointFolders(const QString& run, const QVariantMap& settings) const override;
    [[nodiscard]] ResumePlan resumePlan(const Resumption& /*from*/) const override {
        return {.remedy = ResumePlan::EditInternLm};
    }
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

#pragma once

#include "trainers/trainer.h"

namespace tw {

/// Megatron-LM and its forks, such as Megatron-DeepSpeed.
class MegatronTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"megatron"_s; }

    [[nodiscard]] std::optional<Invocation> recognise(const Program& program) const override;
    [[nodiscard]] JobPlan planOf(const Invocation& invocation, const Flags& flags) const override;

    /// Its runs are plain folders of event files, which their texts give away.
    [[nodiscard]] bool ownsFolder(const FileSystem& /*host*/, const QString& /*folder*/,
                                  const QList<FileInfo>& /*entries*/) const override {
        return false;
    }
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;

    [[nodiscard]] std::optional<QVariantMap> settingsIn(const Texts& texts) const override;
    [[nodiscard]] std::vector<Timeline> readLaunches(std::string_view text) const override;
    [[nodiscard]] QStringList checkpointFolders(const QString& run, const QVariantMap& settings) const override;
    [[nodiscard]] ResumePlan resumePlan(const Resumption& from) const override;
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

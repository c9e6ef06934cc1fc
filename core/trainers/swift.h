#pragma once

#include "trainers/trainer.h"

namespace tw {

/// ms-swift: `sft`, `pt` and `rlhf`, under its commands `swift` and `megatron`.
class SwiftTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"ms-swift"_s; }
    [[nodiscard]] QString pythonPackage() const override { return u"swift"_s; }

    [[nodiscard]] std::optional<Invocation> recognise(const Program& program) const override;
    [[nodiscard]] QString configFile(const Invocation& invocation) const override;
    [[nodiscard]] JobPlan planOf(const Invocation& invocation, const Flags& flags) const override;
    [[nodiscard]] QString versionOf(const QString& folderName) const override;

    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] bool ownsSubfolder(const QString& name) const override;
    [[nodiscard]] QStringList settingsFiles() const override;
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;
    [[nodiscard]] std::optional<MetricRow> readRow(std::string_view line) const override;
    [[nodiscard]] bool rowsHoldAllFigures() const override { return true; }
    bool readDict(const Fields& fields, ConsoleReport& report) const override;
    [[nodiscard]] ResumePlan resumePlan(const Resumption& from) const override;
    [[nodiscard]] QStringList useCommand(Use use, const Resumption& from) const override;
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

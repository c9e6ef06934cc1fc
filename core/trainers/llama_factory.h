#pragma once

#include "trainers/hugging_face.h"

namespace tw {

/// LLaMA-Factory, from its command line or its web UI. The UI itself is no task.
class LlamaFactoryTrainer : public HuggingFaceTrainer {
public:
    [[nodiscard]] QString name() const override { return u"llamafactory"_s; }
    [[nodiscard]] QString pythonPackage() const override { return u"llamafactory"_s; }

    [[nodiscard]] std::optional<Invocation> recognise(const Program& program) const override;
    [[nodiscard]] QString configFile(const Invocation& invocation) const override;
    [[nodiscard]] JobPlan planOf(const Invocation& invocation, const Flags& flags) const override;

    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] Flags interpreted(const Flags& flags) const override;
    [[nodiscard]] QString resultsFolder(const Flags& flags, const QMap<QString, QString>& environment) const override;
    [[nodiscard]] bool ownsSubfolder(const QString& name) const override;
    [[nodiscard]] QStringList settingsFiles() const override;
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;

    [[nodiscard]] std::optional<MetricRow> readRow(std::string_view line) const override;
    /// Its texts and dicts are the Trainer's, and so no sign of it.
    [[nodiscard]] bool isKnownByItsTexts() const override { return false; }
    bool readDict(const Fields& /*fields*/, ConsoleReport& /*report*/) const override { return false; }
    [[nodiscard]] ResumePlan resumePlan(const Resumption& from) const override;
    [[nodiscard]] QStringList useCommand(Use use, const Resumption& from) const override;
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

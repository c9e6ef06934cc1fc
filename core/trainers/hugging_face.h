#pragma once

#include "trainers/trainer.h"

namespace tw {

/// The Hugging Face Trainer and TRL. Trainers that are built on it keep its files, and derive from this.
class HuggingFaceTrainer : public Trainer {
public:
    [[nodiscard]] QString name() const override { return u"hf-trainer"_s; }

    [[nodiscard]] std::optional<Invocation> recognise(const Program& program) const override;
    [[nodiscard]] QString configFile(const Invocation& invocation) const override;
    [[nodiscard]] JobPlan planOf(const Invocation& invocation, const Flags& flags) const override;

    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder,
                                  const QList<FileInfo>& entries) const override;
    [[nodiscard]] bool ownsSubfolder(const QString& name) const override;
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const override;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const override;

    [[nodiscard]] std::optional<QVariantMap> settingsIn(const Texts& texts) const override;
    [[nodiscard]] History readDocuments(const QMap<QString, QVariantMap>& documents) const override;
    bool readDict(const Fields& fields, ConsoleReport& report) const override;
    [[nodiscard]] ResumePlan resumePlan(const Resumption& from) const override;
    bool readConsole(std::string_view line, ConsoleReport& report) const override;
};

} // namespace tw

#pragma once

#include "model/arguments.h"
#include "trainers/trainer.h"

namespace tw {

/// What is known of a checkpoint and of the launch that saved it. Paths are as the job sees them.
struct Resumption {
    QStringList seenCommand; ///< Empty unless its processes were seen: a file must never name the program.
    /// The start of seenCommand, up to and with the script, if a launcher such as torchrun ran that. Else empty.
    QStringList launcher;
    std::optional<Invocation> invocation;
    Flags flags; ///< With what a configuration file said at the launch.

    bool lacksConfigFile = false; ///< What that file said is not known.
    QVariantMap stored;           ///< The settings that the trainer recorded.
    QMap<QString, QString> environment;
    ResumeSupport support = ResumeSupport::Unknown;

    QString run;
    QString checkpoint;
    qint64 step = 0;
    qint64 ranks = 1; ///< That wrote the checkpoint, as far as its files show.
    bool isAdapter = false;
    bool isNewest = false;
    bool isTracked = false; ///< Megatron's tracker file names it.
};

/// A command that is known to go on from a checkpoint.
struct ResumePlan {
    QStringList command = {};
    QMap<QString, QString> variables = {}; ///< Besides those of the launch.
    /// Settings that only a file can give. The shell writes them to a new one, whose path goes before the word of
    /// `command` at `settingsFileAt`.
    QVariantMap settingsFile = {};
    qsizetype settingsFileAt = 0;

    QString refusal = {}; ///< With no command: why there is none and what to do, in the current language.
};

[[nodiscard]] ResumePlan resumePlan(const Trainer& trainer, const Resumption& from);
/// Empty if the trainer has no such command. Only an adapter is asked to be merged.
[[nodiscard]] QStringList useCommand(const Trainer& trainer, const Resumption& from, Use use);
/// One line of YAML for each setting.
[[nodiscard]] QStringList asYamlLines(const QVariantMap& settings);

/// By the script's Python source, which is only read as text. Unknown if it calls no `train()` itself.
[[nodiscard]] ResumeSupport resumeSupportOfScript(const QString& source);
/// The file that tells whether a program can resume: its script, or TRL's model card in the run. Empty if neither
/// exists.
[[nodiscard]] FileInfo resumeSupportFile(const FileSystem& host, const Program& program, const QString& workingFolder,
                                         const QString& run);
[[nodiscard]] ResumeSupport resumeSupportIn(const FileSystem& host, const QString& file);

} // namespace tw

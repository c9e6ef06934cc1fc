#pragma once

#include "trainers/command_line.h"
#include "trainers/resume_support.h"

#include <QCoreApplication>

namespace tw {

/// What is known of a checkpoint and of the launch that saved it. Paths are as the job sees them.
struct Resumption {
    QStringList seenCommand; ///< Empty unless its processes were seen: a file must never name the program.
    /// The start of seenCommand, up to and with the script, if a launcher such as torchrun ran that. Else empty.
    QStringList launcher;
    std::optional<Invocation> invocation;
    Flags flags;                  ///< With what a configuration file said at the launch.
    QString configFile;           ///< As the invocation names it. Trainer::resumePlan() fills it in.
    bool lacksConfigFile = false; ///< What that file said is not known.
    QVariantMap stored;           ///< The settings that the trainer recorded.
    QMap<QString, QString> environment;
    ResumeSupport support = ResumeSupport::Unknown;

    QString run;
    QString checkpoint;
    qint64 step = 0;
    qint64 ranks = 1; ///< That wrote the checkpoint, as far as its files show.
    bool isAdapter = false;
    bool isTracked = false; ///< Megatron's tracker file names it.

    /// As it was given, or else as it was recorded.
    [[nodiscard]] QVariant setting(const QString& name) const;
    /// The settings that came from the configuration file: those of `flags` that the arguments do not name.
    [[nodiscard]] QVariantMap fileSettings() const;
    /// True if repeating seenCommand would start one process where there were several, as under srun or mpirun.
    [[nodiscard]] bool lacksLauncher() const { return ranks > 1 && launcher.isEmpty(); }
};

/// A command that is known to go on from a checkpoint. Or else why there is none, and what the user can do.
struct ResumePlan {
    enum Obstacle : quint8 {
        NoKnownCommand,
        LaunchNotSeen,
        LauncherNotSeen,
        ConfigUnknown,
        ScriptTakesNoFlags,
        ScriptUnread,
        ScriptIgnoresSetting,
        TrlVersionUnknown,
        TrlIgnoresSetting,
        TrainerCannotResume,
        LoadsOnlyTracked,
    };
    enum Remedy : quint8 { GivePath, AddSettings, CallTrain, UpgradeTrl, EditTracker, EditInternLm, StartFromWeights };

    QStringList command = {};
    QMap<QString, QString> variables = {}; ///< Besides those of the launch.
    /// Settings that only a file can give. The shell writes them to a new one, whose path goes before the word of
    /// `command` at `settingsFileAt`.
    QVariantMap settingsFile = {};
    qsizetype settingsFileAt = 0;

    Obstacle obstacle = NoKnownCommand;
    Remedy remedy = GivePath;
    QString settingsToAdd = {}; ///< For AddSettings. `PATH` stands for the checkpoint.
};

struct ResumeNote {
    Q_DECLARE_TR_FUNCTIONS(ResumeNote)
};

/// The launch's own command, without the flags `dropped` and with the words `added`. If that command cannot be
/// repeated, the plan tells the user to add `addedByHand`.
[[nodiscard]] ResumePlan repeatLaunch(const Resumption& from, const QStringList& dropped, const QStringList& added,
                                      const QStringList& addedByHand);
/// For a plan with no command: why there is none and what to do, in the current language.
[[nodiscard]] QString explainRefusal(const ResumePlan& plan, qint64 step);

/// True if `--name value` means to Transformers' parser what the setting means in a file. It has no way to say null, a
/// list or a table for every field, and LLaMA-Factory splits a value at its blanks when it starts torchrun.
[[nodiscard]] bool fitsCommandLine(const QString& name, const QVariant& value);
[[nodiscard]] bool fitCommandLine(const QVariantMap& settings);
/// `--name value` for each. A list gives several words, a table JSON, and null `None`.
[[nodiscard]] QStringList asFlags(const QVariantMap& settings);
/// One line of YAML for each.
[[nodiscard]] QStringList asYamlLines(const QVariantMap& settings);
/// Megatron's flags that keep a load from restoring the step, the optimizer or the random state.
[[nodiscard]] QStringList megatronsPartialLoadFlags();

} // namespace tw

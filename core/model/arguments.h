#pragma once

#include "model/flags.h"

#include <QMap>

namespace tw {

struct Argument {
    enum Origin : quint8 { CommandLine, Environment, Stored };

    QString name;
    QVariant value; ///< With secrets masked.
    Origin origin = Stored;

    /// A string value as it is, and any other value as JSON.
    [[nodiscard]] QString valueText() const;
    bool operator==(const Argument&) const = default;
};

/// How a job was started. Secrets are masked.
struct StartCommand {
    QStringList command;
    Flags flags;
    QMap<QString, QString> environment;
    QString workingFolder;
    /// The command names a configuration file that changed before it could be read, so `flags` lacks that file's
    /// settings.
    bool lacksConfigFile = false;

    /// A line for a shell that starts the job again: folder, variables and command, quoted.
    [[nodiscard]] QString shellLine() const;
    /// Masks the secrets again. More of them may be known now than when the job was first seen.
    void maskSecretsAgain();
    bool operator==(const StartCommand&) const = default;
};

/// Splits a command that a trainer printed without quotes into words. Whether a space lies inside a value has to be
/// guessed; the run's `stored` settings decide where they can.
[[nodiscard]] QStringList splitEchoedCommand(const QString& echoed, const QVariantMap& stored);

/// Lists the command line's flags in their order, then the environment, then the other stored settings by name. A
/// stored value replaces the flag's value, because it is what the trainer really used. `stored` must be masked already.
[[nodiscard]] QList<Argument> mergeArguments(const StartCommand& start, const QVariantMap& stored);

/// Whether a script passes `--resume_from_checkpoint` on to `train()`. The Trainer accepts that flag but never reads
/// it, so a script that does not pass it on starts again from step 0.
enum class ResumeSupport : quint8 { Unknown, Ignored, Honoured };

} // namespace tw

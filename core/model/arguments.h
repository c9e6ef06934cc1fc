#pragma once

#include "model/flags.h"

#include <QMap>

namespace tw {

struct Argument {
    enum Origin : quint8 { CommandLine, Environment, Stored };

    QString name;
    QVariant value; ///< With secrets masked.
    Origin origin = Stored;

    /// Text as it is, and anything else as JSON.
    [[nodiscard]] QString valueText() const;
    bool operator==(const Argument&) const = default;
};

/// How a job was started. Secrets are masked.
struct StartCommand {
    QStringList command;
    Flags flags;
    QMap<QString, QString> environment;
    QString workingFolder;
    /// The command names a configuration file that was changed before it could be read, so `flags` lack what it said.
    bool lacksConfigFile = false;

    /// A line for a shell that starts the job again: folder, variables and command, quoted.
    [[nodiscard]] QString shellLine() const;
    /// Masks by all that is known by now, which may be more than when the job was first seen.
    void maskSecretsAgain();
    bool operator==(const StartCommand&) const = default;
};

/// Recovers a command that a trainer echoed with its words joined by blanks. Where a value had blanks is a guess,
/// which `stored`, the run's settings, settles when it can.
[[nodiscard]] QStringList splitEchoedCommand(const QString& echoed, const QVariantMap& stored);

/// What was given on the command line first, in its order; then the environment; then the rest by name.
/// A stored value replaces a given one, being what the trainer made of it. `stored` must be masked already.
[[nodiscard]] QList<Argument> mergeArguments(const StartCommand& start, const QVariantMap& stored);

/// Whether a script hands `--resume_from_checkpoint` to `train()`. The Trainer accepts that flag and never reads it,
/// so a script that does not hand it on starts again from step 0.
enum class ResumeSupport : quint8 { Unknown, Ignored, Honoured };

} // namespace tw

#pragma once

#include "model/arguments.h"
#include "model/task.h"
#include "runs/joined_run.h"

namespace tw {

/// Everything that may show which trainer made a run, and with which settings.
struct IdentityInputs {
    const Trainer& folderOwner;
    const QVariantMap& storedSettings; ///< From the files in its folder, with secrets masked.
    const std::optional<Task>& task;
    StartCommand startedWith; ///< As its task showed it, now or earlier.
    QString echoedCommand;    ///< From its log.
    const JoinedRun& run;
    const Trainer* printer; ///< The trainer that its log shows, or null.
};

struct RunIdentity {
    const Trainer* trainer = nullptr;
    RunPlan plan;
    StartCommand startedWith;
    QVariantMap settings; ///< From all sources, with secrets masked.
    SavePlan saving = {};

    /// With the flags for those that are not stored.
    [[nodiscard]] QVariantMap settingsAndFlags() const;
};

/// The command line is trusted most, then the folder's files, the event files' texts, and the console.
[[nodiscard]] RunIdentity identifyRun(const IdentityInputs& signs);

} // namespace tw

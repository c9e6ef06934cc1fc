#include "runs/run_identity.h"

#include "base/secrets.h"

namespace tw {
namespace {

const Trainer* trainerOfFiles(const IdentityInputs& signs) {
    const Trainer* owner = &signs.folderOwner;

    if (owner != &genericTrainer())
        return owner;
    const auto& all = allTrainers();
    const auto writer = std::ranges::find_if(all, [&](const Trainer* trainer) {
        return trainer == signs.printer ||
               (trainer->profile().isKnownByEventTexts && trainer->code().settingsIn(signs.run.texts));
    });
    return writer == all.end() ? owner : *writer;
}

} // namespace

QVariantMap RunIdentity::settingsAndFlags() const {
    QVariantMap all = settings;
    for (const Flag& flag : startedWith.flags) {
        if (settings.value(flag.name).isNull())
            all[flag.name] = flag.value;
    }
    return all;
}

RunIdentity identifyRun(const IdentityInputs& signs) {
    RunIdentity identity{trainerOfFiles(signs), {}, signs.startedWith, {}};
    StartCommand& start = identity.startedWith;
    JobPlan job;
    const bool isEchoed = start.command.isEmpty();
    if (isEchoed)
        start.command = splitEchoedCommand(signs.echoedCommand, signs.storedSettings);
    if (const auto known = recogniseCommand(start.command)) {
        start.flags = isEchoed ? parseFlags(known->invocation.arguments) : start.flags;
        job = known->trainer->planOf(known->invocation, start.flags);
        identity.trainer = known->trainer;
    }

    QVariantMap written = identity.trainer->code().settingsIn(signs.run.texts).value_or(QVariantMap());
    written.insert(signs.run.printedSettings);
    QVariantMap stored = maskSecrets({}, written).toMap();
    stored.insert(signs.storedSettings);
    identity.settings = maskSecrets({}, signs.run.hyperparameters).toMap();
    identity.settings.insert(stored);

    identity.saving = identity.trainer->savePlanOf(identity.settingsAndFlags());
    RunPlan& plan = identity.plan = identity.trainer->planOf(stored);
    if (signs.task && !signs.task->taskType.isEmpty())
        plan.taskType = signs.task->taskType;
    if (signs.task && !signs.task->model.isEmpty())
        plan.model = signs.task->model;
    plan.taskType = plan.taskType.isEmpty() ? job.taskType : plan.taskType;
    plan.model = plan.model.isEmpty() ? job.model : plan.model;
    return identity;
}

} // namespace tw

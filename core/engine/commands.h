#pragma once

#include "engine/stop_rules.h"
#include "model/annotation.h"
#include "model/run_id.h"
#include "model/run_snapshot.h"

#include <variant>

namespace tw {

// What the window and the command line can ask of the Engine. Results come back as the engine's signals.
namespace command {

/// Lists a run, the runs under a folder, or `slurm:ID`. A host that the address names is added.
/// The answer is Engine::opened() or Engine::problemArose().
struct Open {
    QString address;
};

/// Reads these runs in full. If it is only one, it is also read most often.
struct Watch {
    RunIds ids;
};

/// Looks for tasks and reads every run now.
struct Refresh {};

struct Forget {
    RunId id;
};

/// Makes one of Engine::otherJobs() a task. `id` is what Engine::idOf() gives for it.
struct WatchJob {
    RunId id;
};

/// Gives a run a log or a folder, by its path on the run's host. A refusal comes as Engine::problemArose().
struct Attach {
    RunId id;
    QString path;
};

struct Rename {
    RunId id;
    QString name;
};

/// Replaces the run's note, tags and project.
struct Annotate {
    RunId id;
    Annotation annotation;
};

struct Dismiss {
    RunId id;
    QString findingKey;
    bool isDismissed = true;
};

/// Stores the colours that runs have in a comparison, by their ids. A run that already has one keeps it.
struct KeepColours {
    QMap<RunId, int> colours;
};

struct ListOtherUsers {
    bool lists = true;
};

/// See HostPool for names and the token. Nothing happens if the host is there already.
struct AddHost {
    QString name;
    QString token = {};
};

struct RemoveHost {
    QString name;
};

struct Reconnect {
    QString name;
};

/// Replaces what Engine::guardOf() gives for the task. Rules that ask for nothing end the guard.
struct SetGuard {
    ProcessId task;
    GuardRules rules;
};

/// The answers are Engine::stopProgressed() and Engine::stopFinished().
struct Stop {
    Task task;
    StopRules rules = {};
};

/// Ends the grace period of a stop that is under way.
struct ForceStop {
    ProcessId task;
};

/// Samples the devices and processes of a run's machine until another run, or null, is given.
struct SampleMachine {
    SummaryPtr run;
};

/// Looks where each rank of the run's task stands. The answer is Engine::stacksDumped().
struct DumpStacks {
    SummaryPtr run;
};

/// Starts a watcher that outlives this program, unless one is running.
struct StartWatcher {};

struct EndWatcher {};

} // namespace command

using Command = std::variant<command::Open, command::Watch, command::Refresh, command::Forget, command::WatchJob,
                             command::Attach, command::Rename, command::Annotate, command::Dismiss,
                             command::KeepColours, command::ListOtherUsers, command::AddHost, command::RemoveHost,
                             command::Reconnect, command::SetGuard, command::Stop, command::ForceStop,
                             command::SampleMachine, command::DumpStacks, command::StartWatcher, command::EndWatcher>;

} // namespace tw

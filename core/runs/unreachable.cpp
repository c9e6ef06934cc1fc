#include "runs/unreachable.h"

#include "trainers/trainer.h"

namespace tw {

SnapshotPtr whileUnreachable(const SnapshotPtr& last, const HostPtr& host, const RunRecord& record,
                             const Outage& outage) {
    RunSnapshot run = last ? *last : RunSnapshot();
    if (!last) {

        run.hostName = host->name();
        run.runDir = record.location.folder;
        run.name = record.job && run.runDir.isEmpty() ? runName(*record.job) : runName(record.location.path());
        run.alias = record.alias;
        run.hasDetails = false;
        run.trainer = genericTrainer().name();
    }
    if (!last || !last->isLoaded() || !isOver(last->state()))
        run.verdict = {last ? State::Unreachable : record.ending.value_or(State::Unreachable), Verdict::Task};
    run.outage = outage;
    run.loadedShare = 1;
    run.phase = {};
    run.findings.removeIf([](const Finding& finding) { return finding.rule == Finding::Stalled; });
    return std::make_shared<const RunSnapshot>(std::move(run));
}

} // namespace tw

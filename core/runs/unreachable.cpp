#include "runs/unreachable.h"

#include "runs/run_labels.h"
#include "trainers/trainer.h"

namespace tw {

SummaryPtr whileUnreachable(const SummaryPtr& last, const HostPtr& host, const RunRecord& record,
                            const Outage& outage) {
    const DetailPtr detail = detailOf(last);
    const std::shared_ptr<RunSummary> copy =
        detail ? std::make_shared<RunDetail>(*detail) : std::make_shared<RunSummary>(last ? *last : RunSummary());
    RunSummary& run = *copy;
    if (!last) {
        run.hostName = host->name();
        run.runDir = record.location.folder;
        run.name = record.job && run.runDir.isEmpty() ? runName(*record.job) : runName(record.location.path());
        run.trainer = genericTrainer().name();
    }
    addLabels(run, record, 0);
    if (!last || !last->isLoaded() || !isOver(last->state()))
        run.status = {last ? State::Unreachable : record.ending.value_or(State::Unreachable), RunStatus::Task};
    run.outage = outage;
    run.loadedShare = 1;
    run.phase = {};
    run.findings.removeIf([](const Finding& finding) { return finding.rule == Finding::Stalled; });
    return copy;
}

} // namespace tw

#include "engine/history/run_archive.h"

#include <mutex>
#include <set>

namespace tw {
namespace {

/// The type of a finding that is read back. A rule on curves keeps its types to itself, so its findings come back with
/// the words that they had when they were stored.
FindingType storedTypeOf(const QString& kind, FindingType::Start start) {
    for (const FindingType& type : {Finding::Death, Finding::LateError, Finding::SkippedRows, Finding::ScaleFloor,
                                    Finding::Stalled, Finding::Orphans, Finding::DiskSpace, Finding::TimeBudget}) {
        if (type.kind == kind)
            return type;
    }
    static std::mutex mutex;
    static std::set<QByteArray> kinds; // A type only points at its kind.
    const std::scoped_lock lock(mutex);
    return {QLatin1StringView(*kinds.insert(kind.toLatin1()).first),
            [](const Finding& finding) { return finding.storedWording; }, start};
}

} // namespace

void RunArchive::transfer(RunSummary& run) {
    (*this)(run.hostName, run.job, run.runDir, run.runNumber, run.runCount, run.isOlderRun, run.name, run.loggingDir,
            run.logFile, run.trainer, run.taskType, run.model, run.status, run.step, run.maxSteps, run.secondsPerStep,
            run.startedMs, run.updatedMs, run.lastSignMs, run.loss, run.evalLoss, run.bestEvalLoss, run.reward,
            run.lossSketch, run.findings, run.checkpoints, run.lossStep, run.goodCheckpoint, run.facts.lossPoints,
            run.facts.evalPoints, run.facts.rewardPoints, run.facts.loss, run.facts.reward, run.facts.isReinforcement,
            run.facts.hasTimedSteps, run.facts.faultSinceMs);
}

void RunArchive::transfer(RunStatus& status) {
    (*this)(status.state, status.basis, status.evidence, status.line, status.job, status.exit.code, status.exit.signal);
}

void RunArchive::transfer(ClusterJob& job) {
    QVariantMap fields = m_isReading ? QVariantMap() : toJson(job);
    transfer(fields);
    job = jobFromJson(fields);
}

void RunArchive::transfer(Finding& finding) {
    QString kind = finding.rule.kind;
    FindingType::Start start = finding.rule.start;
    Wording& words = finding.storedWording = m_isReading ? Wording() : finding.rule.wording(finding);
    FailureContext& context = finding.context;
    (*this)(kind, start, words.title, words.evidence, words.advice, finding.level, finding.step, finding.figures,
            finding.count, finding.tag, finding.provenFrom, finding.cause, finding.file, finding.isDismissed,
            context.batchSize, context.evalBatchSize, context.maxLength, context.loaderWorkers,
            context.hasGradientCheckpointing, context.learningRate, context.checkpointStep, context.isAlive,
            context.hasTrainedToEnd);
    finding.rule = storedTypeOf(kind, start);
}

void RunArchive::transfer(Cause& cause) {
    QString signature = cause.signature ? cause.signature->name : QString();
    QList<int> ranks(cause.ranks.begin(), cause.ranks.end());
    QList<int> fallout(cause.fallout.begin(), cause.fallout.end());
    (*this)(signature, ranks, fallout, cause.text, cause.line, cause.rank, cause.excerpt, cause.isEvaluating,
            cause.ownFrame, cause.isCaught, cause.isUploading);
    cause.signature = signatureNamed(signature);
    if (!cause.signature && !signature.isEmpty()) // Another release knew that error.
        cause.signature = &signatures().back();
    cause.ranks = {ranks.begin(), ranks.end()};
    cause.fallout = {fallout.begin(), fallout.end()};
}

void RunArchive::transfer(Checkpoint& checkpoint) {
    (*this)(checkpoint.step, checkpoint.path, checkpoint.condition, checkpoint.bytes, checkpoint.modifiedMs,
            checkpoint.isAdapter, checkpoint.isClosed, checkpoint.lack, checkpoint.hasModelFiles, checkpoint.epoch);
}

void RunArchive::transfer(Launch& launch) {
    (*this)(launch.startMs, launch.endMs, launch.startStep);
    launch.points.resize(1);
}

void RunArchive::transfer(Series& series) {
    std::vector<Point> points;
    series.forEach([&](const Point& point) { points.push_back(point); });
    transfer(points);
    if (!m_isReading)
        return;
    SeriesWriter writer;
    for (const Point& point : points)
        writer.append(point);
    series = writer.series();
}

} // namespace tw

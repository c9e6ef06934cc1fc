#include "runs/state/run_failure.h"

#include "analysis/resuming.h"
#include "analysis/state.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "formats/console/failures/exception_rules.h"
#include "formats/console/log_signs.h"
#include "model/exit_meaning.h"

namespace tw {
namespace {

/// The first of the named settings that is set. `a.b` also finds `b` inside the mapping `a`.
QVariant firstSettingOf(const QVariantMap& settings, const QString& names) {
    for (const QString& name : names.split(u' ')) {
        QVariant value = settings;
        for (const QString& part : settings.contains(name) ? QStringList{name} : name.split(u'.'))
            value = value.toMap().value(part);
        if (!value.isNull())
            return value;
    }
    return {};
}

FailureContext contextOfFailure(const RunDetail& run, const RunData& data) {
    const auto number = [&](const QString& names) {
        const double value = firstSettingOf(data.settingsAndFlags, names).toDouble();
        return value > 0 ? std::optional(value) : std::nullopt;
    };
    const auto count = [&](const QString& names) {
        const std::optional<double> value = number(names);
        return value ? std::optional(wholeOf(*value)) : std::nullopt;
    };
    const QVariant checkpointing =
        firstSettingOf(data.settingsAndFlags, u"gradient_checkpointing enable_activation_checkpointing"_s);
    const std::optional<Checkpoint> saved = lastGoodCheckpoint(run);
    const ConsoleLaunch& attempt = data.current().console();
    return {.batchSize = count(u"per_device_train_batch_size micro_batch_size train_micro_batch_size_per_gpu "
                               "training.local_batch_size device_batch_size batch_size"_s),
            .evalBatchSize = count(u"per_device_eval_batch_size eval_batch_size"_s),
            .maxLength = count(u"cutoff_len max_length max_seq_length seq_length sequence_len training.seq_len"_s),
            .loaderWorkers = count(u"dataloader_num_workers num_workers"_s),
            // A trainer with a choice of `finetuning_type` turns it on by itself, whatever the Trainer's setting says.
            .hasGradientCheckpointing = checkpointing.isNull() || data.settingsAndFlags.contains(u"finetuning_type"_s)
                                            ? std::nullopt
                                            : std::optional(checkpointing.toBool()),
            .learningRate = number(u"learning_rate lr optimizer.lr"_s),
            .checkpointStep = saved ? std::optional(saved->step) : std::nullopt,
            .isAlive = run.state() == State::Stalled,
            .hasTrainedToEnd = attempt.ending == ConsoleLaunch::Finished
                                   ? !(run.step < run.maxSteps)
                                   : run.maxSteps && run.step >= run.maxSteps && !attempt.diedTraining};
}

/// For an error of which only one line has been kept.
const Signature* signatureOfRecord(const QString& text) {
    const std::string line = text.toStdString();
    const Signature* known = signatureOf(line);
    return known ? known : diagnoseLine(line).signature;
}

} // namespace

Finding failureOf(const RunDetail& run, const RunData& data) {
    const ConsoleLaunch& attempt = data.current().console();
    const RunStatus& status = run.status;
    Finding failure{.step = run.step > 0 ? run.step : std::nullopt, .context = contextOfFailure(run, data)};
    if (const std::optional<ClusterJob>& job = status.job) {
        const QString name = job->status == ClusterJob::OutOfMemory ? u"oom_kill"_s : statusName(job->status);
        failure.cause = {.signature = signatureNamed(name), .text = status.evidence};
    } else if (status.basis == RunStatus::Exit) {
        failure.cause = {.signature = signatureNamed(meaningOf(status.exit).signature), .text = explain(status)};
    } else if (status.basis == RunStatus::Record || status.basis == RunStatus::EarlierLog) {
        failure.cause = {
            .signature = signatureOfRecord(status.evidence), .text = status.evidence, .excerpt = {status.evidence}};
        failure.file = status.basis == RunStatus::Record ? joinPath(run.runDir, data.reported.fileName) : QString();
    } else {
        const bool isInterruption = attempt.interruption && attempt.interruption->cause.line == status.line &&
                                    attempt.cause.line != status.line;
        failure.cause = isInterruption            ? attempt.interruption->cause
                        : attempt.cause.signature ? attempt.cause
                                                  : Cause{&signatures().back(), attempt.evidence, attempt.evidenceLine};
        failure.file = attempt.file;
    }
    return failure;
}

std::optional<Finding> threadErrorOf(const RunDetail& run, const RunData& data) {
    const ConsoleLaunch& attempt = data.current().console();
    if (!attempt.threadError.signature || attempt.ending != ConsoleLaunch::Open || !data.isLogOwn)
        return std::nullopt;
    return Finding{.level = Finding::Warning,
                   .step = run.step > 0 ? run.step : std::nullopt,
                   .cause = attempt.threadError,
                   .file = attempt.file,
                   .context = contextOfFailure(run, data)};
}

std::optional<Finding> lateErrorOf(const RunData& data) {
    const ConsoleLaunch& attempt = data.current().console();
    const bool isErrorTelling = attempt.cause.signature && attempt.cause.signature->tier >= Signature::Exception;
    const Cause& cause = isErrorTelling || !attempt.failedUpload.signature ? attempt.cause : attempt.failedUpload;
    if (!cause.signature || (attempt.ending != ConsoleLaunch::Finished && !data.isLogOwn))
        return std::nullopt;
    return Finding{.rule = Finding::LateError,
                   .level = cause.signature->tier >= Signature::Exception ? Finding::Warning : Finding::Info,
                   .cause = cause,
                   .file = attempt.file};
}

} // namespace tw

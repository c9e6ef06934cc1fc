#include "model/failure_wording.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/numbers.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cmath>

namespace tw {
namespace {

QString translatedFailureText(const QString& text) {
    return QCoreApplication::translate("Failures", text.toUtf8().constData());
}

/// The amount that stands for `%1` in the pattern, in PyTorch's message on a lack of device memory.
std::optional<double> bytesInMessage(const QString& message, const QString& pattern) {
    const auto match = QRegularExpression(pattern.arg(uR"(([\d.]{1,12}) (bytes|KiB|MiB|GiB))"_s)).match(message);
    if (!match.hasMatch())
        return std::nullopt;
    return match.captured(1).toDouble() * std::pow(1024.0, double(u"bKMG"_s.indexOf(match.captured(2).front())));
}

/// What the allocator's own figures say, if they point at something other than the size of the job.
QString remarkOnAllocator(const QString& message) {
    const auto total = bytesInMessage(message, u"total capa\\w+ of %1"_s);
    const auto free = bytesInMessage(message, u"of which %1 is free"_s);
    const auto own = bytesInMessage(message, u"this process has %1"_s);
    if (total && free && own && *total - *free - *own > *total / 10)
        return Tr::tr("Other processes held %1 of this device, so free it first or choose another.")
            .arg(formatBytes(wholeOf(*total - *free - *own)));
    const auto unused = bytesInMessage(message, u"%1 is reserved by PyTorch but unallocated"_s);
    if (total && unused && *unused > *total / 10 && unused > bytesInMessage(message, u"Tried to allocate %1"_s))
        return Tr::tr("%1 was reserved but unused, so try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True first.")
            .arg(formatBytes(wholeOf(*unused)));
    return {};
}

QStringList deviceMemoryAdvice(const Finding& finding, const QString& usual) {
    const FailureContext& run = finding.context;
    QStringList sentences;
    if (const auto wanted = bytesInMessage(finding.cause.text, u"Tried to allocate %1"_s))
        sentences += Tr::tr("The failed allocation was %1.").arg(formatBytes(wholeOf(*wanted)));
    sentences += remarkOnAllocator(finding.cause.text);
    if (finding.cause.isEvaluating) {
        if (run.evalBatchSize == 1)
            return sentences << Tr::tr(
                       "It was evaluating with a batch size of 1, so shorten the evaluation's samples.");
        return sentences
               << (run.evalBatchSize
                       ? Tr::tr("It was evaluating with a batch size of %1: lower that.").arg(*run.evalBatchSize)
                       : Tr::tr("It was evaluating: lower the evaluation's batch size."));
    }
    if (!run.batchSize)
        sentences += usual;
    else if (run.batchSize > 1)
        sentences += Tr::tr("The batch size is %1: lower it, and accumulate gradients instead.").arg(*run.batchSize);
    else if (run.maxLength)
        sentences += Tr::tr("The batch size is already 1, so lower the length of %1 tokens, or shard the model.")
                         .arg(formatCount(*run.maxLength));
    else
        sentences += Tr::tr("The batch size is already 1, so shorten the samples, or shard the model.");
    if (!run.hasGradientCheckpointing.value_or(true))
        sentences += Tr::tr("Gradient checkpointing is off: turn it on.");
    return sentences;
}

QString remarkOnSettings(const Signature& signature, const FailureContext& run) {
    if (run.loaderWorkers > 0 && (signature.kind == "host_oom"_L1 || signature.kind == "dataloader"_L1))
        return Tr::tr("Loader workers in each rank: %1.").arg(run.loaderWorkers.value_or(0));
    if (run.learningRate && signature.category == "numerics"_L1)
        return Tr::tr("The learning rate is %1.").arg(formatValue(*run.learningRate));
    return {};
}

QString nextStepAfter(const Signature& signature, const FailureContext& run) {
    if (run.isAlive)
        return Tr::tr("The rest of the job is still waiting, so stop it.");
    if (run.hasTrainedToEnd)
        return Tr::tr("Training had already ended, so see whether the model was saved before you train again.");
    // After a NaN, the last checkpoint may be spoilt although no curve shows it.
    if (!run.checkpointStep || signature.category == "numerics"_L1)
        return {};
    return Tr::tr("You can resume from step %1.").arg(formatCount(*run.checkpointStep));
}

} // namespace

Wording deathWording(const Finding& finding) {
    const Signature& signature = *finding.signature();
    const QString usual = translatedFailureText(signature.advice);
    QStringList advice = signature.kind == "cuda_oom"_L1 ? deviceMemoryAdvice(finding, usual) : QStringList{usual};
    advice << remarkOnSettings(signature, finding.context) << nextStepAfter(signature, finding.context);
    advice.removeAll(QString());
    static const QRegularExpression blankAfterChineseStop(u"(?<=。) "_s);
    return {translatedFailureText(signature.title), finding.cause.text,
            advice.join(u' ').remove(blankAfterChineseStop)};
}

Wording lateErrorWording(const Finding& finding) {
    if (finding.cause.isUploading)
        return {Tr::tr("The upload after training failed"), finding.cause.text,
                Tr::tr("Check your access token and the network, and upload the saved files again. There is no need "
                       "to train again.")};
    return {Tr::tr("An error came after training had ended"), finding.cause.text,
            Tr::tr("Check the last checkpoint. There is no need to train again.")};
}

} // namespace tw

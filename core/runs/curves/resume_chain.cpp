#include "runs/curves/resume_chain.h"

#include "base/named_servers.h"
#include "base/paths.h"
#include "runs/run_reader.h"
#include "trainers/checkpoint_layouts.h"

namespace tw {
namespace {

/// A job on a cluster with a short time limit is resumed every few hours for weeks.
constexpr qsizetype kMostGenerations = 256;

/// Empty if only its weights were taken, so that the steps count from the start again.
QString resumedCheckpoint(const QVariantMap& settings) {
    if ((settings.value(u"resume_only_model"_s).toBool() && settings.value(u"ignore_data_skip"_s).toBool()) ||
        settings.value(u"finetune"_s).toBool())
        return {};
    for (const QString& name : {u"resume_from_checkpoint"_s, u"mcore_adapter"_s, u"mcore_model"_s}) {
        if (QString path = cleanWrittenPath(settings.value(name).toString());
            path.contains(u'/') && checkpointStepOf(baseName(path)))
            return path;
    }
    return {};
}

/// The runs may have been moved together, or written inside a container, so the end of the path is tried near this run
/// too.
QString findEarlierRun(const Host& host, const QString& run, const QString& named, const QString& workingFolder) {
    const QStringList parts = named.split(u'/', Qt::SkipEmptyParts);
    QStringList candidates{isAbsolute(named) || !workingFolder.isEmpty() ? joinPath(workingFolder, named) : QString()};
    if (parts.size() > 1)
        candidates += joinPath(parentOf(parentOf(run)), parts.last(2).join(u'/'));
    if (std::ranges::any_of(allTrainers(),
                            [&](const Trainer* trainer) { return !trainer->versionOf(baseName(named)).isEmpty(); }))
        candidates += joinPath(parentOf(run), baseName(named)); // The name has a time in it, so it is unique.
    candidates.removeIf([&](const QString& path) { return !mayLookUp(path, run); });
    for (const QString& candidate : std::as_const(candidates)) {
        if (const auto entries = candidate.isEmpty() ? QList<FileInfo>() : host.list(candidate).valueOr({});
            !entries.isEmpty() && ownerOf(host, candidate, entries))
            return host.canonical(candidate);
    }
    return {};
}

} // namespace

bool ResumeChain::poll(const HostPtr& host, const RunContext& context, const RunData& data) {
    const QString& run = context.record.location.folder;
    const QStringList descendants = context.descendants + QStringList{run};
    const bool isJoined = context.depth == RunContext::Full && !run.isEmpty() && descendants.size() <= kMostGenerations;
    const QString named = isJoined ? resumedCheckpoint(data.settingsAndFlags) : QString();
    if (std::exchange(m_named, named) == named && (named.isEmpty() || !m_due.hasExpired()))
        return false;
    m_due.setRemainingTime(std::chrono::seconds(20));
    QString folder =
        named.isEmpty() ? QString() : findEarlierRun(*host, run, parentOf(named), data.startedWith.workingFolder);
    if (descendants.contains(folder))
        folder.clear();
    if (std::exchange(m_folder, folder) != folder)
        m_reader = folder.isEmpty() ? nullptr : std::make_shared<RunReader>(host);
    m_step = checkpointStepOf(baseName(named)).value_or(0);
    const auto read = [&](int number) {
        return m_reader->load({.record = {.location = {folder, {}, number}}, .descendants = descendants});
    };
    const auto hasSaved = [this](const DetailPtr& other) {
        return std::ranges::count(other->checkpoints, m_step, &Checkpoint::step) > 0;
    };
    DetailPtr earlier = m_reader ? read(0) : nullptr;
    // The folder may have been used for another experiment since.
    for (int number = earlier && earlier->runCount > 1 ? earlier->runCount : 0; number > 0 && !hasSaved(earlier);
         --number) {
        if (const DetailPtr older = read(number); hasSaved(older))
            earlier = older;
    }
    return std::exchange(m_earlier, earlier) != earlier;
}

QString ResumeChain::joinTo(Curves& curves, std::optional<qint64> firstStep) const {
    // Its last points may never have been written, but one that stopped far short of the checkpoint did not save it.
    if (!m_earlier || !firstStep || firstStep <= m_step || m_earlier->step.value_or(0) < m_step / 2)
        return {};
    Curves joined = m_earlier->curves;
    joined.removeIf([&](const Curves::iterator& curve) { return isAlternateAxisTag(curve.key(), m_earlier->curves); });
    for (Curve& curve : joined) {
        if (!curve.ownSteps.isEmpty())
            curve.line = std::exchange(curve.ownSteps, {});
    }
    resumeAt(joined, m_step + 1);
    for (Curve& curve : joined)
        curve.resumes.back() = *firstStep;
    for (auto own = curves.cbegin(); own != curves.cend(); ++own) {
        // This run's state file repeats the history from before the checkpoint.
        Curve& curve = joined[own.key()];
        curve.continueWith(
            own->line.part(curve.line.isEmpty() ? 0 : own->line.upperBound(curve.line.last().step), own->line.size()));
        curve.addSetAside(*own);
        std::ranges::copy_if(own->resumes, std::back_inserter(curve.resumes),
                             [&](qint64 step) { return step > firstStep; });
    }
    curves = joined;
    return m_earlier->address();
}

Media ResumeChain::withEarlier(const Media& media) const {
    Media joined = m_earlier->media;
    resumeMediaAt(joined, m_step + 1, m_earlier->step.value_or(0));
    mergeMedia(joined, media);
    return joined;
}

} // namespace tw

#include "sources/run_sources.h"

#include "events/event_name.h"
#include "text/paths.h"

namespace tw {

bool isRelaunch(const Curves& better, qint64 betterMs, const Curves& lesser, qint64 lesserMs, qint64 launchedMs) {
    constexpr qint64 kLongestLagMs = 300'000;
    if (better.isEmpty() || lesser.isEmpty())
        return false;
    return (betterMs < launchedMs && lesserMs > launchedMs) ||
           (lesserMs > betterMs + kLongestLagMs && highestStep(lesser) < highestStep(better));
}

QStringList RunListing::paths() const {
    return eventFiles + documents + companionLogs + QStringList{completionsFile, rowsFile, logFile};
}

RunSources::Changes RunSources::poll(const Host& host, const Trainer& trainer, const RunListing& listing,
                                     const QList<Result<FileInfo>>& infos, const ReadLimits& limits, qint64 budget) {
    Changes changes;
    if (listing.isComplete) {
        changes.metrics =
            std::erase_if(m_events, [&](const auto& entry) { return !listing.eventFiles.contains(entry.first); }) > 0;
        if ((m_rows ? m_rows->path() : QString()) != listing.rowsFile) {
            m_rows.reset();
            changes.metrics = true;
        }
    }
    if (std::exchange(m_logLimits, limits.log) != limits.log ||
        (m_log ? m_log->path() : QString()) != listing.logFile) {
        m_log.reset();
        m_companions.clear();
        changes.log = true;
    }
    const auto follow = [&]<typename Kind>(std::unique_ptr<Kind>& source, const auto&... arguments) -> Kind& {
        if (!source || (source->isSkimmed() && source->skimmedTail() != limits.skimmedTail))
            source = std::make_unique<Kind>(arguments...);
        source->skim(limits.skimmedTail);
        return *source;
    };

    const EventSource* earlier = nullptr;
    for (qsizetype i = 0; i < listing.eventFiles.size(); ++i) {
        EventSource& source = follow(m_events[listing.eventFiles[i]], listing.eventFiles[i]);
        source.setEarlierFile(std::exchange(earlier, &source));
        changes.metrics |= source.poll(host, infos[i], budget);
    }
    if (listing.isComplete)
        changes.metrics |= m_documents.poll(host, trainer, listing.documents,
                                            infos.mid(listing.eventFiles.size(), listing.documents.size()));
    if (!listing.rowsFile.isEmpty())
        changes.metrics |= follow(m_rows, listing.rowsFile, trainer).poll(host, infos[infos.size() - 2], budget);
    if (const QString wanted = limits.skimmedTail ? QString() : listing.completionsFile;
        wanted != (m_completions ? m_completions->path() : QString())) {
        m_completions = wanted.isEmpty() ? nullptr : std::make_unique<CompletionsSource>(wanted);
        changes.metrics = true;
    }
    if (m_completions)
        changes.metrics |= m_completions->poll(host, infos[infos.size() - 3], budget);
    if (!listing.logFile.isEmpty()) {
        if (!m_log)
            m_log = std::make_unique<LogSource>(listing.logFile, limits.log);
        changes.log |= m_log->poll(host, infos.last(), budget);
    }
    changes.log |= std::erase_if(m_companions,
                                 [&](const auto& entry) { return !listing.companionLogs.contains(entry.first); }) > 0;
    for (qsizetype index = listing.eventFiles.size() + listing.documents.size();
         const QString& path : listing.companionLogs) {
        std::unique_ptr<LogSource>& companion = m_companions[path];
        if (!companion)
            companion = std::make_unique<LogSource>(path, limits.log);
        changes.log |= companion->poll(host, infos[index++], budget);
    }
    return changes;
}

void RunSources::addHistory(RunMetrics& metrics, qint64 launchedMs) {
    constexpr qint64 kFlushMs = 60'000;
    History& history = m_documents.history();
    metrics.record = history.record;
    metrics.results = history.results;
    const Curves curves = Joiner().join({&history.points});
    // A state file is written at saves. One that is ahead of files that were written later is left from another job.
    const std::optional<qint64> known = highestStep(metrics.curves);
    const bool isOlder =
        m_documents.modifiedMs() + kFlushMs < metrics.modifiedMs || m_documents.modifiedMs() < launchedMs;
    if (history.step > known && isOlder)
        return;
    fillFromLesser(metrics.curves, curves);
    metrics.reported = {.step = history.step, .maxSteps = history.maxSteps};
    metrics.modifiedMs = qMax(metrics.modifiedMs, m_documents.modifiedMs());
}

RunMetrics RunSources::metrics(qint64 launchedMs) {
    RunMetrics metrics;
    std::vector<EventSource*> files;
    for (const auto& [path, source] : m_events) {
        metrics.modifiedMs = qMax(metrics.modifiedMs, source->info().modifiedMs);
        if (source->contents().firstTime())
            files.push_back(source.get());
    }
    std::ranges::stable_sort(files, {}, [](EventSource* file) { return file->contents().firstTime(); });
    std::vector<FilePoints*> points;
    for (EventSource* file : files) {
        EventContents& contents = file->contents();
        contents.points().isSequel = isSequelName(baseName(file->path()), metrics.newestEventFile);
        points.push_back(&contents.points());
        metrics.staleTags += contents.points().staleTags();
        for (auto text = contents.texts().begin(); text != contents.texts().end(); ++text)
            metrics.texts[text.key()] += *text;
        metrics.hyperparameters.insert(contents.hyperparameters());
        metrics.newestEventFile = baseName(file->path());
        metrics.newestLaunchMs = Track::toMilliseconds(contents.firstTime().value_or(0));
        for (const auto& [tag, track] : contents.points().tracks())
            metrics.newestPointMs = qMax(metrics.newestPointMs, Track::toMilliseconds(track.newestTime()));
    }
    metrics.curves = m_joiner.join(points);
    if (m_rows) {
        const Curves rows = Joiner().join({&m_rows->rows().points()});
        if (isRelaunch(metrics.curves, metrics.modifiedMs, rows, m_rows->info().modifiedMs, launchedMs))
            takeOver(metrics.curves, rows);
        fillFromLesser(metrics.curves, rows);
        metrics.staleTags += m_rows->rows().points().staleTags();
        metrics.latestRow = m_rows->rows().latest();
        metrics.stepsBetweenRows = m_rows->rows().widestGap();
        metrics.modifiedMs = qMax(metrics.modifiedMs, m_rows->info().modifiedMs);
    }
    addHistory(metrics, launchedMs);
    if (m_completions)
        metrics.completions = m_completions->batches();
    metrics.isSkimmed = std::ranges::any_of(all(), &Source::isSkimmed);
    return metrics;
}

std::vector<LogSource*> RunSources::logs() const {
    std::vector<LogSource*> sources(m_log ? 1 : 0, m_log.get());
    for (const auto& [path, source] : m_companions)
        sources.push_back(source.get());
    return sources;
}

std::vector<const Source*> RunSources::all() const {
    std::vector<const Source*> sources{m_rows.get(), m_completions.get()};
    std::erase(sources, nullptr);
    std::ranges::copy(logs(), std::back_inserter(sources));
    for (const auto& [path, source] : m_events)
        sources.push_back(source.get());
    return sources;
}

Problems RunSources::problems() const {
    Problems problems = m_documents.problems();
    for (const Source* source : all())
        problems += source->problems();
    return problems;
}

double RunSources::loadedShare() const {
    qint64 left = 0;
    qint64 total = 1;
    for (const Source* source : all()) {
        left += source->bytesLeft();
        total += source->info().size;
    }
    return left == 0 ? 1 : qMax(0.0, 1 - double(left) / double(total));
}

} // namespace tw

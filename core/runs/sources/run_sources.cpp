#include "runs/sources/run_sources.h"

#include "base/paths.h"
#include "runs/sources/companion_logs.h"
#include "runs/sources/event_launches.h"

namespace tw {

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
    const auto follow = [&]<typename Kind>(std::unique_ptr<Kind>& source, const auto&... arguments) -> Kind& {
        if (!source || (source->isSkimmed() && source->skimmedTail() != limits.skimmedTail))
            source = std::make_unique<Kind>(arguments...);
        source->skim(limits.skimmedTail);
        return *source;
    };

    const EventSource* earlier = nullptr;
    for (qsizetype i = 0; i < listing.eventFiles.size(); ++i) {
        const QString& path = listing.eventFiles[i];
        EventFile& file = m_events[path];
        EventSource& source = follow(file.source, path);
        source.setEarlierFile(std::exchange(earlier, &source));
        const auto found = listing.parts.find(parentOf(path));
        const auto part = found == listing.parts.end() ? std::nullopt : std::optional(*found);
        if (source.poll(host, infos[i], budget) || file.part != part) {
            file.part = part;
            file.launches.reset();
            changes.metrics = true;
        }
    }
    if (listing.isComplete)
        changes.metrics |= m_documents.poll(host, trainer, listing.documents,
                                            infos.mid(listing.eventFiles.size(), listing.documents.size()));
    if (!listing.rowsFile.isEmpty())
        changes.metrics |=
            follow(m_rows, listing.rowsFile, trainer.profile().rows).poll(host, infos[infos.size() - 2], budget);
    if (const QString wanted = limits.skimmedTail ? QString() : listing.completionsFile;
        wanted != (m_completions ? m_completions->path() : QString())) {
        m_completions = wanted.isEmpty() ? nullptr : std::make_unique<CompletionsSource>(wanted);
        changes.metrics = true;
    }
    if (m_completions)
        changes.metrics |= m_completions->poll(host, infos[infos.size() - 3], budget);
    constexpr qint64 kShortLog = 256 * kKiB;
    const auto followLog = [&](std::unique_ptr<LogSource>& log, const QString& path, const Result<FileInfo>& info) {
        if (!log || log->path() != path || !log->satisfies(limits.log)) {
            log = std::make_unique<LogSource>(path, limits.log);
            changes.log = true;
        }
        log->setTail(limits.log.tailBytes);
        qint64 nothing = 0;
        const bool isDeferred = limits.defersLongLogs && info.valueOr({}).size - log->info().size > kShortLog;
        changes.log |= log->poll(host, info, isDeferred ? nothing : budget);
    };
    if (!listing.logFile.isEmpty())
        followLog(m_log, listing.logFile, infos.last());
    else
        changes.log = std::exchange(m_log, nullptr) != nullptr;
    changes.log |= std::erase_if(m_companions,
                                 [&](const auto& entry) { return !listing.companionLogs.contains(entry.first); }) > 0;
    for (qsizetype index = listing.eventFiles.size() + listing.documents.size();
         const QString& path : listing.companionLogs)
        followLog(m_companions[path], path, infos[index++]);
    return changes;
}

FileContents RunSources::fileContents() {
    FileContents contents;
    Launches files;
    for (auto& [path, file] : m_events) {
        FilePoints& points = file.source->contents().points();
        if (!file.launches)
            file.launches =
                launchesInFile(file.source->contents(), file.source->info(), file.part ? &*file.part : nullptr);
        files.insert(files.end(), file.launches->begin(), file.launches->end());
        contents.staleTags += points.staleTags();
        contents.mayHideRestart = contents.mayHideRestart || points.mayHideRestart();
    }
    contents.events = mergeFilesOfOneLaunch(std::move(files));

    if (m_rows) {
        for (MetricRows::LaunchRows& rows : m_rows->rows().launches()) {
            contents.rows.push_back({.modifiedMs = m_rows->info().modifiedMs,
                                     .points = sectionsOf(rows.points),
                                     .progress = rows.latest,
                                     .stepsBetweenRows = qMax<qint64>(1, rows.widestGap)});
            contents.staleTags += rows.points.staleTags();
        }
        contents.mayHideRestart = contents.mayHideRestart || (m_rows->isSkimmed() && contents.rows.size() > 1);
    }
    if (History& history = m_documents.history(); m_documents.modifiedMs() > 0) {
        for (Section& section : sectionsOf(history.points)) {
            if (contents.documents.empty())
                contents.documents.push_back({.modifiedMs = m_documents.modifiedMs(),
                                              .results = history.results,
                                              .progress = {.step = history.step, .maxSteps = history.maxSteps}});
            contents.documents.back().points.push_back(std::move(section));
        }
        contents.record = history.record;
    }
    if (m_completions)
        contents.completions = m_completions->batches();
    contents.isSkimmed = std::ranges::any_of(all(), &Source::isSkimmed);
    return contents;
}

LogContents RunSources::logContents() const {
    // Half a log would show the ending of an earlier launch.
    if (!m_log || m_log->bytesLeft() > 0)
        return {};
    const qint64 modifiedMs = m_log->info().modifiedMs;
    LogContents contents{m_log->path(), m_log->trainer(), m_log->launches(), m_log->hasSkippedStart(),
                         modifiedMs,    modifiedMs};
    for (const auto& [path, companion] : m_companions) {
        contents.trainer = contents.trainer ? contents.trainer : companion->trainer();
        contents.hasSkippedStart = contents.hasSkippedStart || companion->hasSkippedStart();
        addCompanion(contents.launches, contents.progressMs, companion->launches());
    }
    return contents;
}

std::vector<const Source*> RunSources::all() const {
    std::vector<const Source*> sources{m_rows.get(), m_completions.get(), m_log.get()};
    std::erase(sources, nullptr);
    for (const auto& [path, source] : m_companions)
        sources.push_back(source.get());
    for (const auto& [path, file] : m_events)
        sources.push_back(file.source.get());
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

#include "runs/sources/run_sources.h"

#include "runs/sources/companion_logs.h"
#include "runs/sources/readers/completions.h"
#include "runs/sources/readers/documents.h"
#include "runs/sources/readers/events.h"
#include "runs/sources/readers/rows.h"

namespace tw {

RunSources::RunSources() {
    m_formats.push_back(std::make_unique<EventsReader>());
    m_formats.push_back(std::make_unique<DocumentsReader>());
    m_formats.push_back(std::make_unique<RowsReader>());
    m_formats.push_back(std::make_unique<CompletionsReader>());
}

QStringList RunSources::paths(const RunListing& listing) const {
    QStringList paths = listing.paths();
    for (const auto& format : m_formats)
        paths += format->findFiles(listing);
    return paths;
}

RunSources::Changes RunSources::poll(SourcePoll& poll) {
    constexpr qint64 kShortLog = 256 * kKiB;
    const RunListing& listing = poll.listing;
    const ReadLimits& limits = poll.limits;
    Changes changes;
    for (const auto& format : m_formats)
        changes.metrics |= format->poll(poll);
    const auto followLog = [&](std::unique_ptr<LogSource>& log, const QString& path) {
        if (!log || log->path() != path || !log->satisfies(limits.log)) {
            log = std::make_unique<LogSource>(path, limits.log);
            changes.log = true;
        }
        log->setTail(limits.log.tailBytes);
        const Result<FileInfo>& info = poll.infos.at(path);
        qint64 nothing = 0;
        const bool isDeferred = limits.defersLongLogs && info.valueOr({}).size - log->info().size > kShortLog;
        changes.log |= log->poll(poll.host, info, isDeferred ? nothing : poll.budget);
    };
    if (!listing.logFile.isEmpty())
        followLog(m_log, listing.logFile);
    else
        changes.log = std::exchange(m_log, nullptr) != nullptr;
    changes.log |= std::erase_if(m_companions,
                                 [&](const auto& entry) { return !listing.companionLogs.contains(entry.first); }) > 0;
    for (const QString& path : listing.companionLogs)
        followLog(m_companions[path], path);
    return changes;
}

FileContents RunSources::fileContents() {
    FileContents contents;
    for (const auto& format : m_formats)
        format->addTo(contents);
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
    std::vector<const Source*> sources{m_log.get()};
    for (const auto& [path, source] : m_companions)
        sources.push_back(source.get());
    for (const auto& format : m_formats)
        std::ranges::copy(format->sources(), std::back_inserter(sources));
    std::erase(sources, nullptr);
    return sources;
}

Problems RunSources::problems() const {
    Problems problems;
    for (const auto& format : m_formats)
        problems += format->otherProblems();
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

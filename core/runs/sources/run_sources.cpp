#include "runs/sources/run_sources.h"

#include "runs/gap_filling.h"
#include "runs/sources/readers/completions.h"
#include "runs/sources/readers/documents.h"
#include "runs/sources/readers/events.h"
#include "runs/sources/readers/rows.h"

namespace tw {
namespace {

/// Takes the ending from another log of the same launch, if that says more.
void addEnding(ConsoleLaunch& own, const ConsoleLaunch& companion) {
    own.interruption = own.interruption ? own.interruption : companion.interruption;
    const bool explainsBetter = companion.cause.signature && own.cause.isOutrankedBy(*companion.cause.signature) &&
                                (companion.ending == own.ending || own.ending == ConsoleLaunch::Finished);
    if (companion.ending <= own.ending && !explainsBetter)
        return;
    if (companion.ending != ConsoleLaunch::Finished ||
        !own.cause.signature) { // An error after the end is still of interest.
        own.file = companion.file;
        own.cause = companion.cause;
        own.diedSaving = companion.diedSaving;
    }
    own.ending = qMax(own.ending, companion.ending);
    own.evidence = companion.evidence;
    own.evidenceLine = companion.evidenceLine;
}

void addFigures(Launch& own, const Launch& companion) {
    own.settings = own.settings.isEmpty() ? companion.settings : own.settings;
    own.timeline.fillFrom(companion.timeline);
    own.hasGuessedSteps = own.hasGuessedSteps || companion.hasGuessedSteps;
    own.startStep = own.startStep ? own.startStep : companion.startStep;
    if (companion.progress.step > own.progress.step)
        own.progress = companion.progress;
    fillGapsFrom(own.points.front().curves, companion.points.front().curves);
    own.points.insert(own.points.end(), companion.points.begin() + 1, companion.points.end());
}

/// Adds what a companion knows to the launches of the log itself. `progressMs` is when the log that shows the progress
/// was last written.
void addCompanion(Launches& launches, qint64& progressMs, const Launches& companion) {
    // A companion that has been silent for longer than this before the log itself may be an earlier job's.
    constexpr qint64 kSlackMs = 600'000;
    // The launches are paired from the end. A log of errors alone does not show where they begin.
    if (companion.size() > launches.size())
        launches.insert(launches.begin(), companion.size() - launches.size(),
                        {.modifiedMs = launches.back().modifiedMs, .points = std::vector<Section>(1)});
    for (size_t back = 1; back <= companion.size(); ++back)
        addFigures(launches[launches.size() - back], companion[companion.size() - back]);

    std::optional<ConsoleLaunch>& own = launches.back().log;
    const std::optional<ConsoleLaunch>& other = companion.back().log;
    const qint64 otherMs = companion.back().modifiedMs;
    if (!own || !other || otherMs + kSlackMs < launches.back().modifiedMs)
        return;
    addEnding(*own, *other);
    if (other->endsWithProgress && (!own->endsWithProgress || otherMs > progressMs)) {
        own->phase = other->phase;
        own->endsWithProgress = true;
        progressMs = otherMs;
    }
}

} // namespace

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

#include "runs/sources/run_sources.h"

#include "base/paths.h"
#include "runs/curves/gap_filling.h"
#include "runs/sources/joined_files.h"

#include <QHash>
#include <QSet>

namespace tw {
namespace {

/// Takes the ending from another log of the same launch, if that says more.
void addEnding(ConsoleLaunch& own, const ConsoleLaunch& companion) {
    own.interruption = own.interruption ? own.interruption : companion.interruption;
    own.closing = own.closing && own.closing->isExplicit ? own.closing
                  : companion.closing                    ? companion.closing
                                                         : own.closing;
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
    own.startStep = own.startStep ? own.startStep : companion.startStep;
    // Learnt figures give way to a profile's, and a bar alone gives way to lines.
    if (own.hasLearntFigures || companion.hasLearntFigures) {
        const auto worthOf = [](const Launch& launch) {
            return std::tuple(launch.firstStep().has_value(), launch.lastStep().has_value(), !launch.hasLearntFigures);
        };
        if (worthOf(companion) > worthOf(own)) {
            own.points = companion.points;
            own.progress = companion.progress;
            own.hasGuessedSteps = companion.hasGuessedSteps;
            own.hasLearntFigures = companion.hasLearntFigures;
        }
        return;
    }
    own.hasGuessedSteps = own.hasGuessedSteps || companion.hasGuessedSteps;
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

void applyPart(Launch& launch, const PartFolder& part) {
    const Media media = std::exchange(launch.media, {});
    for (auto series = media.begin(); series != media.end(); ++series)
        launch.media.insert({part.tagOf(series.key().name), series.key().kind}, *series);
    const Curves curves = std::exchange(launch.points.front().curves, {});
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (part.kind != PartFolder::Hyperparameters)
            launch.points.front().curves.insert(part.tagOf(curve.key()), *curve);
        else if (!curve->line.isEmpty())
            launch.results.insert("hparams_"_L1 + curve.key().section(u"hparam/"_s, -1), curve->line.last().value);
    }
}

/// Adds what a format cannot know: the settings that a trainer wrote as texts, and the tags that
/// the run gives to a part folder's curves.
Records completed(Records records, const std::optional<PartFolder>& part) {
    for (Launch& launch : records.launches) {
        for (const Trainer* trainer : allTrainers()) {
            if (launch.settings.isEmpty() && !launch.texts.isEmpty())
                launch.settings = trainer->code().settingsIn(launch.texts).value_or(QVariantMap());
        }
        if (part)
            applyPart(launch, *part);
    }
    return records;
}

bool mayBeHalfWritten(const Source& source, const FileInfo& now, qint64 nowMs) {
    constexpr qint64 kRewritingMs = 2000;
    return now.size < source.info().size && qAbs(nowMs - now.modifiedMs) < kRewritingMs;
}

} // namespace

QHash<QString, QByteArray> RunSources::fetchNewSmallFiles(const SourcePoll& poll) const {
    constexpr qint64 kSmallFile = 64 * kKiB;
    constexpr qsizetype kMostFiles = 1000;
    qint64 room = qMin(poll.budget, 4 * kMiB);
    QList<FileInfo> files;
    for (const FormatFile& found : poll.listing.metricFiles) {
        const FileInfo info = poll.infos.at(found.path).valueOr({});
        const bool isNew = !m_files.contains(found.path) && (found.isNeededInLists || !poll.limits.sampledTail);
        if (isNew && !found.partOf.isEmpty() && info.kind == FileInfo::File && info.size <= qMin(kSmallFile, room) &&
            files.size() < kMostFiles)
            room -= files.emplaceBack(info).size;
    }
    return files.isEmpty() ? QHash<QString, QByteArray>() : poll.host.fetchTogether(files);
}

bool RunSources::pollMetricFiles(SourcePoll& poll) {
    const std::optional<qint64> sampledTail = poll.limits.sampledTail;
    bool changed = m_stateFiles.poll(poll.host, poll.trainer, poll.listing, poll.infos);
    changed |= m_savedSettings.poll(poll.host, poll.trainer, poll.listing, poll.infos);
    QSet<QString> followed;
    const QHash<QString, QByteArray> fetched = fetchNewSmallFiles(poll);
    for (const Parser* earlier = nullptr; const FormatFile& found : poll.listing.metricFiles) {
        if (!found.isNeededInLists && sampledTail)
            continue;
        followed += found.path;
        std::unique_ptr<MetricFile>& file = m_files[found.path];
        if (!file || (file->isSampled() && file->sampledTail() != sampledTail))
            file = std::make_unique<MetricFile>(found);
        file->sample(sampledTail);
        if (fetched.contains(found.path))
            file->offer(fetched[found.path]);
        if (found.isRewritten && mayBeHalfWritten(*file, poll.infos.at(found.path).valueOr({}), poll.host.nowMs()))
            continue;
        const auto named = poll.listing.parts.find(parentOf(found.path));
        const auto part = named == poll.listing.parts.end() ? std::nullopt : std::optional(*named);
        if (file->poll(poll.host, poll.infos.at(found.path), poll.budget, earlier) || file->part != part) {
            file->part = part;
            file->records.reset();
            changed = true;
        }
        earlier = file->parser.get();
    }
    const auto isGone = [&](const auto& entry) { return !followed.contains(entry.first); };
    return (poll.listing.isComplete && std::erase_if(m_files, isGone) > 0) || changed;
}

Launches RunSources::launchesIn(const Format& format, FileContents& contents) {
    Launches launches;
    QHash<QString, size_t> lastLaunchOf;
    // Numbered parts continue each other, and `2000.log` comes before `10000.log`.
    std::multimap<int, MetricFile*> files;
    for (auto& [path, file] : m_files) {
        if (file->found.format == &format && file->parser)
            files.emplace(file->found.partOf.isEmpty() ? 0 : baseName(path).section(u'.', 0, 0).toInt(), file.get());
    }
    for (const bool takesParts : {false, true}) {
        for (const auto& [number, file] : files) {
            if (file->found.partOf.isEmpty() == takesParts)
                continue;
            if (!file->records)
                file->records = completed(file->parser->records(file->info()), file->part);
            for (const Launch& launch : file->records->launches) {
                if (!takesParts) {
                    lastLaunchOf[file->path()] = launches.size();
                    launches.push_back(launch);
                } else if (lastLaunchOf.contains(file->found.partOf)) {
                    addPart(launches[lastLaunchOf[file->found.partOf]], launch);
                }
            }
            if (!file->records->completions.rows.isEmpty())
                contents.completions = file->records->completions;
            contents.staleTags += file->records->staleTags;
            contents.mayHideRestart = contents.mayHideRestart || file->records->mayHideRestart;
            contents.isSampled = contents.isSampled || file->isSampled();
        }
    }
    return launches;
}

FileContents RunSources::fileContents() {
    FileContents contents{.documents = m_stateFiles.launches(),
                          .record = m_stateFiles.status(),
                          .savedSettings = m_savedSettings.settings()};
    for (const Format& format : allFormats()) {
        Launches launches = launchesIn(format, contents);
        if (format.joinFiles)
            launches = format.joinFiles(std::move(launches));
        if (format.hasTimes)
            addLesserFormat(contents.events, std::move(launches));
        else if (contents.rows.empty())
            contents.rows = std::move(launches);
    }
    return contents;
}

bool RunSources::pollLogs(SourcePoll& poll) {
    constexpr qint64 kShortLog = 256 * kKiB;
    const ReadLimits& limits = poll.limits;
    bool changed = std::exchange(m_logPath, poll.listing.logFile) != poll.listing.logFile;
    const QStringList paths = m_logPath.isEmpty() ? QStringList() : QStringList{m_logPath} + poll.listing.companionLogs;
    changed |= std::erase_if(m_logs, [&](const auto& entry) { return !paths.contains(entry.first); }) > 0;
    for (const QString& path : paths) {
        std::unique_ptr<LogSource>& log = m_logs[path];
        if (!log || !log->satisfies(limits.log)) {
            log = std::make_unique<LogSource>(path, limits.log);
            changed = true;
        }
        log->setTail(limits.log.tailBytes);
        const Result<FileInfo>& info = poll.infos.at(path);
        qint64 nothing = 0;
        const bool isDeferred = limits.defersLongLogs && info.valueOr({}).size - log->info().size > kShortLog;
        changed |= log->poll(poll.host, info, isDeferred ? nothing : poll.budget);
    }
    return changed;
}

LogContents RunSources::logContents() const {
    const LogSource* own = log();
    if (!own || own->bytesLeft() > 0) // Half a log would show the ending of an earlier launch.
        return {};
    const qint64 modifiedMs = own->info().modifiedMs;
    LogContents contents{m_logPath, own->trainer(), own->launches(), false, modifiedMs, modifiedMs};
    for (const auto& [path, source] : m_logs) {
        contents.trainer = contents.trainer ? contents.trainer : source->trainer();
        contents.hasSkippedStart = contents.hasSkippedStart || source->hasSkippedStart();
        if (path != m_logPath)
            addCompanion(contents.launches, contents.progressMs, source->launches());
    }
    return contents;
}

std::vector<const Source*> RunSources::all() const {
    std::vector<const Source*> sources;
    const auto sourceOf = [](const auto& entry) { return entry.second.get(); };
    std::ranges::transform(m_logs, std::back_inserter(sources), sourceOf);
    std::ranges::transform(m_files, std::back_inserter(sources), sourceOf);
    return sources;
}

Problems RunSources::problems() const {
    Problems problems = m_stateFiles.problems() + m_savedSettings.problems();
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

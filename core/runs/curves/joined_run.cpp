#include "runs/curves/joined_run.h"

#include "runs/curves/gap_filling.h"
#include "runs/launches/run_grouping.h"

#include <set>

namespace tw {
namespace {

/// Where a launch began: its first point, or the step after the checkpoint if only its bar has shown.
std::optional<qint64> beginningOf(const Launch& launch) {
    const std::optional<qint64> first = launch.firstStep();
    return first || !launch.startStep ? first : std::optional(*launch.startStep + 1);
}

enum class Order : quint8 { Earlier, Same, Later };

/// How the last launch in a lesser source stands to the last one in the better sources.
Order orderOf(const Launches& lesserRun, const Launches& betterRun, qint64 taskStartMs) {
    const Launch& lesser = lesserRun.back();
    const Launch& better = betterRun.back();
    const std::optional<qint64> ownFirst = beginningOf(lesser);
    const std::optional<qint64> first = better.firstStep();
    if (!first)
        return betterRun.size() > 1 && lesser.lastStep() > 0 && lesser.modifiedMs < better.startMs &&
                       lesser.modifiedMs < better.modifiedMs
                   ? Order::Earlier
                   : Order::Same;
    const double slack = 2 * usualStepGap(better.mainLine());
    if (!ownFirst) { // It has printed no step. It is a later launch if the one before it is the better source's.
        const Launch* before = lesserRun.size() > 1 ? &lesserRun[lesserRun.size() - 2] : nullptr;
        return before && before->firstStep() == first && !lesser.lastStep() ? Order::Later : Order::Same;
    }
    const bool isWrittenLater =
        (better.modifiedMs < taskStartMs && lesser.modifiedMs > taskStartMs) ||
        (lesser.modifiedMs > better.modifiedMs + kLongestLagMs && lesser.lastStep() < better.lastStep());
    const bool followsIt =
        lesserRun.size() > 1 && lesserRun[lesserRun.size() - 2].firstStep() == first && !lesser.hasGuessedSteps;
    if (double(*ownFirst) > double(*first) + slack && (isWrittenLater || followsIt))
        return Order::Later;
    const double apart = std::abs(double(lesser.lastStep().value_or(0)) - double(better.lastStep().value_or(0)));
    const bool isEarlier = betterRun.size() > 1 && double(*ownFirst) < double(*first) - slack && apart > slack &&
                           lesser.modifiedMs <= better.modifiedMs;
    return isEarlier ? Order::Earlier : Order::Same;
}

void addProgressFrom(Launch& launch, const Launch& lesser) {
    MetricRow& progress = launch.progress;
    progress.step = qMax(progress.step, lesser.progress.step);
    progress.maxSteps = progress.maxSteps ? progress.maxSteps : lesser.progress.maxSteps;
    progress.secondsPerStep = lesser.progress.secondsPerStep ? lesser.progress.secondsPerStep : progress.secondsPerStep;
    progress.isSummary = progress.isSummary || lesser.progress.isSummary;
    launch.startStep = launch.startStep ? launch.startStep : lesser.startStep;
    launch.log = lesser.log ? lesser.log : launch.log;
}

/// A printed dict has no step. Where the bar did not tell it exactly, the values of a better source do.
Curves withTrueSteps(Curves printed, const Curves& better, bool hasBar) {
    // The better source may have the same figures under bare keys, with no `train/`.
    printed.removeIf([&](const Curves::iterator& curve) { return better.contains(curve.key().section(u'/', 1)); });
    const QString tag = mainTag(printed);
    const Series known = better.value(tag).line;
    if (known.isEmpty())
        return printed;
    const std::optional<Curves> moved = withStepsOf(known, printed, tag, hasBar);
    const bool isPlaced = moved || (hasBar && agreementOf(known, printed.value(tag).line) != Agreement::Different);
    // Only steps outside those of the better source are safe to add: inside, a guess could double one of its points.
    Curves added = moved.value_or(printed);
    for (auto curve = added.begin(); curve != added.end(); ++curve) {
        if (!better.contains(curve.key()))
            continue;
        const Series all = std::exchange(curve->line, {});
        if (isPlaced) {
            curve->line = all.part(0, all.lowerBound(known.first().step));
            curve->line.append(all, all.upperBound(known.last().step), all.size());
        }
    }
    return added;
}

/// True if the curves end with the record that a trainer writes only when it has left its training loop.
bool endsWithClosingRecord(const JoinedRun& run) {
    std::optional<Point> record = run.current().trainingEndPoint(); // The joiner may have set it aside.
    if (!record)
        record = Launch{.points = {{run.curves}}}.trainingEndPoint();
    return record && !run.hasOnlyBegun() && record->step >= run.current().progress.step &&
           record->step >= run.curves[mainTag(run.curves)].line.last().step;
}

Media joinedMedia(const Launches& launches) {
    Media media;
    qint64 lastStep = 0;
    for (const Launch& launch : launches) {
        if (const std::optional<qint64> first = media.isEmpty() ? std::nullopt : launch.firstStep())
            resumeMediaAt(media, *first, lastStep);
        mergeMedia(media, launch.media);
        if (!media.isEmpty() && &launch != &launches.back())
            lastStep = launch.lastStep().value_or(lastStep);
    }
    return media;
}

} // namespace

bool JoinedRun::hasOnlyBegun() const {
    const Launch& launch = current();
    const bool trains = (launch.startMs > 0 && !launch.settings.isEmpty()) || launch.console().diedTraining;
    return launches.size() > 1 && trains && !launch.firstStep() && !launch.trainingEndPoint();
}

JoinedRun joinRun(const RunParts& parts, Joiner& joiner, bool loadsBestModel, qint64 taskStartMs) {
    JoinedRun run{.launches = {}, .modifiedMs = parts.modifiedMs()};
    // A source is outdated if it has not been written by the current launch. Its steps from there on are abandoned.
    std::set<const Launches*> current;
    for (const Launches* source : {&parts.events, &parts.rows, &parts.printed}) {
        const Order order =
            source->empty() || run.launches.empty() ? Order::Same : orderOf(*source, run.launches, taskStartMs);
        if (source->empty() || order == Order::Earlier)
            continue;
        if (run.launches.empty()) {
            run.launches = *source;
        } else if (order == Order::Later) {
            run.launches.push_back(source->back());
            current.clear();
        } else {
            addProgressFrom(run.launches.back(), source->back());
        }
        current.insert(source);
    }
    const std::optional<qint64> beginning = run.launches.empty() ? std::nullopt : beginningOf(run.launches.back());
    bool isStateAhead = false;
    for (const Launch& saved : parts.documents) {
        run.results = saved.results;
        if (run.launches.empty())
            run.launches = {saved};
        // A state file is written at saves. One that is ahead of files that were written later is of an abandoned
        // launch.
        const Launch& launch = run.launches.back();
        const qint64 latestMs = qMax(launch.modifiedMs, launch.log ? parts.printed.back().modifiedMs : 0);
        isStateAhead = launch.lastStep() && saved.progress.step > launch.lastStep() &&
                       (saved.modifiedMs + 60'000 < latestMs || saved.modifiedMs < taskStartMs ||
                        (launch.startStep > 0 && saved.modifiedMs < latestMs));
        const bool isOfEarlierLaunch = saved.progress.step && saved.progress.step < beginning && !startsAfresh(launch);
        if (!isStateAhead && !isOfEarlierLaunch) {
            addProgressFrom(run.launches.back(), saved);
            current.insert(&parts.documents);
        }
    }
    if (run.launches.empty())
        run.launches.emplace_back();

    const bool isResumed = beginning && !startsAfresh(run.current());
    for (const Launches* source : {&parts.events, &parts.rows, &parts.documents, &parts.printed}) {
        if (source->empty() || (source == &parts.documents && isStateAhead && !isResumed))
            continue;
        Joiner unkept;
        Curves curves = (source == &parts.events ? joiner : unkept).join(*source, loadsBestModel);
        if (!current.contains(source) && beginning)
            resumeAt(curves, *beginning);
        if (source->back().hasGuessedSteps)
            curves = withTrueSteps(curves, run.curves, !source->back().lacksSteps());
        if (run.curves.isEmpty())
            run.curves = curves;
        else
            fillGapsFrom(run.curves, curves);
    }

    run.media = joinedMedia(parts.events);
    for (const Launch& launch : parts.events) {
        for (auto text = launch.texts.begin(); text != launch.texts.end(); ++text)
            run.texts[text.key()] += *text;
        run.hyperparameters.insert(launch.hyperparameters);
        run.results.insert(launch.results);
        run.newestPointMs = launch.firstStep() ? launch.endMs : run.newestPointMs;
    }
    for (const Launches* source : {&parts.rows, &parts.events}) {
        for (const Launch& launch : *source) {
            // Settings that were found in texts count only for the trainer that wrote them.
            if (!launch.settings.isEmpty() && launch.texts.isEmpty())
                run.loggedSettings = launch.settings;
        }
    }
    for (const Launch& launch : parts.printed) {
        if (launch.timeline.startTime || !launch.timeline.intervals.empty() || &launch == &parts.printed.back())
            run.timelines.push_back(launch.timeline);
        run.printedSettings = launch.settings.isEmpty() ? run.printedSettings : launch.settings;
    }
    run.movesOnlyAtSaves = parts.hasOnlyDocuments() && !parts.documents.empty();
    // JSON lines that tell steps also tell whether training ran to its end.
    const MetricRow row = current.contains(&parts.rows) ? parts.rows.back().progress : MetricRow();
    const bool hasSavedItsEnd = run.movesOnlyAtSaves && parts.documents.back().progress.isCompletion;
    run.launches.back().progress.isCompletion =
        row.isCompletion || hasSavedItsEnd || (!row.step && endsWithClosingRecord(run));
    return run;
}

} // namespace tw

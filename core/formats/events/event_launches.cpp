#include "formats/events/event_file.h"

#include "base/json.h"
#include "base/paths.h"
#include "formats/events/merged_launch.h"

#include <span>

namespace tw {
namespace {

/// Ranks wait for each other at every step, so they log it at the same moment.
constexpr qint64 kSameMomentMs = 3000;
/// How far the clocks of two nodes of one job may differ.
constexpr qint64 kNodeSkewMs = 120'000;

bool haveSameProcess(const MergedLaunch& merged, const Launch& file) {
    return !file.writers.isEmpty() && merged.isWrittenBy(file.writers.first());
}

bool haveOtherLearningRates(const MergedLaunch& merged, const Launch& file) {
    static const QStringList tags = u"train/learning_rate learning_rate lr train/lr learning-rate"_s.split(u' ');
    return std::ranges::any_of(tags, [&](const QString& tag) {
        const Series& ours = merged.line(tag);
        const Series theirs = file.line(tag);
        const qint64 step = ours.isEmpty() || theirs.isEmpty() ? 0 : qMin(ours.last().step, theirs.last().step);
        const qint64 one = ours.lowerBound(step);
        const qint64 other = theirs.lowerBound(step);
        return one < ours.size() && other < theirs.size() && ours.at(one).step == theirs.at(other).step &&
               !qFuzzyCompare(float(qBound(-1e30, ours.at(one).value, 1e30)),
                              float(qBound(-1e30, theirs.at(other).value, 1e30)));
    });
}

/// True if the two make the same steps at the same time, as the ranks of one job do.
bool areInStep(const MergedLaunch& merged, const Launch& file, const QString& tag) {
    const Launch& launch = merged.launch();
    const Series& ours = merged.line(tag);
    const Series theirs = file.line(tag);
    const double gap = qMax(usualStepGap(ours), usualStepGap(theirs));
    const auto stepsApart = [](const Point& one, const Point& other) {
        return std::abs(double(one.step) - double(other.step));
    };
    const bool isOtherNode = !launch.writers.isEmpty() && !file.writers.isEmpty() &&
                             !file.writers.first().isFrom(launch.writers.first().machine);
    if (file.startMs > launch.endMs + (isOtherNode ? kSameMomentMs : 0) ||
        stepsApart(ours.first(), theirs.first()) > gap)
        return false;
    const qint64 gapMs = (ours.last().timeMs - ours.first().timeMs) / qMax<qint64>(1, ours.size() - 1);
    const auto lagAt = [&](qint64 step) {
        const Point one = ours.at(qMin(ours.lowerBound(step), ours.size() - 1));
        const Point other = theirs.at(qMin(theirs.lowerBound(step), theirs.size() - 1));
        return qMax<qint64>(0, qAbs(other.timeMs - one.timeMs) - (one.step == other.step ? gapMs / 4 : gapMs));
    };
    const qint64 earlyLag = lagAt(qMax(ours.first().step, theirs.first().step));
    const qint64 lateLag = lagAt(qMin(ours.last().step, theirs.last().step));
    if (isOtherNode && lateLag < kNodeSkewMs && stepsApart(ours.last(), theirs.last()) <= gap)
        return qAbs(lateLag - earlyLag) <= kSameMomentMs;
    return qMax(earlyLag, lateLag) <= kSameMomentMs;
}

/// The ranks of one job get the same arguments. Texts are left out, since some hold a time or a machine's name.
bool haveOtherNumbers(const QVariantMap& one, const QVariantMap& other) {
    return std::ranges::any_of(one.keys(), [&](const QString& name) {
        return isNumber(one[name]) && isNumber(other[name]) && one[name] != other[name] && !name.endsWith("rank"_L1) &&
               !name.endsWith("index"_L1);
    });
}

/// True if the file's points and times fit those of the launch.
bool fitsLaunch(const MergedLaunch& merged, const Launch& file) {
    const Launch& launch = merged.launch();
    const QString tag = file.line(merged.mainTag()).isEmpty() ? file.mainTag() : merged.mainTag();
    const Series& ours = merged.line(tag);
    const Series theirs = file.line(tag);
    const bool isSameProcess = haveSameProcess(merged, file);
    const bool announcesItself = !file.settings.isEmpty() && !launch.settings.isEmpty();
    if (ours.isEmpty() || theirs.isEmpty()) {
        const bool isOpenTogether = file.startMs <= qMax(launch.startMs + kSameMomentMs, launch.endMs);
        return announcesItself ? file.startMs - launch.startMs <= kSameMomentMs && !isSameProcess
                               : isOpenTogether || (isSameProcess && !isTrainingLoss(tag));
    }
    // In a container every launch has the same pid, so a long pause counts for more.
    const bool goesOn = theirs.first().step > ours.last().step && file.startMs - launch.endMs < 60'000;
    return (isSameProcess && goesOn && !announcesItself) ||
           (areInStep(merged, file, tag) && !haveOtherLearningRates(merged, file));
}

/// For two files that both hold a training, or the settings of one.
bool isSameLaunch(const MergedLaunch& merged, const Launch& file) {
    const Section& section = file.points.front();
    const QVariantMap& settings = merged.launch().settings;
    return !section.startsAfresh && section.trainingsBegun <= 1 && fitsLaunch(merged, file) &&
           !differInDefiningSetting(settings, file.settings) && !haveOtherNumbers(settings, file.settings);
}

/// False for a file that only goes with a training: a monitor's, an evaluator's, or one with a single result.
bool holdsTraining(const Launch& file, const std::vector<MergedLaunch>& earlier, bool hasAnyLoss) {
    const Section& section = file.points.front();
    const QString tag = file.mainTag();
    if (section.isAfterTraining)
        return false;
    if (!file.settings.isEmpty())
        return true;
    if (tag.isEmpty() || (hasAnyLoss && !isTrainingLoss(tag)))
        return false;
    const std::optional<qint64> step = section.onlyStep();
    if (!step || earlier.empty())
        return true;
    const Series& before = earlier.back().line(tag);
    return !before.isEmpty() && step > 0 && (step == before.first().step || step > before.last().step);
}

/// The launch of the same process, if there is one, and among several the one that ran beside the file for longest.
MergedLaunch& launchBeside(std::vector<MergedLaunch>& launches, const Launch& file) {
    const auto rank = [&](const MergedLaunch& merged) {
        const Launch& launch = merged.launch();
        const qint64 shared = qMin(launch.endMs, file.endMs) - qMax(launch.startMs, file.startMs);
        const bool hadBegun = launch.startMs <= file.endMs;
        return std::tuple(haveSameProcess(merged, file), qMax<qint64>(0, shared), hadBegun,
                          hadBegun ? launch.startMs : -launch.startMs);
    };
    MergedLaunch* best = &launches.front();
    auto bestRank = rank(*best);
    for (MergedLaunch& launch : launches) {
        if (const auto own = rank(launch); own > bestRank) {
            best = &launch;
            bestRank = own;
        }
    }
    return *best;
}

} // namespace

Launches launchesInFile(EventContents& contents, const FileInfo& file) {
    Launches launches;
    if (!contents.firstTime())
        return launches;
    const auto writer = parseEventName(baseName(file.path));
    for (Section& section : sectionsOf(contents.points())) {
        Launch launch{.modifiedMs = file.modifiedMs, .hyperparameters = contents.hyperparameters()};
        launch.writers = writer ? QList{*writer} : QList<EventWriterName>();
        launch.startMs =
            launches.empty() ? TagPoints::toMilliseconds(contents.firstTime().value_or(0)) : launches.back().endMs + 1;
        launch.endMs = launch.startMs;
        for (const Curve& curve : std::as_const(section.curves))
            launch.endMs = qMax(launch.endMs, curve.line.isEmpty() ? kNoTime : curve.line.last().timeMs);
        launch.texts = contents.texts();
        if (const QList<TextEntry> written = launch.texts.value(EventContents::kSettingsTag); written.size() > 1)
            launch.texts[EventContents::kSettingsTag] =
                written.first(std::clamp<qsizetype>(section.trainingsBegun, 1, written.size()));
        launch.startStep = section.startsAfresh ? std::optional<qint64>(0) : std::nullopt;
        launch.points.push_back(std::move(section));
        launches.push_back(std::move(launch));
    }
    for (Launch& launch : std::span(launches).first(launches.size() - 1)) // The file's time is that of its last launch.
        launch.modifiedMs -= launches.back().endMs - launch.endMs;
    contents.media().giveTo(launches, file.path);
    return launches;
}

Launches mergeFilesOfOneLaunch(Launches files) {
    constexpr qsizetype kMostAtOnce = 16;
    std::ranges::stable_sort(files, {}, &Launch::startMs);
    if (files.size() < 2)
        return files;
    const bool hasAnyLoss =
        std::ranges::any_of(files, [](const Launch& file) { return isTrainingLoss(file.mainTag()); });
    std::vector<MergedLaunch> launches;
    Launches others;
    for (Launch& file : files) {
        if (!holdsTraining(file, launches, hasAnyLoss)) {
            others.push_back(std::move(file));
            continue;
        }
        const auto oldest = launches.rbegin() + qMin<qsizetype>(kMostAtOnce, std::ssize(launches));
        const auto same = std::find_if(launches.rbegin(), oldest,
                                       [&](const MergedLaunch& launch) { return isSameLaunch(launch, file); });
        if (same != oldest)
            same->add(std::move(file));
        else
            launches.emplace_back(std::move(file));
    }
    for (Launch& file : others) {
        if (launches.empty()) {
            launches.emplace_back(std::move(file));
            continue;
        }
        MergedLaunch& launch = launchBeside(launches, file);
        const std::optional<Point> closing = launch.trainingEndPoint();
        Section& section = file.points.front();
        section.isAfterTraining = closing && section.onlyStep() >= closing->step && file.startMs >= closing->timeMs;
        launch.add(std::move(file));
    }
    files.resize(launches.size());
    std::ranges::transform(launches, files.begin(), &MergedLaunch::take);
    return files;
}

} // namespace tw

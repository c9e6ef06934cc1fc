#pragma once

#include "model/checkpoint.h"
#include "model/console_launch.h"
#include "model/event_name.h"
#include "model/media.h"
#include "model/metric_row.h"
#include "model/run_status.h"
#include "model/section.h"
#include "model/texts.h"
#include "model/timeline.h"

#include <QVariantMap>

namespace tw {

/// One start of a training command. Each source of a run gives its own view of the launches, filling in only what it
/// knows. run_parts.h combines those views.
struct Launch {
    qint64 startMs = 0;    ///< By the clock of the job's machine; 0 if no time was recorded.
    qint64 endMs = 0;      ///< The time of its newest point, by the same clock.
    qint64 modifiedMs = 0; ///< When its files were last written, by the clock of the file system.
    QList<EventWriterName> writers = {};

    QVariantMap settings = {}; ///< The settings that this launch recorded. Empty if unknown.
    QVariantMap hyperparameters = {};
    Texts texts = {};

    std::vector<Section> points = {};
    /// 0 if it is known to have started from scratch, or the step that it resumed from.
    std::optional<qint64> startStep = {};
    bool hasGuessedSteps = false;
    /// Its points and progress come from console lines that no trainer's profile describes.
    bool hasLearntFigures = false;
    QVariantMap results = {}; ///< Values that were logged without a step.

    MetricRow progress = {}; ///< Its current step, total steps and speed.
    qint64 stepsBetweenRows = 1;
    std::optional<ConsoleLaunch> log = {}; ///< What its part of the console log says.
    Timeline timeline = {};
    Checkpoints checkpoints = {};
    QString name = {};       ///< What its logger calls it.
    ReportedStatus end = {}; ///< How it ended, by its logger.
    Media media = {};
    QString artifactsFolder = {}; ///< Where MLflow keeps the files that it logged.

    /// The same as `log`, but blank if there is none.
    [[nodiscard]] const ConsoleLaunch& console() const;
    /// See tw::mainTag().
    [[nodiscard]] QString mainTag() const;
    /// The points of that tag. If two of the launch's files have the same step, the first file wins.
    [[nodiscard]] Series line(const QString& tag) const;
    [[nodiscard]] Series mainLine() const { return line(mainTag()); }
    /// The first step of the main tag. Nothing while there is no point.
    [[nodiscard]] std::optional<qint64> firstStep() const { return mainLine().firstStep(); }
    /// The highest step that its points or its progress show.
    [[nodiscard]] std::optional<qint64> lastStep() const;
    /// True if its printed metrics were only numbered 1, 2, ..., because no progress bar gives their steps.
    [[nodiscard]] bool lacksSteps() const { return hasGuessedSteps && !progress.step; }
    /// The point that the Trainer logs when it has left its training loop.
    [[nodiscard]] std::optional<Point> trainingEndPoint() const;
    [[nodiscard]] bool isWrittenBy(const EventWriterName& process) const;
};

using Launches = std::vector<Launch>;

/// The line of one tag over several launches of a run.
[[nodiscard]] Series lineOf(const Launches& launches, const QString& tag);

/// True if the two differ in a setting that defines an experiment, such as the model, the data, the seed or the
/// learning rate. Batch sizes, the number of steps and the like are often changed for a resume, so they do not count.
/// Nor does a setting that only one of the two has.
[[nodiscard]] bool differInDefiningSetting(const QVariantMap& one, const QVariantMap& other);

/// Where one rank of a launch ran.
struct RankLocation {
    QString name;
    QString host;
    QString device;
};

} // namespace tw

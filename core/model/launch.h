#pragma once

#include "model/attempt.h"
#include "model/checkpoint.h"
#include "model/event_name.h"
#include "model/metric_row.h"
#include "model/section.h"
#include "model/texts.h"
#include "model/timeline.h"

#include <QVariantMap>

namespace tw {

/// One start of a training. Each source of a run gives its own view of its launches, with what it knows filled in;
/// runs/run_parts.h puts those views together.
struct Launch {
    qint64 startMs = 0;    ///< By the clock of its machine; 0 if it recorded no time.
    qint64 endMs = 0;      ///< Of its newest point, by the same clock.
    qint64 modifiedMs = 0; ///< When its files were last written, by the clock of the file system.
    QList<EventWriterName> writers = {};

    QVariantMap settings = {}; ///< Those that it recorded itself. Empty if they are unknown.
    QVariantMap hyperparameters = {};
    Texts texts = {};

    std::vector<Section> points = {};
    std::optional<qint64> startStep =
        {}; ///< 0 if it is known to have started afresh, or the step that it resumed from.
    bool hasGuessedSteps = false;
    QVariantMap results = {}; ///< Figures with no step.

    MetricRow progress = {}; ///< Its step, total and pace.
    qint64 stepsBetweenRows = 1;
    std::optional<Attempt> log = {}; ///< What its stretch of the console log says.
    Timeline timeline = {};
    Checkpoints checkpoints = {};

    /// See tw::mainTag().
    [[nodiscard]] QString mainTag() const;
    /// The points of that tag. Where two of its files have a step, the first one counts.
    [[nodiscard]] Series line(const QString& tag) const;
    /// Of its main tag. Nothing while it has no point.
    [[nodiscard]] std::optional<qint64> firstStep() const;
    /// The highest step that its points or its progress show.
    [[nodiscard]] std::optional<qint64> lastStep() const;
    /// True if its printed figures are merely numbered, since no progress bar tells their steps.
    [[nodiscard]] bool lacksSteps() const { return hasGuessedSteps && !progress.step; }
    /// The point that the Trainer logs when it has left its training loop.
    [[nodiscard]] std::optional<Point> closingRecord() const;
    [[nodiscard]] bool isWrittenBy(const EventWriterName& process) const;
};

using Launches = std::vector<Launch>;

/// The line of one tag over several launches of a run.
[[nodiscard]] Series lineOf(const Launches& launches, const QString& tag);

/// True if a setting that defines an experiment, such as its model, data, seed or learning rate, has other values in
/// the two. Batch sizes, the number of steps and the like are often changed for a resume, and do not count. A setting
/// that only one has proves nothing.
[[nodiscard]] bool defineOtherExperiments(const QVariantMap& one, const QVariantMap& other);

/// Where one rank of a launch ran.
struct RankPlace {
    QString name;
    QString host;
    QString device;
};

} // namespace tw

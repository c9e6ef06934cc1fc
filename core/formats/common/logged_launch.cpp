#include "formats/common/logged_launch.h"

#include "base/encoding.h"
#include "base/secrets.h"

namespace tw {

void LoggedLaunch::addSystemFigure(std::string_view key, double value, double seconds) {
    points.track(std::string(kSystemPrefix.data()).append(key)).add(highestStep, value, seconds);
}

void LoggedLaunch::addMedia(MediaKind kind, std::string_view tag, qint64 step, double seconds, const Span& span,
                            const MediaDecoder& decode) {
    if (!media.add(kind, tag, step, seconds, span, decode))
        (void)points.surplus();
}

void LoggedLaunch::setEnd(ReportedStatus::Status status, const QString& evidence) {
    constexpr qsizetype kLongestEvidence = 500;
    end = {.status = status, .cause = quotable(evidence, kLongestEvidence), .yieldsToLog = true};
}

qint64 newestTimeIn(const Curves& curves) {
    qint64 newestMs = 0;
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (!curve->line.isEmpty() && !curve.key().startsWith(kSystemPrefix))
            newestMs = qMax(newestMs, curve->line.last().timeMs);
    }
    return newestMs;
}

Records LoggedLaunch::records(const FileInfo& file) {
    constexpr qsizetype kLongestName = 200;
    Records records{.staleTags = points.staleTags(), .mayHideRestart = points.mayHideRestart()};
    qint64 startMs = qMax<qint64>(0, TagPoints::toMilliseconds(startSeconds));
    for (Section& section : sectionsOf(points)) {
        Launch& launch = records.launches.emplace_back(Launch{.startMs = startMs,
                                                              .endMs = qMax(startMs, newestTimeIn(section.curves)),
                                                              .modifiedMs = file.modifiedMs,
                                                              .settings = settings});
        if (!machine.isEmpty())
            launch.writers += EventWriterName{startMs / 1000, machine, std::nullopt};
        launch.name = withoutControls(quotable(name, kLongestName));
        launch.startStep = section.startsAfresh ? std::optional<qint64>(0) : std::nullopt;
        launch.points.push_back(std::move(section));
        startMs = launch.endMs;
    }
    media.giveTo(records.launches, file.path);
    records.launches.back().end = end;
    records.launches.back().end.fileName = file.path;
    return records;
}

Problems LoggedLaunch::problemsOf(const QString& path) const {
    if (!points.hasTooManyTags())
        return {};
    return {{.kind = Problem::TooManyTags, .path = path, .amount = FilePoints::kMostTags}};
}

Launches withStatedTotals(Launches launches) {
    static const QStringList names = u"max_steps max_iters max_train_steps total_steps"_s.split(u' ');
    for (Launch& launch : launches) {
        for (const QString& name : names) {
            if (const qint64 total = launch.settings.value(name).toLongLong(); total > 0 && !launch.progress.maxSteps)
                launch.progress.maxSteps = total;
        }
    }
    return launches;
}

} // namespace tw

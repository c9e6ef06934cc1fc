#pragma once

#include "formats/common/media_log.h"
#include "formats/parser.h"

namespace tw {

/// What a logger has recorded of one launch so far.
struct LoggedLaunch {
    FilePoints points;
    QVariantMap settings; ///< With secrets masked.
    QString name;
    QString machine;
    double startSeconds = 0;
    ReportedStatus end;
    qint64 highestStep = 0;
    MediaLog media = {};

    /// For a figure such as a GPU's load. It has no step of its own, so it gets the one that the training has reached.
    void addSystemFigure(std::string_view key, double value, double seconds);
    /// See MediaLog::add().
    void addMedia(MediaKind kind, std::string_view tag, qint64 step, double seconds, const Span& span,
                  const MediaDecoder& decode);
    /// `evidence` quotes the record.
    void setEnd(ReportedStatus::Status status, const QString& evidence = {});
    /// Has several launches if the steps began again with a new model.
    [[nodiscard]] Records records(const FileInfo& file);
    [[nodiscard]] Problems problemsOf(const QString& path) const;
};

/// Gives each launch the total of steps that its settings state. For loggers whose steps are the training's own.
[[nodiscard]] Launches withStatedTotals(Launches launches);

/// The time of the newest point, or 0. System figures do not count, since they go on while a training hangs.
[[nodiscard]] qint64 newestTimeIn(const Curves& curves);

} // namespace tw

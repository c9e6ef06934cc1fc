#pragma once

#include "analysis/compare/comparison.h"
#include "base/json_writer.h"

namespace tw {

using Sink = std::function<void(std::string_view)>;

/// One row for each point: `start`, then `tag,step,value,wall_time,set_aside`.
void writePointRows(const Sink& sink, const Curves& curves, const std::string& start = {});
/// The keys `scalars` and `set_aside`.
void writeScalars(JsonWriter& json, const Curves& curves);

/// Every point of each run, under its name. Names are masked: Hydra and Ray Tune spell settings in a folder's name.
void writePointsCsv(const Sink& sink, const QList<Member>& runs);
void writePointsJson(const Sink& sink, const QList<Member>& runs);

/// Writes the whole file or leaves it as it was. CSV starts with a byte-order mark, which Excel needs for Chinese.
[[nodiscard]] std::optional<Problem> saveExport(const QString& path, bool isCsv,
                                                const std::function<void(const Sink&)>& fill);

} // namespace tw

#pragma once

#include "formats/common/line_parser.h"

namespace tw {

/// Reads one of MLflow's `metrics/KEY` files. A line has milliseconds, a value and a step. Old releases leave out the
/// step, and new ones may add a data set's name and digest.
class MlflowMetric : public LineParser {
public:
    explicit MlflowMetric(QString tag) : m_tag(std::move(tag)) {}

    [[nodiscard]] Records records(const FileInfo& file) override;
    bool skipTo(qint64 offset) override;

private:
    bool takeLine(std::string_view line) override;

    QString m_tag;
    FilePoints m_points;
    TagPoints& m_track = m_points.track(m_tag.toStdString());
};

} // namespace tw

#pragma once

#include "base/json_row.h"
#include "model/file_points.h"
#include "model/metric_row.h"

#include <span>

namespace tw {

/// Reads the lines of a trainer's JSON lines one at a time, by the layout in its profile.
class RowReader {
public:
    /// A field that may hold a figure.
    struct Column {
        size_t field = 0;
        std::string tag;
        std::optional<double> value = {}; ///< In the latest row.
        // For the caller, who may note where the last value went.
        qint64 launchNumber = -1;
        TagPoints* track = nullptr;
    };

    explicit RowReader(const RowLayout& layout);

    /// Nothing if the line is damaged. The row's figures are not in its `values`, but in columns().
    [[nodiscard]] std::optional<MetricRow> read(std::string_view line);
    [[nodiscard]] std::span<Column> columns() { return m_columns; }

private:
    /// Which of a row's fields mean what.
    struct Plan {
        std::vector<size_t> steps;
        std::optional<size_t> total;
        std::optional<size_t> secondsPerStep;
        std::optional<size_t> stepsPerSecond;
        std::vector<Column> columns;
        bool hasRuntime = false;
    };
    /// A text that only the trainer's closing summary has.
    struct SummaryText {
        std::string exact;
        std::string lower;
    };

    [[nodiscard]] Plan makePlan() const;
    [[nodiscard]] bool isSummary(std::string_view line) const;
    void addProgress(MetricRow& row, const Plan& plan) const;

    const RowLayout* m_layout;
    std::vector<SummaryText> m_summaryTexts;
    JsonRow m_row;
    PlansByShape<Plan> m_plans;
    std::span<Column> m_columns;
};

/// One line with its figures. Nothing if the line is damaged.
[[nodiscard]] std::optional<MetricRow> readRow(std::string_view line, const RowLayout& layout);

} // namespace tw

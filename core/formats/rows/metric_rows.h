#pragma once

#include "formats/common/json_lines.h"
#include "formats/rows/row_reader.h"

#include <deque>

namespace tw {

/// Reads a trainer's JSON lines. The result is the same wherever the bytes are cut.
class MetricRows : public JsonLines {
public:
    explicit MetricRows(const RowLayout& layout) : m_reader(layout) {}

    bool skipTo(qint64 offset) override;
    [[nodiscard]] Records records(const FileInfo& file) override;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;

private:
    /// The rows of one launch.
    struct LaunchRows {
        FilePoints points;
        MetricRow latest;     ///< The newest value of each field. The flags hold until training goes on.
        qint64 widestGap = 0; ///< The most steps that have passed between two rows.
        qint64 lastRow = 0;   ///< Counted over all launches.
        qint64 number = 0;
    };

    bool takeObject(std::string_view text) override;
    /// The launch that wrote a row with a step. It is added if it is new.
    LaunchRows& launchOf(const MetricRow& row);

    RowReader m_reader;
    qint64 m_rowCount = 0;
    bool m_hasSkipped = false;
    bool m_followsSkip = false;
    std::deque<LaunchRows> m_launches = std::deque<LaunchRows>(1); ///< In the order in which they began.
    LaunchRows* m_lastWriter = &m_launches.front();
    std::vector<LaunchRows*> m_recentWriters{m_lastWriter}; ///< Those that may still be running, in the same order.
};

} // namespace tw

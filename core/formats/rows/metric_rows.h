#pragma once

#include "formats/text_parser.h"

#include <deque>

namespace tw {

/// Nothing if the line is damaged.
[[nodiscard]] std::optional<MetricRow> readRow(std::string_view line, const RowLayout& layout);

/// Reads a trainer's JSON lines. The result is the same wherever the bytes are cut.
class MetricRows : public TextParser {
public:
    /// Only this much of a line is looked at. A closing summary can be longer, and is known by its start.
    static constexpr size_t kLongestLine = size_t(64 * kMiB);

    explicit MetricRows(const RowLayout& layout) : m_layout(&layout) {}

    void take(std::string_view bytes) override;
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
    };

    /// What has come of the line, and how far its first object has been followed.
    struct Line {
        std::string text;
        bool isPartial = false;
        bool isUnsplittable = false;
        int depth = 0;
        bool isInString = false;
        bool isEscaped = false;

        /// How many of these further bytes complete that object. Nothing if they do not.
        std::optional<size_t> endOfObject(std::string_view bytes);
    };

    void add(std::string_view bytes);
    bool takeLine(std::string_view line);
    /// The launch that wrote a row with a step. It is added if it is new.
    LaunchRows& launchOf(const MetricRow& row);

    const RowLayout* m_layout;
    Line m_line;
    qint64 m_lineNumber = 1;
    qint64 m_firstBadLine = 0;
    qint64 m_badLines = 0;
    qint64 m_rowCount = 0;
    bool m_hasSkipped = false;
    bool m_followsSkip = false;
    std::deque<LaunchRows> m_launches = std::deque<LaunchRows>(1); ///< In the order in which they began.
};

} // namespace tw

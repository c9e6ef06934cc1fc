#pragma once

#include "formats/rows/metric_rows.h"
#include "runs/sources/text_source.h"

namespace tw {

/// Follows a trainer's JSON lines.
class RowsSource : public TextSource {
public:
    RowsSource(QString path, const RowLayout& layout) : TextSource(std::move(path)), m_layout(layout), m_rows(layout) {}

    [[nodiscard]] MetricRows& rows() { return m_rows; }

private:
    void forgetText() override { m_rows = MetricRows(m_layout); }
    void take(std::string_view text) override { m_rows.feed(text); }
    bool skipTo(const Host& host, qint64 offset) override {
        const bool isSkipped = jumpTo(host, offset);
        if (isSkipped)
            m_rows.noteSkip();
        return isSkipped;
    }
    [[nodiscard]] Problems contentProblems() const override {
        return TextSource::contentProblems() + m_rows.problems(path());
    }

    const RowLayout& m_layout;
    MetricRows m_rows;
};

} // namespace tw

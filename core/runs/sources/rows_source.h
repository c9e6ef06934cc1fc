#pragma once

#include "runs/sources/text_source.h"
#include "trainers/metric_rows.h"

namespace tw {

/// Follows a trainer's JSON lines.
class RowsSource : public TextSource {
public:
    RowsSource(QString path, const Trainer& trainer)
        : TextSource(std::move(path)), m_trainer(trainer), m_rows(trainer) {}

    [[nodiscard]] MetricRows& rows() { return m_rows; }

private:
    void forgetText() override { m_rows = MetricRows(m_trainer); }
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

    const Trainer& m_trainer;
    MetricRows m_rows;
};

} // namespace tw

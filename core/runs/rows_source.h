#pragma once

#include "runs/source.h"
#include "trainers/metric_rows.h"

namespace tw {

/// Follows a trainer's JSON lines.
class RowsSource : public Source {
public:
    RowsSource(QString path, const Trainer& trainer) : Source(std::move(path)), m_trainer(trainer), m_rows(trainer) {}

    [[nodiscard]] MetricRows& rows() { return m_rows; }

protected:
    void reset() override {
        m_rows = MetricRows(m_trainer);
        m_offset = 0;
    }
    [[nodiscard]] qint64 position() const override { return m_offset; }
    void consume(std::string_view bytes) override {
        relyOn(m_offset, bytes);
        m_offset += qint64(bytes.size());
        m_rows.feed(bytes);
    }
    [[nodiscard]] Problems contentProblems() const override { return m_rows.problems(path()); }

private:
    const Trainer& m_trainer;
    MetricRows m_rows;
    qint64 m_offset = 0;
};

} // namespace tw

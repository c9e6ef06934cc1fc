#pragma once

#include "analysis/plots/axis.h"
#include "model/media_content.h"
#include "theme/controls.h"

#include <array>

namespace tw {

/// Where the values of one histogram lie.
struct StepSpread {
    /// The extremes, and the shares at which a normal distribution is 1.5, 1 and 0.5 deviations from its mean.
    static constexpr std::array kShares{0.0, 0.0668, 0.1587, 0.3085, 0.5, 0.6915, 0.8413, 0.9332, 1.0};

    int index = 0; ///< In its series.
    qint64 step = 0;
    std::array<double, kShares.size()> quantiles = {};
};

/// Reads up to 100 histograms, evenly from the first to the last, which may block. The result is sorted by step.
[[nodiscard]] QList<StepSpread> readSpreads(const FileSystem& files, const MediaSeries& series);

/// The bars of one step's histogram, and beside them the spread of the values over the steps.
class HistogramCharts final : public Translated<> {
    Q_OBJECT

public:
    HistogramCharts();

    void setHistogram(const Histogram& histogram, qint64 step);
    void setSpreads(const QList<StepSpread>& spreads);

signals:
    /// The user has clicked or dragged in the chart of the spread.
    void indexChosen(int index);

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Frame {
        QRectF box; ///< The chart with its heading and labels.
        QRectF area;
        Axis x;
        Axis y;

        [[nodiscard]] QPointF pointAt(double across, double up) const {
            return {area.left() + x.fraction(across) * area.width(), area.bottom() - y.fraction(up) * area.height()};
        }
    };

    [[nodiscard]] bool hasSpread() const {
        return !m_spreads.isEmpty() && m_spreads.first().step < m_spreads.last().step;
    }
    [[nodiscard]] Frame frameIn(const QRectF& box, double low, double high) const;
    [[nodiscard]] Frame barsFrame() const;
    [[nodiscard]] Frame spreadFrame() const;
    [[nodiscard]] QString summary() const;
    void paintFrame(QPainter& painter, const Frame& frame, const QString& title, const QString& note) const;
    void paintBars(QPainter& painter) const;
    void paintSpread(QPainter& painter) const;

    Histogram m_logged;
    Histogram m_bars;
    qint64 m_step = 0;
    QList<StepSpread> m_spreads;
    Range m_allValues; ///< Of the spreads.
    std::optional<QPointF> m_pointer;
};

} // namespace tw

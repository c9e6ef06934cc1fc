#include "media/histogram_charts.h"

#include "analysis/plots/histogram_bars.h"
#include "base/format.h"
#include "plots/chart_painting.h"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

constexpr double kHistogramGap = 24;

QString countText(double count) { return formatCount(qint64(std::round(qMin(count, 1e18)))); }

} // namespace

QList<StepSpread> readSpreads(const FileSystem& files, const MediaSeries& series) {
    const qsizetype count = qMin<qsizetype>(100, series.size());
    const auto indexOf = [&](qsizetype sample) { return sample * (series.size() - 1) / qMax<qsizetype>(1, count - 1); };
    QList<MediaItem> items;
    while (items.size() < count)
        items += series.at(indexOf(items.size()));
    QList<StepSpread> spreads;
    for (qsizetype sample = 0; const MediaContent& content : readMedia(files, items)) {
        StepSpread spread{int(indexOf(sample)), items[sample].step};
        std::ranges::transform(StepSpread::kShares, spread.quantiles.begin(),
                               [&](double share) { return quantileOf(content.histogram, share); });
        if (std::ranges::all_of(spread.quantiles, [](double value) { return std::isfinite(value); }))
            spreads += spread;
        ++sample;
    }
    std::ranges::stable_sort(spreads, {}, &StepSpread::step);
    return spreads;
}

HistogramCharts::HistogramCharts() {
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void HistogramCharts::setHistogram(const Histogram& histogram, qint64 step) {
    constexpr int kMostBars = 64;
    m_logged = histogram;
    m_bars = withEvenBuckets(histogram, kMostBars);
    m_step = step;
    retranslate();
}

void HistogramCharts::setSpreads(const QList<StepSpread>& spreads) {
    m_spreads = spreads;
    m_allValues = {qInf(), -qInf()};
    for (const StepSpread& spread : spreads)
        m_allValues = {qMin(m_allValues.low, spread.quantiles.front()),
                       qMax(m_allValues.high, spread.quantiles.back())};
    update();
}

QString HistogramCharts::summary() const {
    if (m_bars.counts.isEmpty())
        return tr("No values");
    return tr("median %1, from %2 to %3, count %4")
        .arg(formatValue(quantileOf(m_logged, 0.5)), formatValue(quantileOf(m_logged, 0)),
             formatValue(quantileOf(m_logged, 1)), countText(totalOf(m_logged)));
}

void HistogramCharts::retranslate() {
    setAccessibleName(tr("Histogram"));
    setAccessibleDescription(summary());
    update();
}

HistogramCharts::Frame HistogramCharts::frameIn(const QRectF& box, double low, double high) const {
    const QFontMetricsF small(uiFont(TextSize::Small));
    const double top = fontMetrics().height() + small.height() + 12;
    Frame frame{box, box.adjusted(0, top, -6, -small.height() - 8), {}, {}};
    frame.y = valueAxis(low, high, std::clamp(int(frame.area.height() / 36), 3, 7));
    double labelWidth = 4 * small.horizontalAdvance(u'0');
    for (const Axis::Tick& tick : std::as_const(frame.y.ticks))
        labelWidth = qMax(labelWidth, small.horizontalAdvance(tick.label));
    frame.area.setLeft(box.left() + labelWidth + 8);
    return frame;
}

HistogramCharts::Frame HistogramCharts::barsFrame() const {
    const QRectF box(0, 0, hasSpread() ? (width() - kHistogramGap) / 2 : width(), height());
    Frame frame = frameIn(box, 0, m_bars.counts.isEmpty() ? 1 : std::ranges::max(m_bars.counts));
    frame.y.low = 0;
    Range values = m_bars.edges.isEmpty() ? Range() : Range{m_bars.edges.first(), m_bars.edges.last()};
    // One axis for all steps shows how the values move, unless it would make a sliver of this step.
    if (hasSpread() && 8 * values.width() >= m_allValues.width())
        values = {qMin(values.low, m_allValues.low), qMax(values.high, m_allValues.high)};
    frame.x = valueAxis(values.low, values.high, std::clamp(int(frame.area.width() / 56), 3, 9));
    return frame;
}

HistogramCharts::Frame HistogramCharts::spreadFrame() const {
    const double left = (width() + kHistogramGap) / 2;
    Frame frame = frameIn({left, 0, width() - left, double(height())}, m_allValues.low, m_allValues.high);
    const auto first = double(m_spreads.first().step);
    frame.x = xAxis({first, qMax(double(m_spreads.last().step), std::nextafter(first, qInf()))}, XMode::Step,
                    std::clamp(int(frame.area.width() / 56), 3, 9));
    return frame;
}

void HistogramCharts::paintFrame(QPainter& painter, const Frame& frame, const QString& title,
                                 const QString& note) const {
    const Theme& theme = Theme::current();
    QRectF line(frame.box.topLeft(), QSizeF(frame.box.width(), fontMetrics().height()));
    painter.setFont(font());
    painter.setPen(theme.text);
    painter.drawText(line, Qt::AlignVCenter, title);
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(theme.mutedText);
    painter.drawText(line.translated(0, line.height()), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(note, Qt::ElideRight, int(line.width())));
    paintAxes(painter, frame.area, frame.x, frame.y);
}

void HistogramCharts::paintBars(QPainter& painter) const {
    const Frame frame = barsFrame();
    QList<QRectF> bars;
    qsizetype pointed = -1;
    for (qsizetype bucket = 0; bucket < m_bars.counts.size(); ++bucket) {
        QRectF bar(frame.pointAt(m_bars.edges[bucket], m_bars.counts[bucket]),
                   frame.pointAt(m_bars.edges[bucket + 1], 0));
        if (m_bars.edges.first() == m_bars.edges.last())
            bar.adjust(-6, 0, 6, 0);
        if (m_pointer && frame.box.contains(*m_pointer) && m_pointer->x() >= bar.left() && m_pointer->x() < bar.right())
            pointed = bucket;
        const double left = std::round(bar.left());
        const double height = m_bars.counts[bucket] > 0 ? qMax(1.0, bar.height()) : 0; // An outlier stays visible.
        bars += QRectF(left, bar.bottom() - height,
                       qMax(1.0, std::round(bar.right()) - left - (bar.width() >= 4 ? 1 : 0)), height);
    }
    paintFrame(painter, frame, tr("Values at this step"),
               pointed < 0 ? summary()
                           : tr("from %1 to %2, count %3")
                                 .arg(formatValue(m_bars.edges[pointed]), formatValue(m_bars.edges[pointed + 1]),
                                      countText(m_bars.counts[pointed])));
    for (qsizetype bucket = 0; bucket < bars.size(); ++bucket)
        painter.fillRect(bars[bucket], bucket == pointed ? Theme::current().text : Theme::current().accent);
}

void HistogramCharts::paintSpread(QPainter& painter) const {
    constexpr size_t kMedian = StepSpread::kShares.size() / 2;
    const Frame frame = spreadFrame();
    paintFrame(painter, frame, tr("Spread over steps"), tr("the median, the middle 38%, 68% and 87%, and all values"));
    const auto lineAt = [&](size_t share) {
        QPolygonF line;
        for (const StepSpread& spread : m_spreads)
            line += frame.pointAt(double(spread.step), spread.quantiles[share]);
        return line;
    };
    QColor wash = Theme::current().accent;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (size_t share = 0; share < kMedian; ++share) {
        QPolygonF upper = lineAt(StepSpread::kShares.size() - 1 - share);
        std::ranges::reverse(upper);
        wash.setAlphaF(share == 0 ? 0.12F : 0.2F);
        painter.setBrush(wash);
        painter.drawPolygon(QPolygonF(lineAt(share) + upper));
    }
    painter.setPen(QPen(Theme::current().accent, 1.6));
    painter.drawPolyline(lineAt(kMedian));
    if (frame.x.holds(double(m_step)))
        paintVerticalLine(painter, frame.area, frame.pointAt(double(m_step), 0).x(), QPen(Theme::current().text, 1));
}

void HistogramCharts::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBars(painter);
    if (hasSpread())
        paintSpread(painter);
}

void HistogramCharts::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void HistogramCharts::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    update();
    if (!hasSpread() || event->buttons() != Qt::LeftButton)
        return;
    if (const Frame frame = spreadFrame(); frame.box.contains(event->position())) {
        const auto distanceTo = [&](const StepSpread& spread) {
            return std::abs(frame.pointAt(double(spread.step), 0).x() - event->position().x());
        };
        emit indexChosen(std::ranges::min(m_spreads, {}, distanceTo).index);
    }
}

void HistogramCharts::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    update();
}

} // namespace tw

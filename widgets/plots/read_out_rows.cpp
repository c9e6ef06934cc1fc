#include "plots/read_out_rows.h"

#include "analysis/plots/smoothing.h"
#include "base/format.h"
#include "base/literals.h"

#include <QCoreApplication>

namespace tw {
namespace {

struct ReadOutText {
    Q_DECLARE_TR_FUNCTIONS(ReadOutText)
};

/// What else was logged at the same place, so that no spike or NaN hides behind the last value. Empty if nothing was.
QString repeatsText(const Series& line, IndexSpan points) {
    const Extent extent = line.extent(points.begin, points.end);
    if (points.end - points.begin < 2 || !extent.hasFinite())
        return {};
    return u" · "_s +
           (extent.hasNonFinite ? ReadOutText::tr("last of %1, from %2 to %3, and not all finite")
                                : ReadOutText::tr("last of %1, from %2 to %3"))
               .arg(formatCount(points.end - points.begin), formatValue(extent.min, 4), formatValue(extent.max, 4));
}

QList<ReadOut::Row> rowsOfMembers(const QList<ChartLine>& lines, double cursor) {
    QList<ReadOut::Row> rows;
    struct Reading {
        const ChartLine* line;
        Point point;
        double shown;
    };
    std::vector<Reading> readings;
    for (const ChartLine& line : lines) {
        const qint64 index = line.pointsNear(cursor).end - 1;
        const Point point = line.curve.line.at(index);
        readings.push_back(
            {&line, point, line.smoothed ? smoothedAt(*line.smoothed, line.curve.line, index) : point.value});
    }
    const qint64 step = std::ranges::min(readings, {}, [&](const Reading& own) {
                            return std::abs(own.line->xMapping.x(own.point) - cursor);
                        }).point.step;
    std::ranges::stable_sort(readings, std::greater(),
                             [](const Reading& own) { return std::isnan(own.shown) ? qInf() : own.shown; });
    rows += ReadOut::Row{ReadOutText::tr("Step %1").arg(formatCount(step)), {}};
    for (const auto& [line, point, shown] : readings) {
        QString text = line->smoothed && std::isfinite(shown)
                           ? ReadOutText::tr("%1 (raw %2)").arg(formatValue(shown, 4), formatValue(point.value, 4))
                           : formatValue(shown, 5);
        text += u"  "_s + line->label +
                (point.step == step ? QString()
                                    : QString(u" · "_s + ReadOutText::tr("step %1").arg(formatCount(point.step))));
        rows += ReadOut::Row{text, line->colour};
    }
    return rows;
}

QStringList rowsOfOneRun(const QList<ChartLine>& lines, const PlotViewState& viewState, double cursor) {
    const XMapping& xMapping = viewState.xMapping();
    QStringList rows;
    std::optional<qint64> shownStep;
    for (const ChartLine& line : lines) {
        if (line.curve.line.isEmpty())
            continue;
        const IndexSpan points = line.pointsNear(cursor);
        const qint64 index = points.end - 1;
        const Point point = line.curve.line.at(index);
        if (std::exchange(shownStep, point.step) != point.step) {
            QStringList parts{ReadOutText::tr("Step %1").arg(formatCount(point.step))};
            if (xMapping.mode() == XMode::Epoch)
                parts += ReadOutText::tr("epoch %1").arg(formatValue(xMapping.x(point), 4));
            if (xMapping.mode() == XMode::Samples || xMapping.mode() == XMode::Tokens)
                parts +=
                    (xMapping.mode() == XMode::Samples ? ReadOutText::tr("%1 samples") : ReadOutText::tr("%1 tokens"))
                        .arg(formatValue(xMapping.x(point), 4));
            if (xMapping.mode() == XMode::RelativeTime)
                parts += u'+' + formatDuration(xMapping.x(point));
            if (point.timeMs != kNoTime)
                parts += formatMoment(QDateTime::fromMSecsSinceEpoch(point.timeMs));
            for (const Landmark& landmark : viewState.landmarks()) {
                if (landmark.step == point.step && rows.isEmpty())
                    parts += landmark.text;
            }
            rows += parts.join(u" · "_s);
        }
        QString value = formatValue(point.value, 5);
        if (line.smoothed && std::isfinite(point.value))
            value = ReadOutText::tr("%1 (smoothed %2)")
                        .arg(value, formatValue(smoothedAt(*line.smoothed, line.curve.line, index), 4));
        rows += QString(line.label + u"  "_s + value + repeatsText(line.curve.line, points)).trimmed();
    }
    return rows;
}

} // namespace

QList<ReadOut::Row> readOutRows(const QList<ChartLine>& lines, const PlotViewState& viewState) {
    const std::optional<double> cursor = viewState.cursor();
    if (!cursor || lines.isEmpty())
        return {};
    if (lines.first().isMember)
        return rowsOfMembers(lines, *cursor);
    QList<ReadOut::Row> rows;
    for (const QString& text : rowsOfOneRun(lines, viewState, *cursor))
        rows += ReadOut::Row{text, {}};
    return rows;
}

} // namespace tw

#include "plots/xy_picture.h"

#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "theme/theme.h"

#include <QFontMetricsF>

namespace tw {
namespace {

ChartFrame xyFrameOf(const QList<XyPoints>& shown, bool wantsLogY, QSize size) {
    Extent across;
    Extent values;
    for (const XyPoints& line : shown) {
        for (const QPointF& point : line.points) {
            across.add(point.x());
            values.add(point.y());
        }
    }
    if (!values.hasFinite())
        across = values = {0, 1};
    const QFontMetricsF metrics(uiFont(TextSize::Small));
    ChartFrame frame;
    frame.y = valueAxis(values.min, values.max, qBound(4, int(size.height() / (2.6 * metrics.height())), 7),
                        wantsLogY && values.min > 0);
    double labelWidth = metrics.horizontalAdvance(u"0.00"_s);
    for (const Axis::Tick& tick : std::as_const(frame.y.ticks))
        labelWidth = qMax(labelWidth, metrics.horizontalAdvance(tick.label));
    frame.area = QRectF(QPointF(), size).adjusted(std::ceil(labelWidth) + 8, 6, -6, -std::ceil(metrics.height()) - 6);
    frame.x = valueAxis(across.min, across.max, qMin(10, int(frame.area.width() / (4 * metrics.height()))));
    frame.whole = frame.x.range();
    return frame;
}

void addXyLine(ChartPicture& picture, const XyPoints& line, const QColor& colour) {
    constexpr qsizetype kMostDotsOnLine = 40;
    const ChartFrame& frame = picture.frame;
    const bool isJoined = line.isMonotonic() && !line.hasNonFinite;
    ChartPicture::Stroke stroke{{}, colour, line.points.size() > kMostDotsOnLine ? 1 : 1.7};
    for (qsizetype number = 1; const QPointF& point : line.points) {
        QColor faded = colour;
        faded.setAlphaF(colour.alphaF() * (0.3F + 0.6F * float(number++) / float(line.points.size())));
        if (isJoined)
            stroke.shares += QPointF(frame.x.fraction(point.x()), frame.y.fraction(point.y()));
        if (!isJoined || line.points.size() <= kMostDotsOnLine)
            picture.dots.append({frame.toPixel(point), isJoined ? colour : faded});
    }
    if (isJoined)
        picture.strokes += stroke;
    if (!line.points.isEmpty())
        picture.rings.append({frame.toPixel(line.points.last()), colour});
    if (line.hasNonFinite) // Such a point has no place, so the mark stands in the corner.
        picture.nonFinite = {{frame.area.right(), qQNaN()}};
}

} // namespace

QList<ChartLine> xyLinesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState) {
    QList<ChartLine> lines;
    for (const Trace& trace : plot.traces) {
        for (const Member& member : runs.members()) {
            ChartLine line{
                .label = withoutControls(runs.single() ? trace.label : member.name),
                .colour = Theme::current().ofMember(runs.single() ? int(lines.size()) : member.colour),
                .curve = member.run->curves.value(trace.tag),
                .xMapping = xMappingOf(*member.run, viewState.xMapping().mode()),
                .isMember = runs.isComparison(),
                .across = member.run->curves.value(trace.xTag).line,
            };
            if (!member.isHidden && !line.across.isEmpty())
                lines += line;
        }
    }
    return lines;
}

QList<XyPoints> shownXyPoints(const QList<ChartLine>& lines, const PlotViewState& viewState) {
    const qint64 most = qMax<qint64>(64, 2000 / qMax<qsizetype>(1, lines.size()));
    const Range range = viewState.zoom().value_or(Range{-qInf(), qInf()});
    QList<XyPoints> shown;
    for (const ChartLine& line : lines) {
        const qint64 begin = line.xMapping.indexFrom(line.curve.line, range.low);
        const qint64 end = line.xMapping.indexFrom(line.curve.line, std::nextafter(range.high, qInf()));
        shown += xyPointsOf(line.across, line.curve.line, begin, qMax(begin, end), most);
    }
    return shown;
}

ChartPicture xyPictureOf(const QList<ChartLine>& lines, const PlotViewState& viewState, QSize size) {
    const QList<XyPoints> shown = shownXyPoints(lines, viewState);
    ChartPicture picture{xyFrameOf(shown, viewState.style().isLogY, size), Theme::current().page};
    for (qsizetype number = 0; number < lines.size(); ++number)
        addXyLine(picture, shown[number], lines[number].colour);
    return picture;
}

} // namespace tw

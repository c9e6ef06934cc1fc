#include "analysis/html/svg_chart.h"

#include "analysis/plots/axis.h"
#include "analysis/plots/decimated_line.h"
#include "analysis/plots/smoothing.h"
#include "analysis/plots/xy_points.h"
#include "base/format.h"
#include "base/literals.h"

#include <QRect>

namespace tw {
namespace {

/// A chart is shown at about half this size, so that whole numbers are fine enough for its coordinates.
constexpr QSize kSvgSize(720, 420);

class SvgChartWriter {
public:
    SvgChartWriter(const QList<SvgLine>& lines, const Extent& values)
        : m_lines(lines), m_columns(qBound(60, 4000 / qMax(1, int(lines.size())), 320)) {
        if (values.hasFinite())
            m_y = valueAxis(values.min, values.max, 6);
        Extent across;
        for (const SvgLine& line : lines)
            across.add(!line.across.isEmpty()
                           ? line.across.extent()
                           : Extent{double(line.curve.line.first().step), double(line.curve.line.last().step)});
        if (across.hasFinite())
            m_x = lines.first().across.isEmpty() ? xAxis(wholeRange(across.min, across.max, {}), XMode::Step, 6)
                                                 : valueAxis(across.min, across.max, 6);
        qsizetype longest = 3;
        for (const Axis::Tick& tick : std::as_const(m_y.ticks))
            longest = qMax(longest, tick.label.size());
        m_area = QRect(QPoint(), kSvgSize).adjusted(13 * int(longest) + 14, 16, -14, -38);
    }

    [[nodiscard]] Html write(const QString& title) const {
        Html bands;
        Html drawn;
        Html marks;
        for (const SvgLine& line : m_lines) {
            bands += bandOf(line);
            drawn += Html::element("g", {{"class", colourClasses(line.colour)}},
                                   {Html::element("title", line.label),
                                    line.across.isEmpty() ? stepLineOf(line, marks) : xyLineOf(line, marks)});
        }
        // An inner picture with the same coordinates clips the lines above and below the area.
        const QString top = QString::number(m_area.top() - 6);
        const QString height = QString::number(m_area.height() + 12);
        const Html clipped =
            Html::element("svg",
                          {{"y", top},
                           {"height", height},
                           {"viewBox", u"0 %1 %2 %3"_s.arg(top, QString::number(kSvgSize.width()), height)}},
                          {bands, drawn});
        return Html::element("svg",
                             {{"viewBox", u"0 0 %1 %2"_s.arg(kSvgSize.width()).arg(kSvgSize.height())},
                              {"role", u"img"_s},
                              {"aria-label", title}},
                             {axes(), clipped, marks});
    }

private:
    [[nodiscard]] QPoint placeOf(const QPointF& point) const {
        static constexpr double kFarthest = 20;
        const auto bounded = [](double share) { return std::isnan(share) ? 1 : qBound(-kFarthest, share, kFarthest); };
        return {m_area.left() + qRound(bounded(m_x.fraction(point.x())) * m_area.width()),
                m_area.bottom() - qRound(bounded(m_y.fraction(point.y())) * m_area.height())};
    }

    [[nodiscard]] static Html path(const QString& classes, const QString& data) {
        return data.isEmpty() ? Html() : Html::element("path", {{"class", classes}, {"d", data}}, {});
    }

    [[nodiscard]] static Html label(const QString& classes, QPoint place, const QString& text) {
        return Html::element(
            "text", {{"class", classes}, {"x", QString::number(place.x())}, {"y", QString::number(place.y())}}, text);
    }

    [[nodiscard]] static QString pairText(QPoint place) {
        return QString::number(place.x()) + u',' + QString::number(place.y());
    }

    /// A NaN breaks the line.
    [[nodiscard]] QString lineData(const QList<QPointF>& points) const {
        QString data;
        std::optional<QPoint> last;
        for (const QPointF& point : points) {
            const std::optional place = std::isnan(point.y()) ? std::nullopt : std::optional(placeOf(point));
            if (place && place != last)
                data += last ? QString(u' ' + pairText(*place - *last)) : QString(u'M' + pairText(*place) + "l0,0"_L1);
            last = place;
        }
        return data;
    }

    /// Strokes of no length, whose round caps are the dots.
    [[nodiscard]] QString dotData(const QList<QPointF>& points) const {
        QString data;
        for (const QPointF& point : points) {
            if (std::isfinite(point.y()))
                data += u'M' + pairText(placeOf(point)) + "h0"_L1;
        }
        return data;
    }

    [[nodiscard]] Html crossAt(QPoint place, const QString& text) const {
        place.setY(qBound(m_area.top(), place.y(), m_area.bottom()));
        const bool fitsRight = place.x() < m_area.center().x();
        return {path(u"cross"_s, u'M' + pairText(place) + "m-6,-6l12,12m0,-12l-12,12"_L1),
                text.isEmpty()
                    ? Html()
                    : label(fitsRight ? u"danger"_s : u"danger end"_s, place + QPoint(fitsRight ? 14 : -14, 8), text)};
    }

    [[nodiscard]] Html axes() const {
        Html labels;
        QString grid;
        for (const Axis::Tick& tick : m_y.ticks) {
            const QPoint place = placeOf({m_x.low, tick.value});
            grid += u'M' + pairText(place) + u'h' + QString::number(m_area.width());
            labels += label(u"end"_s, place + QPoint(-12, 7), tick.label);
        }
        for (const Axis::Tick& tick : m_x.ticks) {
            const QPoint place = placeOf({tick.value, m_y.low});
            const bool isAtEdge = place.x() + 7 * tick.label.size() > kSvgSize.width();
            labels += label(isAtEdge ? u"end"_s : u"middle"_s,
                            {isAtEdge ? kSvgSize.width() : place.x(), place.y() + 30}, tick.label);
        }
        return {path(u"grid"_s, grid),
                path(u"axis"_s, u'M' + pairText(m_area.bottomLeft()) + u'h' + QString::number(m_area.width())), labels};
    }

    /// One edge of a band: for each column, the lowest or the highest value at its first and its last step.
    [[nodiscard]] QList<QPointF> edgeOf(const Series& line, double Extent::*side) const {
        QList<QPointF> edge;
        const qint64 columns = qMin<qint64>(m_columns, line.size());
        for (qint64 column = 0; column < columns; ++column) {
            const qint64 begin = column * line.size() / columns;
            const qint64 end = (column + 1) * line.size() / columns;
            for (const qint64 index : {begin, end - 1})
                edge += QPointF(double(line.at(index).step), line.extent(begin, end).*side);
        }
        return edge;
    }

    [[nodiscard]] Html bandOf(const SvgLine& line) const {
        QList<QPointF> outline = edgeOf(line.lowest, &Extent::min);
        std::ranges::reverse(outline);
        return path("band "_L1 + colourClasses(line.colour), lineData(edgeOf(line.highest, &Extent::max) + outline));
    }

    [[nodiscard]] Html stepLineOf(const SvgLine& line, Html& marks) const {
        constexpr qint64 kMostDots = 40;
        const DecimatedLine raw = decimate(line.curve, {}, m_x.range(), m_columns);
        const QString style = line.hasDiverged ? u"thin dashed"_s : line.isThin ? u"thin"_s : QString();
        Html drawn = path(line.isSmoothed ? u"thin pale"_s : style, lineData(raw.path));
        if (line.isSmoothed)
            drawn +=
                path(style,
                     lineData(decimate(Smoother().update(line.curve, std::nullopt), {}, m_x.range(), m_columns).path));
        drawn += path(u"dots"_s, dotData(line.showsPoints && raw.pointsInView <= kMostDots ? raw.path : raw.lone));
        const auto outside =
            std::ranges::find_if(raw.path, [this](const QPointF& point) { return !m_y.holds(point.y()); });
        if (!raw.nonFinite.isEmpty())
            marks += crossAt(placeOf({raw.nonFinite.first().x(), m_y.high}),
                             marks.isEmpty() ? formatValue(raw.nonFinite.first().y()) : QString());
        else if (line.hasDiverged)
            marks += crossAt(placeOf(outside == raw.path.end() ? raw.path.last() : *outside), {});
        return drawn;
    }

    [[nodiscard]] Html xyLineOf(const SvgLine& line, Html& marks) const {
        const XyPoints shown = xyPointsOf(line.across, line.curve.line, 0, line.across.size(), qint64(2) * m_columns);
        if (shown.hasNonFinite && marks.isEmpty())
            marks = crossAt(m_area.topRight(), formatValue(qQNaN()));
        if (shown.isMonotonic() && !shown.hasNonFinite && shown.points.size() > 1)
            return path(line.hasDiverged ? u"thin dashed"_s : QString(), lineData(shown.points));
        const qsizetype older = shown.points.size() / 2;
        return {path(u"dots pale"_s, dotData(shown.points.first(older))),
                path(u"dots"_s, dotData(shown.points.sliced(older)))};
    }

    const QList<SvgLine>& m_lines;
    int m_columns;
    Axis m_x;
    Axis m_y;
    QRect m_area;
};

} // namespace

QString colourClasses(int colour) {
    constexpr int kColours = 8; // As in resources/report.css.
    const int round = colour / kColours % 3;
    return u"c%1"_s.arg(colour % kColours) + (round > 0 ? u" r%1"_s.arg(round) : QString());
}

Extent valueExtentOf(const QList<SvgLine>& lines) {
    Extent sound;
    Extent diverged;
    for (const SvgLine& line : lines) {
        for (const Series* series : {&line.curve.line, &line.lowest, &line.highest})
            (line.hasDiverged ? diverged : sound).add(series->extent());
    }
    return sound.hasFinite() ? sound : diverged;
}

Html svgChartOf(const QString& title, const QList<SvgLine>& lines, const Extent& values) {
    return SvgChartWriter(lines, values).write(title);
}

} // namespace tw

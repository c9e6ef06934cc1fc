#include "compare/sweep_painting.h"

#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"
#include "plots/value_text.h"
#include "theme/controls.h"

#include <cmath>
#include <numbers>

namespace tw {

void paintStar(QPainter& painter, const QRectF& box, const QColor& colour) {
    constexpr int kCorners = 10;
    QPolygonF star;
    for (int corner = 0; corner < kCorners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / kCorners;
        const double radius = box.width() * (corner % 2 == 0 ? 0.52 : 0.25);
        star += box.center() + QPointF(radius * std::sin(angle), box.height() * 0.04 - radius * std::cos(angle));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(star);
}

void paintCross(QPainter& painter, const QPointF& centre) {
    constexpr double kArm = 3;
    painter.setPen(QPen(Theme::current().danger, 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(kArm, kArm), centre + QPointF(kArm, kArm));
    painter.drawLine(centre - QPointF(kArm, -kArm), centre + QPointF(kArm, -kArm));
}

QList<double> placesOfValues(const SweepSetting& setting) {
    constexpr qsizetype kFewValues = 8;
    constexpr double kLeastGap = 0.14;
    constexpr double kLeastLogRatio = 4;
    const qsizetype count = setting.values.size();
    if (setting.numbers.size() > 1 && !setting.isSeed) {
        const QList<double>& numbers = setting.numbers;
        const Axis scale{{numbers.first(), numbers.last()},
                         numbers.first() > 0 && numbers.last() >= kLeastLogRatio * numbers.first()};
        QList<double> places = mapped(numbers, [&](double number) { return scale.fraction(number); });
        const bool crowds = std::ranges::adjacent_find(
                                places, [](double one, double next) { return next - one < kLeastGap; }) != places.end();
        if (scale.width() > 0 && (count > kFewValues || !crowds))
            return places;
    }
    QList<double> places;
    for (qsizetype value = 0; value < count; ++value)
        places += count == 1 ? 0.5 : double(value) / double(count - 1);
    return places;
}

QString axisLabelOf(const SweepSetting& setting, qsizetype value) {
    constexpr qsizetype kLongestNumber = 8;
    const QString& text = setting.values[value];
    return setting.numbers.isEmpty() || text.size() <= kLongestNumber ? text : formatValue(setting.numbers[value]);
}

Axis resultAxisOf(const Sweep& sweep, int maxTicks, bool coversAll) {
    Extent extent;
    for (qsizetype member = 0; member < sweep.runs.size(); ++member) {
        if (const std::optional<Point>& best = sweep.runs[member].best; best && (coversAll || sweep.isDrawn(member)))
            extent.add(best->value);
    }
    if (!extent.hasFinite())
        return {};
    Axis axis = valueAxis(extent.min, extent.max, maxTicks);
    if (sweep.notations.value(sweep.result.role).isShare) {
        for (Axis::Tick& tick : axis.ticks)
            tick.label = exactValueText(tick.value, 6, true);
    }
    return axis;
}

QString runToolTip(const Sweep& sweep, qsizetype member) {
    const Sweep::Run& run = sweep.runs[member];
    const QString& role = sweep.result.role;
    const QString result = run.best ? Tr::tr("%1 %2 at step %3")
                                          .arg(resultWords(role, true), sweep.valueText(run.best->value, role),
                                               formatCount(run.best->step))
                           : run.hasDiverged ? Tr::tr("diverged")
                                             : QString();
    return plainToolTip(QString(sweep.comparison.members[member].name + u'\n' + result).trimmed());
}

} // namespace tw

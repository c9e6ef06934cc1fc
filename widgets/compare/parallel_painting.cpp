#include "compare/parallel_painting.h"

#include "base/language.h"
#include "compare/sweep_painting.h"
#include "plots/chart_painting.h"
#include "theme/theme.h"

#include <QPainterPath>

#include <cmath>
#include <numeric>

namespace tw {
namespace {

class ParallelPainter {
public:
    ParallelPainter(QPainter& painter, const ParallelAxes& axes, const ParallelGesture& gesture, double width)
        : m_painter(painter), m_axes(axes), m_sweep(*axes.sweep()), m_gesture(gesture), m_width(width) {}

    void paint() {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setFont(uiFont(TextSize::Small));
        for (qsizetype axis = 0; axis < m_axes.count(); ++axis)
            paintAxis(axis);
        QList<qsizetype> members(m_sweep.runs.size());
        std::iota(members.begin(), members.end(), 0);
        std::ranges::stable_sort(members, {}, [this](qsizetype member) { return weightOf(member); });
        for (const qsizetype member : std::as_const(members))
            paintRun(member);
        for (qsizetype axis = 0; axis + 1 < m_axes.count(); ++axis)
            paintValues(axis);
        paintResultLabels();
    }

private:
    enum Weight : quint8 { Faint, Usual, Bold };

    /// The highlighted runs are bold, or else the leading ones.
    [[nodiscard]] Weight weightOf(qsizetype member) const {
        const std::optional<double> y = m_gesture.axis ? m_axes.yOfRun(*m_gesture.axis, member) : std::nullopt;
        if (m_gesture.heights ? !y || !m_gesture.heights->holds(*y) : !m_sweep.isDrawn(member))
            return Faint;
        const QList<Member>& members = m_sweep.comparison.members;
        const bool isLeading = !m_sweep.runs[member].hasDiverged &&
                               m_sweep.runs[member].group == m_sweep.result.leader &&
                               m_sweep.result.outcome != SweepResult::NotComparable;
        const bool isBold =
            std::ranges::any_of(members, &Member::isHighlighted) ? members[member].isHighlighted : isLeading;
        return isBold ? Bold : Usual;
    }

    void paintAxis(qsizetype axis) {
        const QRectF& area = m_axes.area();
        const double x = std::floor(m_axes.x(axis)) + 0.5;
        const bool isActive = m_gesture.axis == axis;
        const std::optional<Range> kept =
            isActive && m_gesture.heights ? m_gesture.heights : m_axes.heightsOfFilter(axis);
        paintVerticalLine(m_painter, area, x, QPen(isActive ? m_theme.accent : m_theme.hairline, 1));
        if (kept) {
            const double margin = m_gesture.heights && isActive ? 0 : m_axes.settingOf(axis) ? 15 : 5;
            m_painter.setPen(m_theme.accent);
            m_painter.setBrush(m_theme.selection);
            m_painter.drawRoundedRect(QRectF(x - 7, kept->low - margin, 14, kept->width() + 2 * margin), 4, 4);
        }
        const QString title = m_metrics.elidedText(m_axes.titleOf(axis), Qt::ElideMiddle,
                                                   qMax(m_axes.gap() - 6, m_axes.settingOf(axis) ? 0 : 90.0));
        QRectF box(0, 0, m_metrics.horizontalAdvance(title) + 1, m_metrics.height() + 2);
        box.moveLeft(qMax(0.0, qMin(x - box.width() / 2, m_width - box.width())));
        m_painter.setPen(kept || isActive ? m_theme.accent : m_theme.mutedText);
        m_painter.drawText(box, Qt::AlignCenter, title);
    }

    /// Runs with the same value pass its label side by side, so that their number shows.
    [[nodiscard]] double offsetOf(qsizetype axis, qsizetype member) const {
        constexpr double kWidestBundle = 13;
        const SweepSetting* setting = m_axes.settingOf(axis);
        if (!setting)
            return 0;
        const auto resultOf = [this](qsizetype run) {
            return std::pair(m_axes.yOfRun(m_axes.count() - 1, run).value_or(0), run);
        };
        double count = 0;
        double above = 0;
        for (qsizetype other = 0; other < setting->valueOf.size(); ++other) {
            if (setting->valueOf[other] == setting->valueOf[member]) {
                ++count;
                above += resultOf(other) < resultOf(member) ? 1 : 0;
            }
        }
        return (above - (count - 1) / 2) * qMin(2.0, kWidestBundle / count);
    }

    void paintRun(qsizetype member) {
        QPainterPath path;
        std::optional<double> y;
        for (qsizetype axis = 0; axis < m_axes.count() && (y = m_axes.yOfRun(axis, member)); ++axis) {
            const QPointF point(m_axes.x(axis), *y + offsetOf(axis, member));
            const QPointF pull(m_axes.gap() / 2, 0);
            if (axis == 0)
                path.moveTo(point);
            else
                path.cubicTo(path.currentPosition() + pull, point - pull, point);
        }
        const Weight weight = weightOf(member);
        const bool hasDiverged = m_sweep.runs[member].hasDiverged;
        const QColor colour =
            weight == Faint ? m_theme.mutedText : m_theme.ofMember(m_sweep.comparison.members[member].colour);
        m_painter.setOpacity(weight == Faint ? 0.13 : weight == Usual ? 0.5 : 1);
        m_painter.strokePath(path, QPen(colour, weight == Bold ? 1.7 : 1, hasDiverged ? Qt::DashLine : Qt::SolidLine));
        m_painter.setOpacity(weight == Faint ? 0.3 : 1);
        if (hasDiverged)
            paintCross(m_painter, path.currentPosition());
        else if (y)
            paintDot(m_painter, path.currentPosition(), colour, 2.5);
        m_painter.setOpacity(1);
    }

    /// A label for each value that finds room, beginning with those of the bold runs.
    void paintValues(qsizetype axis) {
        const SweepSetting& setting = *m_axes.settingOf(axis);
        QList<Weight> weights(setting.values.size(), Faint);
        for (qsizetype member = 0; member < setting.valueOf.size(); ++member) {
            Weight& weight = weights[setting.valueOf[member]];
            weight = qMax(weight, qMin(weightOf(member), setting.isSeed ? Usual : Bold));
        }
        QList<qsizetype> values(setting.values.size());
        std::iota(values.begin(), values.end(), 0);
        std::stable_partition(values.begin(), values.end(), [&](qsizetype value) { return weights[value] == Bold; });
        QList<QRectF> taken;
        for (const qsizetype value : std::as_const(values)) {
            const QString label =
                m_metrics.elidedText(axisLabelOf(setting, value), Qt::ElideMiddle, qMin(m_axes.gap() - 20, 110.0));
            QRectF box(0, 0, std::ceil(m_metrics.horizontalAdvance(label)) + 10, std::ceil(m_metrics.height()) + 2);
            box.moveCenter({m_axes.x(axis), m_axes.yOfValue(axis, value)});
            box.moveTopLeft({qMax(0.0, std::floor(box.left())) + 0.5, std::floor(box.top()) + 0.5});
            if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            const double clearance = setting.values.size() > 8 ? box.height() : 1;
            taken += box.adjusted(0, -clearance, 0, clearance);
            const bool isBold = weights[value] == Bold;
            m_painter.setPen(isBold ? m_theme.accent : m_theme.hairline);
            m_painter.setBrush(isBold ? m_theme.selection : m_theme.page);
            m_painter.drawRoundedRect(box, 4, 4);
            m_painter.setPen(weights[value] == Faint ? m_theme.mutedText : m_theme.text);
            m_painter.drawText(box, Qt::AlignCenter, label);
        }
    }

    void paintResultLabels() {
        const auto write = [this](double result, const QString& text, const QColor& colour) {
            m_painter.setPen(colour);
            m_painter.drawText(QRectF(m_axes.area().right() + 10, m_axes.yOfResult(result) - 10, m_width, 20),
                               Qt::AlignVCenter, text);
        };
        for (const Axis::Tick& tick : m_axes.resultScale().ticks)
            write(tick.value, tick.label, m_theme.mutedText);
        if (std::ranges::any_of(m_sweep.runs, &Sweep::Run::hasDiverged))
            write(qInf(), Tr::tr("diverged"), m_theme.danger);
    }

    QPainter& m_painter;
    const ParallelAxes& m_axes;
    const Sweep& m_sweep;
    const ParallelGesture& m_gesture;
    double m_width;
    const Theme& m_theme = Theme::current();
    QFontMetricsF m_metrics{uiFont(TextSize::Small)};
};

} // namespace

void paintParallelChart(QPainter& painter, const ParallelAxes& axes, const ParallelGesture& gesture, double width) {
    ParallelPainter(painter, axes, gesture, width).paint();
}

} // namespace tw

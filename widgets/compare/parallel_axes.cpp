#include "compare/parallel_axes.h"

#include "base/language.h"
#include "compare/sweep_painting.h"
#include "theme/theme.h"

#include <QFontMetricsF>

#include <cmath>
#include <set>

namespace tw {

ParallelAxes::ParallelAxes(SweepPtr sweep, const QSizeF& size) : m_sweep(std::move(sweep)) {
    constexpr double kLeastGap = 72;
    const QFontMetricsF metrics(uiFont(TextSize::Small));
    const double line = metrics.height();
    const double labels = qMax(3 * line, metrics.horizontalAdvance(Tr::tr("diverged"))) + 12;
    m_area = QRectF(QPointF(), size).adjusted(2 * line, line + 16, -labels, -8);
    m_settings = m_sweep->variedSettings();
    for (const SweepSetting& setting : m_sweep->settings) {
        if (!m_settings.contains(&setting) &&
            ((setting.isSeed && !setting.isImplied) || m_sweep->choices.filter.values.contains(setting.name)))
            m_settings += &setting;
    }
    const QList<const SweepSetting*> all = m_settings;
    const auto fitting = qMax<qsizetype>(1, qsizetype(m_area.width() / kLeastGap));
    for (qsizetype index = all.size() - 1; index >= 0 && m_settings.size() > fitting; --index) {
        if (!m_sweep->choices.filter.values.contains(all[index]->name))
            m_settings.removeAt(index);
    }
    m_omitted = all.size() - m_settings.size();
    std::ranges::reverse(m_settings); // The most important setting lies beside the result.
    for (const SweepSetting* setting : std::as_const(m_settings))
        m_places += placesOfValues(*setting);
    const bool hasDiverged = std::ranges::any_of(m_sweep->runs, &Sweep::Run::hasDiverged);
    m_scaleTop = m_area.top() + (hasDiverged ? 1.6 * line : 0);
    m_scale = resultAxisOf(*m_sweep, qBound(3, int(m_area.height() / (3 * line)), 7), true);
}

QString ParallelAxes::titleOf(qsizetype axis) const {
    return settingOf(axis) ? settingWords(settingOf(axis)->name, true)
                           : Tr::tr("Best %1").arg(resultWords(m_sweep->result.role));
}

std::optional<qsizetype> ParallelAxes::axisNear(double pixel) const {
    constexpr double kReach = 30;
    const auto axis = qsizetype(std::lround((pixel - m_area.left()) / qMax(1.0, gap())));
    return axis >= 0 && axis < count() && std::abs(x(axis) - pixel) <= kReach ? std::optional(axis) : std::nullopt;
}

double ParallelAxes::yOfValue(qsizetype axis, qsizetype value) const {
    const double inset = qMax(10.0, m_area.height() / (2.0 * double(m_places[axis].size()) + 1) * 0.9);
    return m_area.bottom() - inset - m_places[axis][value] * (m_area.height() - 2 * inset);
}

double ParallelAxes::yOfResult(double result) const {
    return std::isfinite(result) ? m_area.bottom() - m_scale.fraction(result) * (m_area.bottom() - m_scaleTop)
                                 : m_area.top();
}

std::optional<double> ParallelAxes::yOfRun(qsizetype axis, qsizetype member) const {
    if (const SweepSetting* setting = settingOf(axis))
        return yOfValue(axis, setting->valueOf[member]);
    const Sweep::Run& run = m_sweep->runs[member];
    return run.best || run.hasDiverged ? std::optional(yOfResult(run.best ? run.best->value : qInf())) : std::nullopt;
}

SweepFilter ParallelAxes::filterWith(qsizetype axis, const Range& heights) const {
    SweepFilter filter = m_sweep->choices.filter;
    if (const SweepSetting* setting = settingOf(axis)) {
        filter.values.remove(setting->name);
        for (qsizetype value = 0; value < setting->values.size(); ++value) {
            if (heights.holds(yOfValue(axis, value)))
                filter.values[setting->name] += setting->values[value];
        }
        return filter;
    }
    filter.result.reset();
    for (qsizetype member = 0; member < m_sweep->runs.size(); ++member) {
        if (const std::optional<double> y = yOfRun(axis, member); y && heights.holds(*y)) {
            const double value = m_sweep->runs[member].best.value_or(Point{0, qInf()}).value;
            const Range before = filter.result.value_or(Range{value, value});
            filter.result = Range{qMin(before.low, value), qMax(before.high, value)};
        }
    }
    return filter;
}

std::optional<Range> ParallelAxes::heightsOfFilter(qsizetype axis) const {
    const SweepFilter& filter = m_sweep->choices.filter;
    const SweepSetting* setting = settingOf(axis);
    if (!setting) {
        const auto inside = [this](double value) {
            return qMax(m_area.top(), qMin(yOfResult(value), m_area.bottom()));
        };
        return filter.result ? std::optional(Range{inside(filter.result->high), inside(filter.result->low)})
                             : std::nullopt;
    }
    Extent heights;
    for (const QString& text : filter.values.value(setting->name)) {
        if (const qsizetype value = setting->values.indexOf(text); value >= 0)
            heights.add(yOfValue(axis, value));
    }
    return heights.hasFinite() ? std::optional(Range{heights.min, heights.max}) : std::nullopt;
}

QList<double> ParallelAxes::stopsOf(qsizetype axis) const {
    std::set<double> stops;
    for (qsizetype member = 0; member < m_sweep->runs.size(); ++member) {
        if (const std::optional<double> y = yOfRun(axis, member))
            stops.insert(*y);
    }
    return {stops.begin(), stops.end()};
}

} // namespace tw

#include "compare/result_chart.h"

#include "base/lists.h"
#include "compare/sweep_painting.h"
#include "plots/chart_painting.h"
#include "theme/box_layout.h"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QToolTip>

#include <numeric>

namespace tw {
namespace {

constexpr qsizetype kDotShapes = 4;

/// A ring, a disc, an open square or a filled one.
void paintShape(QPainter& painter, const QPointF& centre, qsizetype shape, const QColor& colour) {
    constexpr double kRadius = 2.6;
    const QRectF box(centre - QPointF(kRadius, kRadius), QSizeF(2 * kRadius, 2 * kRadius));
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(shape % 2 == 0 ? Theme::current().page : colour);
    if (shape < 2)
        painter.drawEllipse(box);
    else
        painter.drawRect(box);
}

} // namespace

ResultChart::ResultChart() {
    setObjectName(u"resultChart"_s);
    m_title->setFont(uiFont(TextSize::Normal, true));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    installLayout(this, {}, makeColumn(0, {makeRow(8, {m_title, m_against, stretchItem(1)}), stretchItem(1)}));
    hide();
    connect(m_against, &ChoiceMenu::chosen, this, [this](const QString& name) {
        if (!m_sweep)
            return;
        SweepChoices choices = m_sweep->choices;
        choices.plottedAgainst = name;
        emit choicesChanged(choices);
    });
}

void ResultChart::setSweep(const SweepPtr& sweep) {
    m_sweep = sweep && sweep->relatesResults() ? sweep : nullptr;
    m_across = m_shaping = nullptr;
    if (m_sweep) {
        const SweepSetting* grouping = sweep->setting(sweep->groupedBy);
        m_across = sweep->setting(sweep->choices.plottedAgainst);
        if (!m_across)
            m_across = grouping && !grouping->isSeed ? grouping : sweep->variedSettings().first();
        for (const SweepSetting* setting : sweep->variedSettings()) {
            if (setting != m_across && setting != grouping && setting->values.size() <= kDotShapes &&
                (!m_shaping || setting->name == sweep->splitBy))
                m_shaping = setting;
        }
        m_places = placesOfValues(*m_across);
    }
    layOut();
    retranslate();
    setVisible(m_sweep != nullptr);
}

void ResultChart::retranslate() {
    if (!m_sweep)
        return;
    m_title->setText(tr("Best %1").arg(resultWords(m_sweep->result.role)));
    m_against->setChoices(tr("by"),
                          mapped(m_sweep->settings,
                                 [](const SweepSetting& each) {
                                     return ChoiceMenu::Choice{each.name, settingWords(each.name)};
                                 }),
                          m_across->name);
    setAccessibleName(tr("%1 by %2").arg(m_title->text(), settingWords(m_across->name)));
}

double ResultChart::xOfValue(qsizetype value) const {
    constexpr double kInset = 22;
    return m_area.left() + kInset + m_places[value] * (m_area.width() - 2 * kInset);
}

double ResultChart::yOfResult(double result) const {
    return m_area.bottom() - m_axis.fraction(result) * m_area.height();
}

void ResultChart::layOut() {
    constexpr double kSeedGap = 4.5;
    m_dots.clear();
    update();
    if (!m_sweep)
        return;
    const QFontMetricsF metrics(uiFont(TextSize::Small));
    m_axis = resultAxisOf(*m_sweep, qBound(4, int(height() / (3 * metrics.height())), 7), false);
    double labelWidth = 0;
    for (const Axis::Tick& tick : std::as_const(m_axis.ticks))
        labelWidth = qMax(labelWidth, metrics.horizontalAdvance(tick.label));
    const double top = fontMetrics().height() + 13 + (m_shaping ? metrics.height() + 4 : 0);
    m_area = QRectF(rect()).adjusted(std::ceil(labelWidth) + 8, top, -6, -std::ceil(metrics.height()) - 14);
    for (qsizetype member = 0; member < m_sweep->runs.size(); ++member) {
        const Sweep::Run& run = m_sweep->runs[member];
        if (!m_sweep->isDrawn(member) || (!run.best && !run.hasDiverged))
            continue;
        // Seeds stand side by side, so that equal results do not hide each other.
        const QList<qsizetype>& seeds = m_sweep->result.groups[run.group].members;
        const double aside = (double(seeds.indexOf(member)) - double(seeds.size() - 1) / 2) *
                             qMin(kSeedGap, 5 * kSeedGap / double(seeds.size())) * (run.best ? 1 : 2);
        const double worst = isLowerBetter(m_sweep->result.role) ? m_area.top() : m_area.bottom();
        m_dots +=
            Dot{member, {xOfValue(m_across->valueOf[member]) + aside, run.best ? yOfResult(run.best->value) : worst}};
    }
}

void ResultChart::paintAxisLabels(QPainter& painter) const {
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(Theme::current().mutedText);
    const QFontMetricsF metrics(painter.font());
    const double widest = qMax(60.0, m_area.width() / double(m_places.size()) - 8);
    double taken = 0;
    for (qsizetype value = 0; value < m_places.size(); ++value) {
        const QString label = metrics.elidedText(axisLabelOf(*m_across, value), Qt::ElideMiddle, widest);
        QRectF box(0, m_area.bottom() + 4, metrics.horizontalAdvance(label) + 1, metrics.height());
        box.moveLeft(qMin(xOfValue(value) - box.width() / 2, width() - box.width()));
        if (value > 0 && box.left() < taken)
            continue;
        painter.drawText(box, Qt::AlignCenter, label);
        taken = box.right() + 8;
    }
}

void ResultChart::paintMeans(QPainter& painter) const {
    QMap<QList<qsizetype>, QMap<qsizetype, QList<double>>> lines; // By the other settings, and then by this one.
    QMap<QList<qsizetype>, qsizetype> shapes;
    for (const Dot& dot : m_dots) {
        QList<qsizetype> others;
        for (const SweepSetting* setting : m_sweep->variedSettings())
            others += setting == m_across ? 0 : setting->valueOf[dot.member];
        shapes[others] = shapeOf(dot.member);
        if (m_sweep->runs[dot.member].best && m_sweep->isAveraged(dot.member))
            lines[others][m_across->valueOf[dot.member]] += dot.pixel.y();
    }
    QColor colour = Theme::current().mutedText;
    colour.setAlphaF(0.75F);
    for (const auto& [others, heights] : lines.asKeyValueRange()) {
        QPolygonF line;
        for (const auto& [value, ys] : heights.asKeyValueRange())
            line += QPointF(xOfValue(value), std::accumulate(ys.begin(), ys.end(), 0.0) / double(ys.size()));
        painter.setPen(QPen(colour, 1, shapes[others] % 2 == 0 ? Qt::DashLine : Qt::SolidLine));
        painter.drawPolyline(line);
    }
}

void ResultChart::paintShapeKeys(QPainter& painter) const {
    const Theme& theme = Theme::current();
    painter.setFont(uiFont(TextSize::Small));
    const QFontMetricsF metrics(painter.font());
    QRectF box(0, m_area.top() - metrics.height() - 8, width(), metrics.height());
    const auto write = [&](const QString& text) {
        const QString shown = metrics.elidedText(text, Qt::ElideMiddle, width() / 3.0);
        painter.setPen(theme.mutedText);
        painter.drawText(box, Qt::AlignVCenter, shown);
        box.setLeft(box.left() + metrics.horizontalAdvance(shown) + 12);
    };
    write(settingWords(m_shaping->name, true));
    for (qsizetype value = 0; value < m_shaping->values.size(); ++value) {
        paintShape(painter, {box.left() + 2, box.center().y()}, value, theme.mutedText);
        box.setLeft(box.left() + 9);
        write(axisLabelOf(*m_shaping, value));
    }
}

void ResultChart::paintEvent(QPaintEvent* /*event*/) {
    if (!m_sweep || m_area.isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter, m_area, {}, m_axis);
    paintAxisLabels(painter);
    paintMeans(painter);
    if (m_shaping)
        paintShapeKeys(painter);
    const QList<Member>& members = m_sweep->comparison.members;
    const bool hasHighlight =
        std::ranges::any_of(m_dots, [&](const Dot& dot) { return members[dot.member].isHighlighted; });
    for (const auto& [member, pixel] : std::as_const(m_dots)) {
        painter.setOpacity(hasHighlight && !members[member].isHighlighted ? 0.3 : 1);
        if (m_sweep->runs[member].hasDiverged)
            paintCross(painter, pixel);
        else
            paintShape(painter, pixel, shapeOf(member), Theme::current().ofMember(members[member].colour));
    }
}

std::optional<qsizetype> ResultChart::memberAt(const QPointF& pixel) const {
    constexpr double kReach = 10;
    const auto distance = [&](const Dot& dot) { return QLineF(dot.pixel, pixel).length(); };
    const auto nearest = std::ranges::min_element(m_dots, {}, distance);
    return nearest != m_dots.end() && distance(*nearest) <= kReach ? std::optional(nearest->member) : std::nullopt;
}

bool ResultChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return Translated::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<qsizetype> member = memberAt(help->pos());
    QToolTip::showText(help->globalPos(), member ? runToolTip(*m_sweep, *member) : QString(), this);
    return true;
}

void ResultChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<qsizetype> member = memberAt(event->position()))
        emit runChosen(RunId(m_sweep->comparison.members[*member].id));
}

} // namespace tw

#include "analysis/resuming.h"
#include "base/format.h"
#include "run/efficiency_words.h"
#include "run/tab.h"
#include "theme/box_layout.h"
#include "theme/table.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTimer>

namespace tw {
namespace {

QString percent(double share) { return QString::number(100 * share, 'f', share < 0.1 ? 1 : 0) + u'%'; }

QString figureText(const QString& key, const QVariant& value) {
    if (key.endsWith("_start_time"_L1) || key.endsWith("_finish_time"_L1))
        return formatMoment(QDateTime::fromMSecsSinceEpoch(value.toLongLong()));
    if (key.endsWith("_share"_L1))
        return percent(value.toDouble());
    if (value.typeId() == QMetaType::Bool)
        return value.toBool() ? QCoreApplication::translate("Efficiency", "yes")
                              : QCoreApplication::translate("Efficiency", "no");
    if (value.typeId() == QMetaType::LongLong)
        return formatCount(value.toLongLong());
    if (value.typeId() != QMetaType::Double)
        return value.toString();
    const QString unit = key.contains("_msecs_"_L1) ? u" ms"_s : key.contains("_time_"_L1) ? u" s"_s : QString();
    const double number = value.toDouble();
    if (unit == " s"_L1 && number >= 600)
        return formatDuration(number);
    return (std::abs(number) >= 1e4 && std::abs(number) < 1e18 ? formatCount(qRound64(number))
                                                               : formatValue(number, 4)) +
           unit;
}

/// The time since a stalled run last made progress counts as down, also once it has been ended.
std::optional<TimeUse> timeUseUpToNow(const RunDetail& run) {
    std::optional<TimeUse> use = run.timeUse;
    const auto stall = std::ranges::find(run.findings, Finding::Stalled, &Finding::rule);
    if (use && stall != run.findings.end())
        use->seconds[TimeUse::Down] += qMax(0.0, double(QDateTime::currentSecsSinceEpoch()) - stall->figures.value(0));
    else if (use && run.updatedMs)
        use->seconds[TimeUse::Down] += qMax(0.0, double(run.endSeenMs - *run.updatedMs) / 1000);
    return use;
}

/// One bar of where the wall time went, with its legend.
class TimeBar final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TimeBar)

public:
    TimeBar() { setFixedHeight(kBarHeight + 8 + fontMetrics().height()); }

    void setTimeUse(const TimeUse& use) {
        m_use = use;
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    static constexpr int kBarHeight = 14;

    TimeUse m_use;
};

void TimeBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const std::array<std::pair<QString, QColor>, TimeUse::PartCount> parts{{{tr("training"), theme.firstCurve},
                                                                            {tr("validation"), theme.thirdCurve},
                                                                            {tr("saving"), theme.ofMember(3)},
                                                                            {tr("start-up"), theme.secondCurve},
                                                                            {tr("lost to restarts"), theme.danger},
                                                                            {tr("down"), theme.matchMark},
                                                                            {tr("other"), theme.hairline}}};
    QPainter painter(this);
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(theme.text);
    double barX = 0;
    int legendX = 0;
    for (size_t part = 0; part < parts.size(); ++part) {
        const double seconds = m_use.seconds[part];
        if (seconds <= 0)
            continue;
        const auto& [name, colour] = parts[part];
        const double length = seconds / m_use.total() * width();
        painter.fillRect(QRectF(std::exchange(barX, barX + length), 0, qMax(1.0, length - 1), kBarHeight), colour);
        const QString text =
            name + u' ' + (seconds < 10 ? tr("%1 s").arg(formatValue(seconds, 2)) : formatDuration(seconds));
        const QRect legend(legendX + 12, kBarHeight + 6, width(), height() - kBarHeight - 6);
        painter.fillRect(legendX, legend.center().y() - 3, 8, 8, colour);
        painter.drawText(legend, Qt::AlignVCenter, text);
        legendX += painter.fontMetrics().horizontalAdvance(text) + 28;
    }
}

/// The goodput, the work at risk, where the time went, and the figures behind them.
class EfficiencyTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(EfficiencyTab)

public:
    explicit EfficiencyTab(const TabContext& context);

protected:
    void retranslate() override;

private:
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString whatIsMissing() const;

    QLabel* m_summary = named("efficiencySummary", makeParagraph());
    TimeBar* m_bar = new TimeBar;
    Table* m_figures = new Table(u"efficiencyFigures"_s);
    QLabel* m_missing = makeParagraph(Tone::Muted);
};

EfficiencyTab::EfficiencyTab(const TabContext& /*context*/) {
    installLayout(this, {0, 4, 0, 4}, makeColumn(8, {m_summary, m_bar, m_missing, {m_figures, 1000}, stretchItem(1)}));
    auto* clock = new QTimer(this); // A stall grows although the run does not change.
    connect(clock, &QTimer::timeout, this, [this] {
        if (isVisible() && run() && run()->state() == State::Stalled)
            retranslate();
    });
    clock->start(std::chrono::seconds(10));
}

QString EfficiencyTab::summary() const {
    const QVariantMap& figures = run()->efficiency;
    QStringList sentences;
    if (const std::optional<TimeUse> use = timeUseUpToNow(*run()))
        sentences += tr("About %1 of its %2 went into training that was kept (goodput).")
                         .arg(percent(use->goodput()), formatDuration(use->total()));
    if (figures.contains(u"train_iterations_productive_end"_s) && run()->state() != State::Finished)
        sentences += workAtRisk(*run());
    if (const QVariant share = figures.value(u"data_wait_share"_s); share.isValid())
        sentences += tr("%1 of each step is spent waiting for data.").arg(percent(share.toDouble()));
    return sentences.isEmpty() ? tr("This run's points have no times, so its efficiency cannot be told.")
                               : sentences.join(u"  "_s);
}

QString EfficiencyTab::whatIsMissing() const {
    const QVariantMap& figures = run()->efficiency;
    QStringList sentences{figures.isEmpty() ? QString()
                                            : tr("The figures are of the latest launch, and ≈ marks an estimate.")};
    if (!figures.contains(u"is_log_throughput_enabled"_s))
        sentences += run()->timeUse.value_or(TimeUse()).isFromPoints
                         ? tr("Saving counts as training here, and starting up again as down.")
                         : QString();
    else if (!figures.contains(u"train_iterations_time_msecs_min"_s))
        sentences += tr("Exact times need the console log, or --log-timers-to-tensorboard.");
    else if (!figures.contains(u"train_tflop"_s))
        sentences += tr("Throughput and TFLOP need --log-throughput.");
    else if (!figures.contains(u"train_tflop_start"_s))
        sentences += tr("The TFLOP of earlier launches need --log-progress.");
    return sentences.join(u' ').trimmed();
}

void EfficiencyTab::retranslate() {
    if (!run())
        return;
    m_summary->setText(summary());
    m_bar->setVisible(run()->timeUse.has_value());
    m_bar->setTimeUse(timeUseUpToNow(*run()).value_or(TimeUse()));
    setTextOrHide(m_missing, whatIsMissing());
    // The first pattern that a key matches gives its group.
    const std::initializer_list<std::pair<QString, QString>> groups{
        {u"productive"_s, tr("Saved work")},
        {u"^train_(?!.*(target|save))|logged|data_wait|_start_time"_s, tr("Training")},
        {u"^validation"_s, tr("Validation")},
        {u"^(?!is_).*save"_s, tr("Checkpoints")},
        {u"target"_s, tr("Targets")},
        {{}, tr("Configuration")}};
    QList<QStringList> rows;
    QStringList shownKeys;
    QVariantMap left = run()->efficiency;
    for (const auto& [pattern, title] : groups) {
        QStringList keys = left.keys().filter(QRegularExpression(pattern));
        std::ranges::sort(keys, {}, efficiencyOrder);
        for (bool isFirst = true; const QString& key : std::as_const(keys))
            rows +=
                QStringList{std::exchange(isFirst, false) ? title : QString(), efficiencyLabel(key),
                            (run()->estimates.contains(key) ? u"≈ "_s : QString()) + figureText(key, left.take(key))};
        shownKeys += keys;
    }
    m_figures->setContents({{}, tr("Figure"), tr("Value")}, rows, 2);
    for (int row = 0; row < shownKeys.size(); ++row) {
        for (const int column : {1, 2})
            m_figures->topLevelItem(row)->setToolTip(column, plainToolTip(shownKeys[row]));
    }
    m_figures->setAccessibleName(tr("Efficiency"));
    m_figures->setVisible(!rows.isEmpty());
}

const bool registeredEfficiencyTab = registerTab({.position = 70,
                                                  .name = "efficiency",
                                                  .title = QT_TRANSLATE_NOOP("Tabs", "Efficiency"),
                                                  .make = makeTab<EfficiencyTab>});

} // namespace
} // namespace tw

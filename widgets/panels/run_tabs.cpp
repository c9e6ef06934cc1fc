#include "panels/run_tabs.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSlider>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {
namespace {

constexpr int kSliderSteps = 100;

} // namespace

QStringList RunTabs::names() { return {u"overview"_s, u"metrics"_s, u"arguments"_s}; }

RunTabs::RunTabs(QWidget* parent)
    : Translated(parent), m_bar(new QTabBar), m_pages(new QStackedWidget), m_metricFilter(new QLineEdit),
      m_argumentFilter(new QLineEdit), m_smoothing(new QSlider(Qt::Horizontal)) {
    m_overview->setObjectName(u"overview"_s);
    m_metrics->setObjectName(u"metrics"_s);
    m_metricFilter->setObjectName(u"metricFilter"_s);
    m_argumentFilter->setObjectName(u"argumentFilter"_s);
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setUsesScrollButtons(false);
    for (QWidget* page : std::initializer_list<QWidget*>{m_overview, m_metrics, m_arguments}) {
        m_bar->addTab({});
        m_pages->addWidget(page);
    }
    m_smoothing->setRange(0, kSliderSteps - 1);
    m_smoothing->setFixedWidth(14 * fontMetrics().horizontalAdvance(u'0'));
    m_smoothingCaption->setBuddy(m_smoothing);

    auto* strip = new QFrame;
    strip->setObjectName(u"tabStrip"_s);
    auto* controls = new QHBoxLayout(strip);
    controls->setContentsMargins({});
    controls->setSpacing(8);
    controls->addWidget(m_bar, 0, Qt::AlignBottom);
    controls->addStretch(1);
    for (QLineEdit* filter : {m_metricFilter, m_argumentFilter}) {
        filter->setClearButtonEnabled(true);
        filter->setMaximumWidth(28 * fontMetrics().horizontalAdvance(u'0'));
        controls->addWidget(filter, 4);
    }
    controls->addWidget(m_smoothingCaption);
    controls->addWidget(m_smoothing);
    controls->addWidget(m_smoothingValue);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(strip);
    layout->addWidget(m_pages, 1);

    connect(m_bar, &QTabBar::currentChanged, this, &RunTabs::showControls);
    connect(m_metricFilter, &QLineEdit::textChanged, this, &RunTabs::showMetrics);
    connect(m_argumentFilter, &QLineEdit::textChanged, m_arguments, &ArgumentsPanel::setFilter);
    connect(m_smoothing, &QSlider::valueChanged, this, [this] { setSmoothing(smoothing()); });
    retranslate();
    showControls();
}

void RunTabs::setRun(const SnapshotPtr& run) {
    m_run = run;
    m_overview->setEmptyText(whyNoMetrics());
    m_overview->setPlots(run->curves.isEmpty() && !isLive(run->state()) ? QList<Plot>() : run->plots, run);
    showMetrics();
    m_arguments->setArguments(run->arguments);
}

void RunTabs::showTab(Tab tab) { m_bar->setCurrentIndex(tab); }

void RunTabs::focusFilter() {
    if (m_bar->currentIndex() == Overview)
        showTab(Metrics);
    QLineEdit* filter = m_bar->currentIndex() == Metrics ? m_metricFilter : m_argumentFilter;
    filter->setFocus();
    filter->selectAll();
}

double RunTabs::smoothing() const { return double(m_smoothing->value()) / kSliderSteps; }

void RunTabs::setSmoothing(double weight) {
    m_smoothing->setValue(qRound(qBound(0.0, weight, 1.0) * kSliderSteps));
    m_smoothingValue->setText(QString::number(smoothing(), 'f', 2));
    m_overview->setSmoothing(smoothing());
    m_metrics->setSmoothing(smoothing());
}

void RunTabs::showControls() {
    const int tab = m_bar->currentIndex();
    m_pages->setCurrentIndex(tab);
    m_metricFilter->setVisible(tab == Metrics);
    m_argumentFilter->setVisible(tab == Arguments);
    for (QWidget* part : std::initializer_list<QWidget*>{m_smoothingCaption, m_smoothing, m_smoothingValue})
        part->setVisible(tab != Arguments);
    showMetrics();
}

void RunTabs::showMetrics() {
    if (!m_run || m_bar->currentIndex() != Metrics)
        return;
    const QStringList words = m_metricFilter->text().split(u' ', Qt::SkipEmptyParts);
    QList<Plot> plots;
    for (auto curve = m_run->curves.begin(); curve != m_run->curves.end(); ++curve) {
        if (std::ranges::all_of(words,
                                [&](const QString& word) { return curve.key().contains(word, Qt::CaseInsensitive); }))
            plots += plotOfTag(curve.key());
    }
    std::stable_partition(plots.begin(), plots.end(), [](const Plot& plot) { return !plot.traces.first().isEval; });
    m_metrics->setEmptyText(m_run->curves.isEmpty() ? whyNoMetrics() : tr("No metric matches. Try a shorter filter."));
    m_metrics->setPlots(plots, m_run);
}

QString RunTabs::whyNoMetrics() const {
    if (!m_run->hasDetails || !m_run->isLoaded())
        return tr("Reading…");
    if (isLive(m_run->state()))
        return tr("No metrics yet. They appear here as soon as the first step is logged.");
    return m_run->log.file.isEmpty()
               ? tr("No metrics have been logged here yet. If the run keeps them elsewhere, enter that folder as the logging dir.")
               : tr("No metrics were logged. The log below may say why.");
}

void RunTabs::retranslate() {
    m_bar->setTabText(Overview, tr("Overview"));
    m_bar->setTabText(Metrics, tr("All metrics"));
    m_bar->setTabText(Arguments, tr("Arguments"));
    m_metricFilter->setPlaceholderText(tr("Filter metrics"));
    m_argumentFilter->setPlaceholderText(tr("Search arguments"));
    m_smoothingCaption->setText(tr("Smoothing"));
    m_smoothing->setToolTip(tr("Right-click a chart to turn its smoothing on or off."));
    if (m_run)
        setRun(m_run);
}

} // namespace tw

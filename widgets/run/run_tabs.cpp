#include "run/run_tabs.h"
#include "analysis/run_figures.h"
#include "model/alternate_axes.h"

#include <QBoxLayout>
#include <QLineEdit>

#include <QStackedWidget>
#include <QTabBar>

namespace tw {

QStringList RunTabs::names() {
    return {u"overview"_s, u"metrics"_s,    u"arguments"_s, u"health"_s, u"checkpoints"_s,
            u"system"_s,   u"efficiency"_s, u"results"_s,   u"texts"_s};
}

RunTabs::RunTabs(QWidget* parent)
    : Translated(parent), m_bar(new QTabBar), m_pages(new QStackedWidget), m_system(new SystemPanel),
      m_metricFilter(new QLineEdit), m_argumentFilter(new QLineEdit) {
    m_overview->setObjectName(u"overview"_s);
    m_metrics->setObjectName(u"metrics"_s);
    m_metricFilter->setObjectName(u"metricFilter"_s);
    m_argumentFilter->setObjectName(u"argumentFilter"_s);
    m_previous->setObjectName(u"comparePrevious"_s);
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setUsesScrollButtons(false);
    auto* machine = new QVBoxLayout(new QWidget);
    machine->setContentsMargins({});
    machine->addWidget(m_system, 1);
    machine->addWidget(m_ranks, 2);
    m_ranks->setMinimumHeight(1);
    m_allPages = {m_overview,   m_metrics, m_arguments, m_health,     m_checkpoints, machine->parentWidget(),
                  m_efficiency, m_results, m_texts,     m_differences};
    for (int tab = Overview; tab <= Texts; ++tab)
        m_bar->addTab({});
    auto* strip = new QFrame;
    strip->setObjectName(u"tabStrip"_s);
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_strip = new QBoxLayout(QBoxLayout::LeftToRight, strip);
    m_strip->setContentsMargins({});
    m_strip->setSpacing(2);
    m_strip->addWidget(m_bar, 0, Qt::AlignBottom | Qt::AlignLeft);
    m_strip->addWidget(m_controls, 1);
    auto* controls = new QHBoxLayout(m_controls);
    controls->setContentsMargins(0, 2, 0, 2);
    controls->setSpacing(8);
    controls->addStretch(1);
    controls->addWidget(m_previous);
    for (QLineEdit* filter : {m_metricFilter, m_argumentFilter}) {
        filter->setClearButtonEnabled(true);
        filter->setMaximumWidth(28 * fontMetrics().horizontalAdvance(u'0'));
        filter->setMinimumWidth(10 * fontMetrics().horizontalAdvance(u'0'));
        controls->addWidget(filter, 4);
    }
    controls->addWidget(m_plotControls);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(strip);
    layout->addWidget(m_pages, 1);
    m_pages->setMinimumHeight(3 * fontMetrics().height());

    connect(m_bar, &QTabBar::currentChanged, this, &RunTabs::showControls);
    connect(m_bar, &QTabBar::currentChanged, this, &RunTabs::tabChanged);
    connect(m_checkpoints, &CheckpointsPanel::rankingChosen, this, [this](const QString& tag) {
        m_viewState->setRankingTag(tag);
        m_viewState->setRun(*m_run);
    });
    connect(m_metricFilter, &QLineEdit::textChanged, this, &RunTabs::showPage);
    connect(m_argumentFilter, &QLineEdit::textChanged, this, &RunTabs::showPage);
    connect(m_argumentFilter, &QLineEdit::textChanged, m_arguments, &ArgumentsPanel::setFilter);
    connect(m_viewState, &PlotViewState::styleChanged, this, &RunTabs::showPage);
    connect(m_viewState, &PlotViewState::styleChanged, this, &RunTabs::fitControls);
    connect(m_previous, &QToolButton::clicked, this, &RunTabs::previousRunWanted);
    connect(m_results, &ResultsPanel::tensorBoardWanted, this, &RunTabs::tensorBoardWanted);
    connect(m_plotControls, &PlotControls::chartWanted, this, [this] {
        showTab(m_bar->currentIndex() == Metrics ? Metrics : Overview);
        (m_bar->currentIndex() == Metrics ? m_metrics : m_overview)->focusChart();
    });
    for (const PlotGrid* grid : {m_overview, m_metrics})
        connect(grid, &PlotGrid::stepChosen, this, &RunTabs::stepChosen);
    retranslate();
    showControls();
}

RunTabs::~RunTabs() {
    for (const QWidget* page : std::as_const(m_allPages)) {
        if (!page->parent())
            delete page;
    }
}

void RunTabs::turnTo(QWidget* page) {
    if (m_pages->indexOf(page) < 0)
        m_pages->addWidget(page);
    m_pages->setCurrentWidget(page);
}

void RunTabs::setRun(const SnapshotPtr& run) {
    const bool wasOneRun = !m_run || m_run->members.isEmpty();
    m_run = run;
    m_viewState->setRun(*run);
    m_plotControls->retranslate();
    hideEmptyTabs();
    if (wasOneRun == run->members.isEmpty())
        showPage();
    else
        showControls();
}

void RunTabs::hideEmptyTabs() {
    if (!m_run || !m_run->hasDetails)
        return;
    const bool hasResults =
        !m_run->resultFiles.isEmpty() || !m_run->results.isEmpty() ||
        std::ranges::any_of(m_run->curves.keyBegin(), m_run->curves.keyEnd(), [](const QString& tag) {
            return tag.endsWith("runtime"_L1) && tag != "train/train_runtime"_L1;
        });
    const bool isOneRun = m_run->members.isEmpty();
    if (!isOneRun && currentTab() > Arguments)
        showTab(Overview);
    for (int tab = Health; tab <= Texts; ++tab) {
        const bool hasContent =
            tab == Results ? hasResults : tab != Texts || !m_run->texts.isEmpty() || !m_run->completions.isEmpty();
        if (const bool isShown = isOneRun && (hasContent || currentTab() == tab); m_bar->isTabVisible(tab) != isShown) {
            m_bar->setTabVisible(tab, isShown);
            m_bar->updateGeometry();
            fitControls();
        }
    }
}

QList<Plot> RunTabs::pagePlots() const {
    return currentTab() == Metrics    ? m_metrics->pagePlots()
           : currentTab() == Overview ? m_overview->pagePlots()
           : m_run                    ? m_run->plots
                                      : QList<Plot>();
}

RunTabs::Tab RunTabs::currentTab() const { return Tab(m_bar->currentIndex()); }

void RunTabs::showStep(qint64 step) {
    constexpr qint64 kAround = 60;
    const Series line = m_run ? leadingLine(*m_run) : Series();
    if (line.isEmpty())
        return;
    const qint64 index = qMin(line.lowerBound(step), line.size() - 1);
    const auto xAt = [&](qint64 place) {
        return m_viewState->xMapping().x(line.at(std::clamp<qint64>(place, 0, line.size() - 1)));
    };
    showTab(Overview);
    m_viewState->setZoom(line.size() > 4 * kAround ? std::optional(Range{xAt(index - kAround), xAt(index + kAround)})
                                                   : std::nullopt);
    m_viewState->setCursor(xAt(index));
}

void RunTabs::resetView() {
    m_viewState->setZoom(std::nullopt);
    m_viewState->setCursor(std::nullopt);
    m_viewState->setRankingTag({});
}

void RunTabs::showTab(Tab tab) {
    if (m_run && !m_run->members.isEmpty() && tab > Arguments)
        return;
    m_bar->setTabVisible(tab, true);
    m_bar->setCurrentIndex(tab);
}

void RunTabs::focusFilter() {
    if (m_bar->currentIndex() != Arguments)
        showTab(Metrics);
    QLineEdit* filter = m_bar->currentIndex() == Metrics ? m_metricFilter : m_argumentFilter;
    filter->setFocus();
    filter->selectAll();
}

void RunTabs::showControls() {
    const int tab = m_bar->currentIndex();
    turnTo(m_allPages[tab]);
    m_metricFilter->setVisible(tab == Metrics);
    m_argumentFilter->setVisible(tab == Arguments);
    m_previous->setVisible(tab == Arguments && (!m_run || m_run->members.isEmpty()));
    m_plotControls->setVisible(tab == Overview || tab == Metrics);
    fitControls();
    showPage();
}

void RunTabs::fitControls() {
    const auto fits = [this](bool isCompact) {
        m_plotControls->setCompact(isCompact);
        int needed = m_bar->sizeHint().width();
        for (const QWidget* part : std::initializer_list<QWidget*>{m_previous, m_plotControls})
            needed += part->isHidden() ? 0 : 8 + part->sizeHint().width();
        for (const QLineEdit* filter : {m_metricFilter, m_argumentFilter})
            needed += filter->isHidden() ? 0 : 8 + filter->minimumWidth();
        return needed <= width();
    };
    const bool isOneRow = fits(false) || fits(true);
    if (!isOneRow)
        m_plotControls->setCompact(false);
    m_controls->setVisible(currentTab() <= Arguments);
    m_strip->setDirection(isOneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

QList<Plot> RunTabs::overviewPlots() const {
    QList<Plot> plots;
    for (const QString& tag : m_viewState->pins()) {
        if (m_run->curves.contains(tag))
            plots += plotOfTag(tag);
    }
    for (const Plot& plot : m_run->curves.isEmpty() && !isLive(m_run->state()) ? QList<Plot>() : m_run->plots) {
        if (!plots.contains(plot))
            plots += plot;
    }
    return plots;
}

void RunTabs::showPage() {
    const int tab = m_run ? m_bar->currentIndex() : -1;
    if (tab == Overview) {
        m_overview->setEmptyText(whyNoMetrics());
        m_overview->setPlots({{{}, overviewPlots()}}, m_run);
    } else if (tab == Metrics) {
        QStringList tags = m_run->curves.keys();
        tags.removeIf(
            [this](const QString& tag) { return isAlternateAxisTag(tag, m_run->curves); }); // They are other X axes.
        const std::pair wanted(tags, m_metricFilter->text());
        const bool isSame = std::exchange(m_grouped, wanted) == wanted;
        m_metrics->setEmptyText(m_run->curves.isEmpty() ? whyNoMetrics()
                                                        : tr("No metric matches. Try a shorter filter."));
        m_metrics->setPlots(isSame ? m_metrics->groups() : groupTags(wanted.first, wanted.second), m_run);
    } else if (tab == Arguments) {
        m_arguments->setArguments(m_run->arguments);
        turnTo(m_run->members.isEmpty() ? static_cast<QWidget*>(m_arguments) : m_differences);
    } else if (tab == Texts) {
        tw::Texts texts = m_run->texts;
        if (!m_run->completions.isEmpty())
            texts.insert(u"completions.jsonl"_s, m_run->completions);
        m_texts->setTexts(texts);
    } else if (tab == System) {
        QList<QStringList> rows;
        for (const RankPlace& rank : m_run->ranks)
            rows += QStringList{rank.name, rank.host, rank.device};
        m_ranks->setContents({tr("Rank"), tr("Host"), tr("Device")}, rows, 2);
        m_ranks->setVisible(!rows.isEmpty());
    }
    // A page that is out of view must not keep a large run in memory.
    const auto runFor = [&](Tab page) { return tab == page ? m_run : nullptr; };
    m_differences->setMembers(tab == Arguments ? m_run->members : QList<Member>(), m_argumentFilter->text());
    m_health->setRun(runFor(Health));
    m_checkpoints->setRun(runFor(Checkpoints));
    m_system->setRun(runFor(System));
    m_efficiency->setRun(runFor(Efficiency));
    m_results->setRun(runFor(Results));
    for (PlotGrid* grid : {m_overview, m_metrics}) {
        if (m_pages->currentWidget() != grid)
            grid->setPlots(grid == m_metrics ? grid->groups() : QList<PlotGroup>(), m_run);
    }
}

QString RunTabs::whyNoMetrics() const {
    if (m_run->outage && !m_run->hasDetails)
        return tr("The curves are read once its host can be reached.");
    if (!m_run->hasDetails || !m_run->isLoaded())
        return tr("Reading…");
    if (m_run->job && m_run->job->hasNeverRun())
        return tr("The job ended before it started.");
    if (!m_run->results.isEmpty())
        return tr("It logged no curves. Its scores are under Results.");
    if (!isOver(m_run->state()))
        return tr("No metrics yet. They appear here as soon as the first step is logged.");
    return m_run->log.file.isEmpty()
               ? tr("No metrics have been logged here yet. If the run keeps them elsewhere, enter that folder as the logging dir.")
               : tr("No metrics were logged. The log below may say why.");
}

void RunTabs::retranslate() {
    m_bar->setTabText(Overview, tr("Overview"));
    m_bar->setTabText(Metrics, tr("All metrics"));
    m_bar->setTabText(Arguments, tr("Arguments"));
    for (PlotGrid* grid : {m_overview, m_metrics})
        grid->setAccessibleName(tr("Charts"));
    m_metricFilter->setPlaceholderText(tr("Filter"));
    m_metricFilter->setAccessibleName(tr("Filter metrics"));
    m_argumentFilter->setPlaceholderText(tr("Search arguments"));
    m_argumentFilter->setAccessibleName(m_argumentFilter->placeholderText());
    m_previous->setText(tr("What changed?"));
    m_previous->setToolTip(tr("Shows the settings that differ from those of the previous run."));
    m_bar->setTabText(Health, tr("Health"));
    m_bar->setTabText(Checkpoints, tr("Checkpoints"));
    m_bar->setTabText(System, tr("System"));
    m_ranks->setAccessibleName(tr("Ranks"));
    m_bar->setTabText(Texts, tr("Texts"));
    m_bar->setTabText(Results, tr("Results"));
    m_bar->setTabText(Efficiency, tr("Efficiency"));
    QMetaObject::invokeMethod(this, &RunTabs::fitControls,
                              Qt::QueuedConnection); // Once the controls have their new words.
    showPage();
}

} // namespace tw

#include "run/run_tabs.h"

#include "analysis/run_figures.h"
#include "plots/plot_grid.h"
#include "theme/box_layout.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace tw {

RunTabs::RunTabs(const TabContext& context, QWidget* parent)
    : Translated(parent), m_context(context), m_tabs(tabTypes().size()) {
    m_context.viewState = new PlotViewState(this);
    m_context.requests = new TabRequests(this);
    m_plotControls = new PlotControls(viewState());
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setUsesScrollButtons(false);
    while (m_bar->count() < m_tabs.size())
        m_bar->addTab({});
    m_controls = makeRow(8, {stretchItem(1), m_plotControls});
    QWidget* controls = installLayout(new QWidget, {0, 2, 0, 2}, m_controls);
    m_strip = makeRow(2, {{m_bar, 0, Qt::AlignBottom | Qt::AlignLeft}, {controls, 1}});
    QWidget* strip = installLayout(named("tabStrip", new QFrame), {}, m_strip);
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    installLayout(this, {}, makeColumn(8, {strip, {m_pages, 1}}));
    m_pages->setMinimumHeight(3 * fontMetrics().height());

    connect(m_bar, &QTabBar::currentChanged, this, &RunTabs::showCurrentTab);
    connect(m_bar, &QTabBar::currentChanged, this, &RunTabs::tabChanged);
    connect(viewState(), &PlotViewState::styleChanged, this, [this] {
        m_current->setRuns(m_runs);
        fitControls();
    });
    connect(m_plotControls, &PlotControls::chartWanted, this, [this] {
        if (!m_current->charts())
            showTab(u"overview"_s);
        m_current->charts()->focusChart();
    });
    retranslate();
    showCurrentTab();
}

void RunTabs::setRuns(const PlottedRuns& runs) {
    m_runs = runs;
    viewState()->setRuns(runs);
    m_plotControls->retranslate();
    hideEmptyTabs();
    m_current->setRuns(runs);
    if (m_current->controls() != m_tabControls)
        showControls();
}

void RunTabs::hideEmptyTabs() {
    const DetailPtr& run = m_runs.single();
    if (!run && !tabTypes()[m_bar->currentIndex()].showsComparisons)
        showTab(u"overview"_s);
    for (int index = 0; index < m_bar->count(); ++index) {
        const TabType& type = tabTypes()[index];
        if (run && type.hasContent && run->loadedShare == 0) // Not known yet, so the tab does not flicker.
            continue;
        const bool isShown =
            run ? !type.hasContent || index == m_bar->currentIndex() || type.hasContent(*run) : type.showsComparisons;
        if (m_bar->isTabVisible(index) != isShown) {
            m_bar->setTabVisible(index, isShown);
            m_bar->updateGeometry();
            fitControls();
        }
    }
}

QList<Plot> RunTabs::pagePlots() const {
    return m_current->charts() ? m_current->charts()->pagePlots() : m_runs.plots();
}

QString RunTabs::currentTab() const { return QString::fromLatin1(tabTypes()[m_bar->currentIndex()].name); }

void RunTabs::showStep(qint64 step) {
    constexpr qint64 kAround = 60;
    const Series line = m_runs.single() ? leadingLine(*m_runs.single()) : Series();
    if (line.isEmpty())
        return;
    const qint64 index = qMin(line.lowerBound(step), line.size() - 1);
    const auto xAt = [&](qint64 place) {
        return viewState()->xMapping().x(line.at(std::clamp<qint64>(place, 0, line.size() - 1)));
    };
    showTab(u"overview"_s);
    viewState()->setZoom(line.size() > 4 * kAround ? std::optional(Range{xAt(index - kAround), xAt(index + kAround)})
                                                   : std::nullopt);
    viewState()->setCursor(xAt(index));
}

void RunTabs::resetView() {
    viewState()->setZoom(std::nullopt);
    viewState()->setCursor(std::nullopt);
    viewState()->setRankingTag({});
}

void RunTabs::showTab(const QString& name) {
    const auto index = int(tabNames().indexOf(name));
    if (index < 0 || (m_runs.isComparison() && !tabTypes()[index].showsComparisons))
        return;
    m_bar->setTabVisible(index, true);
    m_bar->setCurrentIndex(index);
}

void RunTabs::focusFilter() {
    const auto isFilter = [](QWidget* control) { return qobject_cast<QLineEdit*>(control) != nullptr; };
    if (std::ranges::none_of(m_tabControls, isFilter))
        showTab(u"metrics"_s);
    auto* filter = static_cast<QLineEdit*>(*std::ranges::find_if(m_tabControls, isFilter));
    filter->setFocus();
    filter->selectAll();
}

void RunTabs::showCurrentTab() {
    Tab*& tab = m_tabs[m_bar->currentIndex()];
    if (!tab) {
        tab = tabTypes()[m_bar->currentIndex()].make(m_context);
        m_pages->addWidget(tab);
    }
    Tab* previous = std::exchange(m_current, tab);
    tab->setRuns(m_runs);
    showControls();
    m_pages->setCurrentWidget(tab);
    if (previous && previous != tab)
        previous->setRuns({});
}

void RunTabs::showControls() {
    for (QWidget* control : std::exchange(m_tabControls, m_current->controls())) {
        m_controls->removeWidget(control);
        control->setVisible(m_tabControls.contains(control));
    }
    QWidget* previous = m_bar;
    for (QWidget* control : std::as_const(m_tabControls)) {
        m_controls->insertWidget(m_controls->count() - 1, control, qobject_cast<QLineEdit*>(control) ? 4 : 0);
        control->show();
        setTabOrder(std::exchange(previous, control), control);
    }
    m_plotControls->setVisible(m_current->charts() != nullptr);
    m_controls->parentWidget()->setVisible(m_current->charts() || !m_tabControls.isEmpty());
    fitControls();
}

void RunTabs::fitControls() {
    const auto fits = [this](bool isCompact) {
        m_plotControls->setCompact(isCompact);
        int needed =
            m_bar->sizeHint().width() + (m_plotControls->isHidden() ? 0 : 8 + m_plotControls->sizeHint().width());
        for (const QWidget* control : std::as_const(m_tabControls))
            needed += 8 + (control->minimumWidth() > 0 ? control->minimumWidth() : control->sizeHint().width());
        return needed <= width();
    };
    const bool isOneRow = fits(false) || fits(true);
    if (!isOneRow)
        m_plotControls->setCompact(false);
    m_strip->setDirection(isOneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void RunTabs::retranslate() {
    static const QRegularExpression mnemonic(uR"( ?\(&\w\)|&)"_s); // Chinese puts it in brackets after the word.
    for (int index = 0; index < m_bar->count(); ++index)
        m_bar->setTabText(index, QCoreApplication::translate("Tabs", tabTypes()[index].title).remove(mnemonic));
    // Queued, so that the controls have their new words by then.
    QMetaObject::invokeMethod(this, &RunTabs::fitControls, Qt::QueuedConnection);
}

} // namespace tw

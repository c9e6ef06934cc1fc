#include "run/run_tabs.h"

#include "analysis/run_figures.h"
#include "base/format.h"
#include "base/lists.h"
#include "plots/plot_grid.h"
#include "run/page_metrics.h"
#include "theme/box_layout.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace tw {
namespace {

const TabType& typeOfView(const QString& name) {
    return *std::ranges::find_if(tabTypes(), [&](const TabType& type) { return name == QLatin1StringView(type.name); });
}

/// The index of the group that has this one of tabNames(), or the number of groups if none has.
qsizetype groupOfName(const QString& name) {
    const auto has = [&](const TabGroup& group) {
        return group.name == name || group.views.contains(name) || group.parts.contains(name);
    };
    return std::ranges::find_if(tabGroups(), has) - tabGroups().begin();
}

} // namespace

RunTabs::RunTabs(const TabContext& context, QWidget* parent) : Translated(parent), m_context(context) {
    m_context.viewState = new PlotViewState(this);
    m_context.requests = new TabRequests(this);
    m_plotControls = new PlotControls(viewState());
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setUsesScrollButtons(false);
    while (m_bar->count() < tabGroups().size())
        m_bar->addTab({});
    m_controls = makeRow(12, {stretchItem(1), m_plotControls->resetButton(), m_plotControls});
    QWidget* strip = installLayout(named("tabStrip", new QFrame), {kPageMargin, 0, kPageMargin, 0},
                                   makeRow(2, {{m_bar, 0, Qt::AlignBottom}, m_controls}));
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    strip->setMinimumHeight(fontMetrics().height() + 22);
    m_pages->setContentsMargins(kPageMargin, 0, kPageMargin, 0);
    installLayout(this, {}, makeColumn(10, {strip, {m_pages, 1}}));
    m_pages->setMinimumHeight(3 * fontMetrics().height());

    connect(m_bar, &QTabBar::currentChanged, this, [this](int group) { showView(viewOfGroup(group)); });
    connect(requests(), &TabRequests::tabWanted, this, &RunTabs::showTab);
    connect(requests(), &TabRequests::controlsChanged, this, &RunTabs::showControls);
    connect(viewState(), &PlotViewState::styleChanged, this, [this] {
        m_current->setRuns(m_runs);
        fitControls();
    });
    connect(m_plotControls, &PlotControls::chartWanted, this, [this] {
        if (!m_current->charts())
            showTab(u"overview"_s);
        if (PlotGrid* charts = m_current->charts())
            charts->focusChart();
    });
    showView(u"overview"_s);
    retranslate();
}

void RunTabs::setRuns(const PlottedRuns& runs) {
    m_runs = runs;
    viewState()->setRuns(runs);
    m_plotControls->retranslate();
    if (runs.isComparison() && !isUseful(m_currentName)) {
        showTab(u"overview"_s);
        return;
    }
    // The tab was chosen before the run was read, or for another run, and one of its other views has something to show.
    if (const QString useful = viewOfGroup(m_bar->currentIndex());
        !m_isViewNamed && useful != m_currentName && isUseful(useful)) {
        showView(useful);
        return;
    }
    m_current->setRuns(runs);
    showChoices();
    showControls();
}

bool RunTabs::isUseful(const QString& view) const {
    const TabType& type = typeOfView(view);
    if (m_runs.isComparison())
        return type.showsComparisons;
    return !type.hasContent || (m_runs.single() && type.hasContent(*m_runs.single()));
}

QString RunTabs::viewOfGroup(qsizetype group) const {
    const QStringList& views = tabGroups()[group].views;
    const QString last = m_lastViewOfGroup.value(group, views.first());
    const auto useful = std::ranges::find_if(views, [this](const QString& view) { return isUseful(view); });
    const bool isRead = m_runs.single() && m_runs.isLoaded();
    return isUseful(last) || useful == views.end() || (!isRead && m_lastViewOfGroup.contains(group)) ? last : *useful;
}

void RunTabs::showChoices() {
    const QSignalBlocker blocker(m_bar);
    const auto current = int(groupOfName(m_currentName));
    const bool isUnread = m_runs.single() && m_runs.single()->loadedShare == 0;
    for (int index = 0; const TabGroup& group : tabGroups()) {
        const bool isShown = index == current || (isUnread && m_bar->isTabVisible(index)) ||
                             std::ranges::any_of(group.views, [this](const QString& view) { return isUseful(view); });
        if (m_bar->isTabVisible(index) != isShown) {
            m_bar->setTabVisible(index, isShown);
            m_bar->updateGeometry();
        }
        ++index;
    }
    m_bar->setCurrentIndex(current);

    QStringList views = tabGroups()[current].views;
    if (std::ranges::any_of(views, [this](const QString& view) { return isUseful(view); }))
        views.removeIf([this](const QString& view) { return view != m_currentName && !isUseful(view); });
    if (std::exchange(m_switchedViews, views) != views) {
        if (m_switch) { // It may be the sender of the signal that led here.
            m_switch->hide();
            m_switch->setObjectName({});
            m_switch->deleteLater();
        }
        m_switch = named("viewSwitch", new SegmentedControl(int(views.size())));
        // Where only some of the views have charts, the switch goes last, so that it stays under the pointer.
        m_controls->insertWidget(m_controls->indexOf(m_plotControls) + (current > 0 ? 1 : 0), m_switch);
        QWidget* previous = m_bar;
        for (QWidget* button : m_switch->findChildren<QPushButton*>())
            setTabOrder(std::exchange(previous, button), button);
        connect(m_switch, &SegmentedControl::chosen, this, [this](int index) { showView(m_switchedViews[index]); });
    }
    m_switch->setTexts(mapped(views, [this](const QString& view) {
        return view == "metrics"_L1 ? tr("All %1").arg(formatCount(m_runs.tags().size()))
                                    : QCoreApplication::translate("Tabs", typeOfView(view).title);
    }));
    m_switch->setCurrent(int(views.indexOf(m_currentName)));
    m_switch->setVisible(views.size() > 1 && (current > 0 || m_runs.hasCurves()));
}

QList<Plot> RunTabs::pagePlots() const {
    return m_current->charts() ? m_current->charts()->pagePlots() : m_runs.plots();
}

const PlottedRuns& RunTabs::pageRuns() const { return m_current->charts() ? m_current->charts()->runs() : m_runs; }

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
    const qsizetype group = groupOfName(name);
    if (group == tabGroups().size())
        return;
    const QString view = tabGroups()[group].views.contains(name) ? name : viewOfGroup(group);
    if (m_runs.isComparison() && !isUseful(view))
        return;
    showView(view);
    m_isViewNamed = view == name;
    m_current->reveal(name);
}

void RunTabs::focusFilter() {
    const auto isFilter = [](QWidget* control) { return qobject_cast<QLineEdit*>(control) != nullptr; };
    if (std::ranges::none_of(m_tabControls, isFilter))
        showTab(u"metrics"_s);
    if (const auto filter = std::ranges::find_if(m_tabControls, isFilter); filter != m_tabControls.end()) {
        (*filter)->setFocus();
        static_cast<QLineEdit*>(*filter)->selectAll();
    }
}

void RunTabs::showView(const QString& name) {
    if (!m_views.contains(name))
        m_pages->addWidget(m_views[name] = typeOfView(name).make(m_context));
    Tab* previous = std::exchange(m_current, m_views[name]);
    m_isViewNamed = false;
    m_currentName = m_lastViewOfGroup[groupOfName(name)] = name;
    m_current->setRuns(m_runs);
    showChoices();
    showControls();
    m_pages->setCurrentWidget(m_current);
    if (previous && previous != m_current)
        previous->setRuns({});
    emit tabChanged();
}

void RunTabs::showControls() {
    if (const QList<QWidget*> before = std::exchange(m_tabControls, m_current->controls()); before != m_tabControls) {
        for (QWidget* control : before) {
            m_controls->removeWidget(control);
            control->setVisible(m_tabControls.contains(control));
        }
        QWidget* previous = m_bar;
        for (QWidget* control : std::as_const(m_tabControls)) {
            m_controls->insertWidget(m_controls->indexOf(m_switch), control, qobject_cast<QLineEdit*>(control) ? 4 : 0);
            control->show();
            setTabOrder(std::exchange(previous, control), control);
        }
    }
    m_plotControls->setVisible(m_current->charts() != nullptr);
    fitControls();
}

void RunTabs::fitControls() {
    int needed = 2 * kPageMargin + m_bar->sizeHint().width() + m_switch->sizeHint().width() +
                 m_plotControls->resetButton()->sizeHint().width() + m_plotControls->fullWidth() + 3 * 12;
    for (const QWidget* control : std::as_const(m_tabControls))
        needed += 12 + qMax(control->minimumWidth(), control->minimumSizeHint().width());
    m_plotControls->setCompact(width() < kLeastRoomyWidth || needed > width());
}

void RunTabs::retranslate() {
    static const QRegularExpression mnemonic(uR"( ?\(&\w\)|&)"_s); // Chinese puts it in brackets after the word.
    for (int index = 0; index < m_bar->count(); ++index)
        m_bar->setTabText(index, QCoreApplication::translate("Tabs", tabGroups()[index].title).remove(mnemonic));
    showChoices();
    // Queued, so that the controls have their new words by then.
    QMetaObject::invokeMethod(this, &RunTabs::fitControls, Qt::QueuedConnection);
}

} // namespace tw

#include "jobs/jobs_page.h"

#include "jobs/jobs_headline.h"
#include "theme/box_layout.h"

namespace tw {

JobsPage::JobsPage(const Actions& actions, Engine* engine, JobsModel* jobs)
    : m_engine(engine), m_jobs(jobs), m_view(new JobsView(jobs, engine)), m_noJobs(new NoJobsNote(actions, engine)),
      m_devices(new DevicesPanel(engine)) {
    m_title->setFont(uiFont(TextSize::Title, true));
    QBoxLayout* heading = makeColumn(6, {makeRow(16, {{m_title, 1}, m_whose}), m_sentences});
    heading->setContentsMargins(8, 0, 20, 0); // In line with the rows' text, which has the scroll bar at its right.
    QWidget* list = installLayout(new QWidget, {16, 18, 4, 0}, makeColumn(8, {heading, {m_view, 1}, {m_noJobs, 1}}));
    m_columns = makeRow(0, {{list, 1}, m_devices});
    installLayout(this, {}, m_columns);

    connect(m_whose, &SegmentedControl::chosen, this, [others = actions.otherUsers](int index) {
        if (others->isChecked() != (index == 1))
            others->trigger();
    });
    connect(actions.otherUsers, &QAction::toggled, this, [this](bool lists) {
        m_whose->setCurrent(lists ? 1 : 0);
        m_jobs->setListsOtherUsers(lists);
    });
    connect(m_devices, &DevicesPanel::addHostWanted, actions.hosts, &QAction::trigger);
    connect(m_devices, &DevicesPanel::hasHostsChanged, this, &JobsPage::placeDevices);
    connect(m_view, &JobsView::markAsSeenWanted, actions.markSeen, &QAction::trigger);
    connect(jobs, &JobsModel::arranged, this, &JobsPage::showSummary);
    for (const auto signal : {&Engine::tasksChanged, &Engine::hostsChanged, &Engine::looked, &Engine::devicesChanged})
        connect(engine, signal, this, &JobsPage::showSummary);
    auto* clock = new QTimer(this); // Durations grow while no run changes.
    connect(clock, &QTimer::timeout, m_view->viewport(), qOverload<>(&QWidget::update));
    clock->start(std::chrono::seconds(10));
    retranslate();
}

void JobsPage::placeDevices() {
    const bool isBeside = m_devices->hasHosts() && width() >= 7 * DevicesPanel::fullWidth() / 2;
    m_columns->setDirection(isBeside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_devices->setCompact(!isBeside);
}

void JobsPage::setAwaitsTask(bool awaits) {
    if (std::exchange(m_awaitsTask, awaits) != awaits || m_jobs->rows().isEmpty())
        showSummary();
}

void JobsPage::showSummary() {
    if (!isVisible())
        return;
    const bool isEmpty = m_jobs->rows().isEmpty();
    const JobsHeadline headline = isEmpty ? JobsHeadline() : headlineOfJobs(*m_jobs, *m_engine);
    m_title->setText(headline.title);
    m_sentences->setText(headline.sentences);
    if (isEmpty)
        m_noJobs->refresh(m_awaitsTask);
    (isEmpty ? static_cast<QWidget*>(m_view) : m_noJobs)->hide();
    (isEmpty ? static_cast<QWidget*>(m_noJobs) : m_view)->show();
}

void JobsPage::retranslate() {
    m_whose->setTexts({tr("Mine"), tr("Everyone")});
    m_whose->setAccessibleName(tr("Whose jobs"));
    m_view->setAccessibleName(tr("All jobs"));
    m_view->viewport()->update();
    showSummary();
}

} // namespace tw

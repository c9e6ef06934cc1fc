#include "shell/top_bar.h"

#include "analysis/projects.h"
#include "base/format.h"
#include "base/lists.h"
#include "base/paths.h"
#include "jobs/run_wording.h"
#include "theme/box_layout.h"

#include <QDir>

namespace tw {
namespace {

/// `26 Dec to 27 Dec`. Empty if no start is known.
QString startDatesOf(const QList<SummaryPtr>& runs) {
    QList<qint64> starts = mapped(runs, [](const SummaryPtr& run) { return run->startedMs; });
    starts.removeAll(0);
    if (starts.isEmpty())
        return {};
    const auto [first, last] = std::ranges::minmax(starts);
    return shortDate(first) == shortDate(last) ? TopBar::tr("started %1").arg(shortDate(first))
                                               : TopBar::tr("started %1 to %2").arg(shortDate(first), shortDate(last));
}

} // namespace

TopBar::TopBar(const Actions& actions, const Engine* engine, Selection* selection)
    : m_engine(engine), m_selection(selection) {
    setObjectName(u"topBar"_s);
    m_name->setFont(uiFont(TextSize::Normal, true));
    m_description->setFont(uiFont(TextSize::Small));
    m_description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // It gives way before the name does.
    m_caption->setFont(uiFont(TextSize::Small));
    m_caption->setBuddy(m_picker);
    installLayout(
        this, {24, 9, 24, 9},
        makeRow(8,
                {m_project, m_slash, m_name, spacingItem(8), {m_description, 1}, m_caption, spacingItem(4), m_picker}));
    connect(actions.otherUsers, &QAction::toggled, m_picker, &TaskPicker::setListsOtherUsers);
    connect(actions.pickTask, &QAction::triggered, m_picker, &TaskPicker::showPopup);
    connect(m_picker, &TaskPicker::chosen, selection, &Selection::choose);
    connect(m_picker, &TaskPicker::otherJobChosen, selection, &Selection::watchJob);
    connect(selection, &Selection::updated, this, &TopBar::showPlace);
    auto* clock = new QTimer(this); // All jobs shows the time.
    connect(clock, &QTimer::timeout, this, &TopBar::showPlace);
    clock->start(std::chrono::seconds(5));
    retranslate();
}

void TopBar::showPlace() {
    m_picker->setCurrentRun(m_selection->id());
    if (m_selection->isComparing()) {
        showComparison();
    } else if (const SummaryPtr run = m_selection->run()) {
        showTexts(run->project, run->shownName(), descriptionOf(*run));
    } else if (m_selection->showsAllJobs()) {
        showTexts({}, tr("All jobs"),
                  joinedByDots({m_engine->hosts().isEmpty() ? tr("on this machine") : tr("on all hosts"),
                                weekdayAndTime(QDateTime::currentDateTime())}));
    } else {
        showTexts({}, {}, {});
    }
}

void TopBar::showComparison() {
    QList<SummaryPtr> runs;
    for (const RunId& id : m_selection->ids()) {
        if (const SummaryPtr run = m_engine->snapshot(id))
            runs += run;
    }
    const auto shared = [&runs](QString RunSummary::*field) {
        const bool isShared = !runs.isEmpty() && std::ranges::all_of(runs, [&](const SummaryPtr& run) {
            return (*run).*field == (*runs.first()).*field;
        });
        return isShared ? (*runs.first()).*field : QString();
    };
    const bool isSweep = runs.size() >= kLeastSweepRuns && !shared(&RunSummary::sweep).isEmpty();
    const QString name = isSweep ? sweepNameOf(runs) : tr("Comparison");
    const QString project = shared(&RunSummary::project);
    showTexts(
        project == name ? QString() : project, name,
        joinedByDots({tr("Comparing %1 runs").arg(m_selection->ids().size()), shared(&RunSummary::taskType).toUpper(),
                      baseName(cleanWrittenPath(shared(&RunSummary::model))), startDatesOf(runs)}));
}

QString TopBar::descriptionOf(const RunSummary& run) {
    const QString started = run.startedMs > 0 ? formatClock(QDateTime::fromMSecsSinceEpoch(run.startedMs)) : QString();
    return joinedByDots(
        {run.isDemo ? tr("Demo") : QString(), run.taskType.toUpper(), baseName(cleanWrittenPath(run.model)),
         run.trainer == kGenericTrainer ? QString() : run.trainer,
         run.hostName.isEmpty() ? QString() : hostLabelOf(run), run.job ? run.job->title() : QString(),
         run.task && !run.task->isOwn ? run.task->owner.name : QString(),
         started.isEmpty() || run.state() == State::Queued ? QString() : tr("started %1").arg(started)});
}

void TopBar::showTexts(const QString& project, const QString& name, const QString& description) {
    setTextOrHide(m_project, project);
    m_slash->setVisible(!project.isEmpty());
    m_name->setText(name);
    m_description->setText(description);
}

void TopBar::retranslate() {
    m_caption->setText(tr("Running tasks"));
    showPlace();
}

} // namespace tw

#pragma once

#include "widgets/driver.h"

#include <QAbstractItemView>

namespace tw::test {

/// The window on a fake engine, with made-up jobs that have the verdicts that a test asks for.
class FleetDriver : public FakeDriver {
public:
    using FakeDriver::FakeDriver;

    [[nodiscard]] static RunId idOf(const QString& name) { return localId("/models/" + name); }

    /// The run's folder is `/models/NAME`. Each new run starts a minute after the one before.
    std::shared_ptr<RunSummary> make(const QString& name, Verdict::Kind kind, const QString& project = "chat") {
        const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
        const SummaryPtr before = engine.snapshot(idOf(name));
        auto run = std::make_shared<RunSummary>();
        run->name = name;
        run->runDir = idOf(name).key;
        run->project = project;
        run->startedMs = before ? before->startedMs : nowMs - 86'400'000 + 60'000LL * ++m_count;
        run->lastSignMs = nowMs + 1;
        run->step = run->facts.lossPoints = 100;
        run->status.state =
            QMap<Verdict::Kind, State>{{Verdict::Failed, State::Failed},       {Verdict::Stalled, State::Stalled},
                                       {Verdict::Unknown, State::Unreachable}, {Verdict::TooEarly, State::Starting},
                                       {Verdict::Queued, State::Queued},       {Verdict::Finished, State::Finished}}
                .value(kind, State::Running);
        if (kind == Verdict::Ruined)
            run->findings += Finding{.rule = Finding::ScaleFloor, .step = 90};
        if (kind == Verdict::AtRisk)
            run->findings += Finding{.rule = Finding::Orphans, .level = Finding::Warning};
        if (!isOver(run->state()))
            run->task = Task{.id = {run->startedMs % 1'000'000'000},
                             .startedMs = run->startedMs,
                             .isOwn = true,
                             .runDir = run->runDir};
        return run;
    }
    /// Publishes the run and its task, and waits until the lists show them.
    void show(const SummaryPtr& run) {
        engine.publishRun({run->hostName, run->runDir}, run);
        QList<Task> tasks;
        for (const SummaryPtr& each : engine.snapshots()) {
            if (each->task)
                tasks += *each->task;
        }
        engine.publishTasks(tasks);
        (void)QTest::qWaitFor([this] { return find<JobsModel>()->isIdle() && find<RunListModel>()->isIdle(); });
        settleLayouts();
    }
    void add(const QString& name, Verdict::Kind kind, const QString& project = "chat") {
        show(make(name, kind, project));
    }

    /// The names in a list, from the top, with commas between them.
    [[nodiscard]] QString rowsOf(const QString& list) const {
        const QAbstractItemModel* model = find<QAbstractItemView>(list)->model();
        QStringList names;
        for (int row = 0; row < model->rowCount(); ++row)
            names += model->index(row, 0).data().toString();
        return names.join(", ");
    }
    /// Clicks the button of a job, or the link of a heading.
    void clickButtonOf(const QString& name) const {
        const auto* view = find<JobsView>();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->buttonBox(rowNamed(name, "jobList")).center());
    }

private:
    int m_count = 0;
};

} // namespace tw::test

#pragma once

#include "jobs/jobs_page.h"
#include "shell/window_parts.h"

namespace tw {

/// Carries out what is asked on the All jobs page, and keeps the time at which the user last looked at it.
class JobCommands : public QObject {
    Q_OBJECT
public:
    JobCommands(const WindowParts& parts, JobsModel* jobs, JobsPage* page);

protected:
    /// Watches for the page going out of sight.
    bool eventFilter(QObject* page, QEvent* event) override;

private:
    void carryOut(const RunId& id, Verdict::Action action);
    void askToStop(const RunId& id, const SummaryPtr& run);
    /// Most actions need more than a summary, so they wait until the run is read in full.
    void finishPending();
    void copyResumeCommand(const RunId& id, const RunDetail& run);
    /// The engine goes back to reading only what is shown in full.
    void watchSelection();
    void noteLook();

    WindowParts m_parts;
    JobsModel* m_jobs;
    JobsPage* m_page;
    RunId m_pendingId;
    Verdict::Action m_pendingAction = Verdict::NoAction;
};

} // namespace tw

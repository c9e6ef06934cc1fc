#pragma once

#include "devices/devices_panel.h"
#include "jobs/jobs_view.h"
#include "jobs/no_jobs_note.h"
#include "theme/segmented_control.h"

class QBoxLayout;

namespace tw {

/// What `--tab` calls the page.
constexpr auto kJobsPageName = QLatin1StringView("jobs");

/// The All jobs page: a headline, the jobs in their groups, and each host's devices beside them.
class JobsPage final : public Translated<> {
    Q_OBJECT
public:
    JobsPage(const Actions& actions, Engine* engine, JobsModel* jobs);

    [[nodiscard]] JobsView* view() const { return m_view; }
    [[nodiscard]] DevicesPanel* devices() const { return m_devices; }
    /// See NoJobsNote::refresh().
    void setAwaitsTask(bool awaits);

protected:
    void retranslate() override;
    void showEvent(QShowEvent* /*event*/) override { showSummary(); }
    void resizeEvent(QResizeEvent* /*event*/) override { placeDevices(); }

private:
    /// Shows the headline, or why there is no job.
    void showSummary();
    /// Beside the jobs if there is room and something to show, and otherwise as a line below them.
    void placeDevices();

    const Engine* m_engine;
    JobsModel* m_jobs;
    bool m_awaitsTask = false;
    ElidedLabel* m_title = named("jobsTitle", new ElidedLabel);
    ElidedLabel* m_sentences = named("jobsSentences", new ElidedLabel(Tone::Muted));
    SegmentedControl* m_whose = named("whoseJobs", new SegmentedControl(2));
    JobsView* m_view;
    NoJobsNote* m_noJobs;
    DevicesPanel* m_devices;
    QBoxLayout* m_columns = nullptr; ///< The jobs, and then the devices.
};

} // namespace tw

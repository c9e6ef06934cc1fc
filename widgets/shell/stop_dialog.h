#pragma once

#include "base/executor.h"
#include "engine/stopper.h"
#include "hosts/devices/release.h"
#include "model/run_snapshot.h"
#include "theme/banner.h"
#include "theme/controls.h"

#include <QDialog>

class QCheckBox;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace tw {

/// Lists a task's processes, asks, and then sees the stop through. It closes by itself when none is left.
class StopDialog final : public Translated<QDialog> {
    Q_OBJECT
public:
    /// The run must have a task. `tasks` are all of the host's.
    StopDialog(SnapshotPtr run, QString runName, QList<Task> tasks, std::chrono::seconds grace, QWidget* parent);

    /// Keeps what it says of the work at risk up to date.
    void updateRun(const SnapshotPtr& run);
    void reject() override;

signals:
    /// When the first signals have gone out, and again at the end.
    void stopped();
    void afterCheckpointWanted();
    /// At the end, for a task that held devices.
    void devicesChecked(const QString& sentence);

protected:
    void retranslate() override;

private:
    [[nodiscard]] bool mayClose() const;
    [[nodiscard]] static QString whatCancelDoes(const ClusterJob& job);
    [[nodiscard]] QString riskText() const;
    void showJob(const ClusterJob& job);
    void onButton();
    void advance();
    void checkDevices();
    void showProgress(const StopProgress& progress);

    HostPtr m_host;
    SnapshotPtr m_run;
    QString m_runName;
    Task m_task;
    QList<Task> m_tasks;
    HeldDevices m_held;
    std::chrono::seconds m_grace;
    std::shared_ptr<Stopper> m_stopper; ///< Set once the user has agreed.
    std::optional<StopProgress> m_progress;
    bool m_forcesNow = false;

    QLabel* m_question = makeLabel();
    QLabel* m_job = makeLabel();
    QLabel* m_explanation = makeLabel();
    QTreeWidget* m_processes;
    QCheckBox* m_ownerConsent;
    QProgressBar* m_countdown;
    QPushButton* m_cancel;
    QPushButton* m_stop;
    QPushButton* m_later;
    Banner* m_risk = new Banner;
};

} // namespace tw

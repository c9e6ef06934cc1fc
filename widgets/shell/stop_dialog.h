#pragma once

#include "engine/engine.h"
#include "theme/banner.h"
#include "theme/controls.h"

#include <QCheckBox>
#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace tw {

/// Lists a task's processes, asks, and then shows how the engine's stop goes. It closes by itself when none is left.
class StopDialog final : public QDialog {
    Q_OBJECT
public:
    /// The run must have a task.
    StopDialog(Engine* engine, const SummaryPtr& run, QString runName, QWidget* parent);

    void reject() override;

private:
    [[nodiscard]] bool mayClose() const;
    [[nodiscard]] static QString whatCancelDoes(const ClusterJob& job);
    [[nodiscard]] QString riskText() const;
    void showJob(const ClusterJob& job);
    void connectEngine();
    void stopNow();
    void stopLater();
    void showState();
    [[nodiscard]] bool isHostLost() const { return m_engine->hosts().value(m_task.hostName).outage.has_value(); }
    void showProgress(const StopProgress& progress);

    Engine* m_engine;
    DetailPtr m_run;
    QString m_runName;
    Task m_task;
    bool m_hasAgreed = false;
    std::optional<StopProgress> m_progress;
    bool m_forcesNow = false;

    QLabel* m_question = makeParagraph();
    QLabel* m_job = named("stopJob", makeParagraph());
    QLabel* m_explanation = named("stopExplanation", makeParagraph());
    QTreeWidget* m_processes = named("stopProcesses", new QTreeWidget);
    QCheckBox* m_ownerConsent = new QCheckBox;
    QProgressBar* m_countdown = new QProgressBar;
    QPushButton* m_cancel = new QPushButton;
    QPushButton* m_stop = named("confirmStop", makeButton({}, this, &StopDialog::stopNow));
    QPushButton* m_later = named("stopAfterCheckpoint", makeButton({}, this, &StopDialog::stopLater));
    Banner* m_risk = named("workAtRisk", new Banner);
};

} // namespace tw

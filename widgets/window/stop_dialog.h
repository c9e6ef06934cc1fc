#pragma once

#include "control/stopper.h"
#include "runs/background.h"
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
    StopDialog(HostPtr host, Task task, QString runName, std::chrono::seconds grace, QWidget* parent);

    void reject() override;

signals:
    /// When the first signals have gone out, and again at the end.
    void stopped();

protected:
    void retranslate() override;

private:
    void onButton();
    void advance();
    void showProgress(const StopProgress& progress);

    HostPtr m_host;
    Task m_task;
    QString m_runName;
    std::chrono::seconds m_grace;
    std::shared_ptr<Stopper> m_stopper; ///< Set once the user has agreed.
    std::optional<StopProgress> m_progress;
    bool m_forcesNow = false;

    QLabel* m_question = makeLabel();
    QLabel* m_explanation = makeLabel();
    QTreeWidget* m_processes;
    QCheckBox* m_ownerConsent;
    QProgressBar* m_countdown;
    QPushButton* m_cancel;
    QPushButton* m_stop;
    Background m_background;
};

} // namespace tw

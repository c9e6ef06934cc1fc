#pragma once

#include "base/executor.h"
#include "hosts/devices/machine_sampler.h"
#include "model/run_snapshot.h"
#include "run/device_table.h"
#include "run/process_list.h"
#include "theme/controls.h"

#include <QScrollArea>
#include <QTimer>

namespace tw {

/// The machine under a run: its accelerators, memory and disk, and the task's processes.
/// It samples only while it is visible and has a run.
class SystemPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit SystemPanel(QWidget* parent = nullptr);
    ~SystemPanel() override;
    Q_DISABLE_COPY_MOVE(SystemPanel)

    /// Null when it is out of view.
    void setRun(const SnapshotPtr& run);
    /// All of the host's, other users' too.
    void setTasks(const QList<Task>& tasks);

protected:
    void retranslate() override;
    bool event(QEvent* event) override;

private:
    void startOrStop();
    void dropSampler();
    void requestSample();
    void copyStackDump();
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString deviceNote() const;
    [[nodiscard]] QString processNote() const;

    HostPtr m_host;
    SampleSubject m_subject;
    bool m_isOnScreen = false;
    bool m_isLive = false;
    std::shared_ptr<MachineSampler> m_sampler; ///< Null while nothing is sampled, and in use while m_pause is idle.
    MachineSamplePtr m_sample;
    QTimer m_pause;

    ElidedLabel* m_summary = new ElidedLabel;
    QToolButton* m_copy = makeLink();
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_trouble = makeLabel();
    DeviceTable* m_devices = new DeviceTable;
    QLabel* m_deviceNote = makeLabel(Tone::Muted);
    ProcessList* m_processes = new ProcessList;
    QLabel* m_processNote = makeLabel(Tone::Muted);
};

} // namespace tw

#pragma once

#include "engine/engine.h"
#include "run/device_table.h"
#include "run/process_list.h"
#include "theme/controls.h"

#include <QScrollArea>

namespace tw {

/// The machine under a run: its accelerators, memory and disk, and the task's processes.
/// It asks for samples only while it is visible and has a run.
class SystemPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit SystemPanel(Engine* engine, QWidget* parent = nullptr);

    /// Null when it is out of view.
    void setRun(const SummaryPtr& run);

protected:
    void retranslate() override;
    bool event(QEvent* event) override;

private:
    void askForSamples();
    [[nodiscard]] std::optional<Task> task() const { return m_run ? m_run->task : std::nullopt; }
    void copyStackDump();
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString deviceNote() const;
    [[nodiscard]] QString processNote() const;

    Engine* m_engine;
    SummaryPtr m_run;
    bool m_isOnScreen = false;
    MachineSamplePtr m_sample;

    ElidedLabel* m_summary = named("machineSummary", new ElidedLabel);
    QToolButton* m_copy = named("copyStackDump", makeLink());
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_trouble = named("driverTrouble", makeParagraph(Tone::Warning));
    DeviceTable* m_devices = new DeviceTable;
    QLabel* m_deviceNote = named("deviceNote", makeParagraph(Tone::Muted));
    ProcessList* m_processes = new ProcessList;
    QLabel* m_processNote = named("processNote", makeParagraph(Tone::Muted));
};

} // namespace tw

#include "run/system_panel.h"

#include "base/format.h"
#include "theme/box_layout.h"

namespace tw {
namespace {

constexpr int kCellIndent = 3;

} // namespace

SystemPanel::SystemPanel(Engine* engine, QWidget* parent) : Translated(parent), m_engine(engine) {
    for (QLabel* label : std::initializer_list<QLabel*>{m_summary, m_trouble, m_deviceNote, m_processNote})
        label->setContentsMargins(kCellIndent, 0, 0, 0);
    m_summary->setFixedHeight(fontMetrics().height() + 10); // The same with and without the link.

    auto* body = new QWidget;
    installLayout(body, {0, 0, 0, 8},
                  makeColumn(8, {m_processNote, m_trouble, m_devices, m_deviceNote, m_processes, stretchItem(1)}));
    m_scroll->setWidget(body);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* top = makeRow(16, {{m_summary, 1}, m_copy});
    installLayout(this, {}, makeColumn(4, {top, {m_scroll, 1}}));

    for (FittedTable* table : std::initializer_list<FittedTable*>{m_devices, m_processes}) {
        connect(table, &QTreeWidget::currentItemChanged, this, [this, table, body](const QTreeWidgetItem* item) {
            const QRect row = table->visualItemRect(item);
            if (item && table->hasFocus())
                m_scroll->ensureVisible(0, table->viewport()->mapTo(body, row.center()).y(), 0, row.height());
        });
    }
    connect(engine, &Engine::machineSampled, this, [this](const MachineSamplePtr& sample) {
        m_sample = sample;
        retranslate();
    });
    connect(m_copy, &QToolButton::clicked, this, &SystemPanel::copyStackDump);
    retranslate();
}

void SystemPanel::setRun(const SummaryPtr& run) {
    const SummaryPtr before = std::exchange(m_run, run);
    if (!before || !run || before->hostName != run->hostName)
        m_sample = nullptr;
    askForSamples();
    if (!before || !run || before->task != run->task || before->runDir != run->runDir ||
        before->state() != run->state())
        retranslate();
}

void SystemPanel::askForSamples() { m_engine->send(command::SampleMachine{m_isOnScreen ? m_run : nullptr}); }

bool SystemPanel::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) { // Also sent when the window is minimised.
        m_isOnScreen = event->type() == QEvent::Show;
        m_sample = nullptr;
        askForSamples();
    } else if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        QMetaObject::invokeMethod(this, &SystemPanel::retranslate, Qt::QueuedConnection);
    }
    return Translated::event(event);
}

void SystemPanel::copyStackDump() {
    copyToClipboard(m_sample->stackDumpCommand());
    m_copy->setText(tr("Copied")); // Until the next sample.
}

QString SystemPanel::summary() const {
    if (!m_sample)
        return tr("Reading…");
    QStringList parts;
    if (m_run && !m_run->hostName.isEmpty())
        parts += m_run->hostName;
    QMap<QString, int> models;
    for (const DeviceSample& each : m_sample->devices) {
        if (!each.device.model.isEmpty())
            ++models[each.device.model];
    }
    if (const std::optional<HostMemory>& memory = m_sample->memory)
        parts += tr("Host memory %1 of %2")
                     .arg(formatBytes(memory->totalBytes - memory->availableBytes), formatBytes(memory->totalBytes));
    if (const std::optional<qint64>& free = m_sample->freeDiskBytes;
        free && m_run && m_sample->folder == sampledFolderOf(*m_run))
        parts += tr("%1 free on disk").arg(formatBytes(*free));
    for (auto model = models.begin(); model != models.end(); ++model)
        parts += u"%1 × %2"_s.arg(*model).arg(model.key());
    if (m_sample->hasDeviceReport && m_sample->devices.isEmpty() && m_sample->troubles.isEmpty())
        parts += tr("No GPU or NPU found");
    return parts.join(u" · "_s);
}

QString SystemPanel::deviceNote() const {
    if (!m_sample)
        return {};
    if (!m_sample->hasDeviceReport && m_sample->troubles.isEmpty())
        return tr("Looking for GPUs…");
    for (const DeviceSample& each : m_sample->devices) {
        if (std::ranges::count(each.device.users, DeviceUser::Assumed, &DeviceUser::basis) > 0)
            return tr("The driver names no process that can be seen from here, as is usual in a container. Who holds a device is judged from %1.")
                .arg(visibilityVariable(each.device.kind));
    }
    return {};
}

QString SystemPanel::processNote() const {
    const std::optional<Task> own = task();
    if (!m_sample || (own && m_sample->task != own->id))
        return {};
    if (own && own->job && own->processes.isEmpty())
        return own->job->nodes.isEmpty()
                   ? tr("The job has no nodes yet. These figures are not its own.")
                   : tr("The job runs on %1, whose figures these are not. Add a node as a host to see its GPUs.")
                         .arg(own->job->nodes);
    if (own)
        return m_sample->processes.isEmpty() ? tr("The task's processes have ended.") : QString();
    return m_run && isLive(m_run->state())
               ? tr("No process of this run was found on this machine. It may be training on another one, whose figures these are not.")
               : tr("This run has no live task. The figures are those of this machine now.");
}

void SystemPanel::retranslate() {
    MachineSample sample = m_sample ? *m_sample : MachineSample();
    if (sample.task.value_or(ProcessId()) != task().value_or(Task()).id) { // It was taken for the run before.
        sample.task.reset();
        sample.processes.clear();
    }
    QStringList troubles;
    for (const DriverTrouble& trouble : std::as_const(sample.troubles))
        troubles += describe(trouble);
    if (sample.staleSinceMs && !sample.devices.isEmpty())
        troubles += tr("The figures below are from %1.")
                        .arg(formatMoment(QDateTime::fromMSecsSinceEpoch(*sample.staleSinceMs)));
    m_summary->setText(summary());
    setTextOrHide(m_trouble, troubles.join(u'\n'));
    setTextOrHide(m_deviceNote, deviceNote());
    setTextOrHide(m_processNote, processNote());
    m_devices->setVisible(!sample.devices.isEmpty());
    m_devices->setSample(sample);
    m_processes->setVisible(!sample.processes.isEmpty());
    m_processes->setSample(sample);
    const QString command = sample.stackDumpCommand();
    m_copy->setText(tr("Copy stack-dump command"));
    m_copy->setToolTip(plainToolTip(
        tr("Shows where each rank is in its Python code. It needs py-spy, and usually sudo.") + u'\n' + command));
    m_copy->setVisible(!command.isEmpty());
}

} // namespace tw

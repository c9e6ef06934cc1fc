#include "base/format.h"
#include "engine/engine.h"
#include "run/device_table.h"
#include "run/process_list.h"
#include "run/tab.h"
#include "theme/box_layout.h"

namespace tw {
namespace {

constexpr int kCellIndent = 3;

/// The machine under a run: its accelerators, memory and disk, the task's processes, and where each rank
/// runs if the trainer has logged that.
/// It asks for samples only while it is visible and has a run.
class SystemTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(SystemTab)
public:
    explicit SystemTab(const TabContext& context);

protected:
    void retranslate() override;
    void refresh() override;
    bool event(QEvent* event) override;

private:
    void askForSamples();
    [[nodiscard]] std::optional<Task> task() const { return m_run ? m_run->task : std::nullopt; }
    void copyStackDump();
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString deviceNote() const;
    [[nodiscard]] QString processNote() const;

    Engine* m_engine;
    DetailPtr m_run;
    bool m_isOnScreen = false;
    MachineSamplePtr m_sample;

    ElidedLabel* m_summary = named("machineSummary", new ElidedLabel);
    QToolButton* m_copy = named("copyStackDump", makeLink());
    QLabel* m_trouble = named("driverTrouble", makeParagraph(Tone::Warning));
    DeviceTable* m_devices = new DeviceTable;
    QLabel* m_deviceNote = named("deviceNote", makeParagraph(Tone::Muted));
    ProcessList* m_processes = new ProcessList;
    QLabel* m_processNote = named("processNote", makeParagraph(Tone::Muted));
    Table* m_ranks = new Table(u"ranks"_s);
};

SystemTab::SystemTab(const TabContext& context) : m_engine(context.engine) {
    for (QLabel* label : std::initializer_list<QLabel*>{m_summary, m_trouble, m_deviceNote, m_processNote})
        label->setContentsMargins(kCellIndent, 0, 0, 0);
    m_summary->setFixedHeight(fontMetrics().height() + 10); // The same with and without the link.

    QScrollArea* body = makeScrollArea(
        {0, 0, 0, 8}, makeColumn(8, {m_processNote, m_trouble, m_devices, m_deviceNote, m_processes, stretchItem(1)}));
    body->setFocusPolicy(Qt::NoFocus);
    QWidget* machine =
        installLayout(new QWidget, {}, makeColumn(4, {makeRow(16, {{m_summary, 1}, m_copy}), {body, 1}}));
    installLayout(this, {}, makeColumn(kUsualSpacing, {{machine, 1}, {m_ranks, 2}}));

    for (FittedTable* table : std::initializer_list<FittedTable*>{m_devices, m_processes}) {
        connect(table, &QTreeWidget::currentItemChanged, this, [table, body](const QTreeWidgetItem* item) {
            const QRect row = table->visualItemRect(item);
            if (item && table->hasFocus())
                body->ensureVisible(0, table->viewport()->mapTo(body->widget(), row.center()).y(), 0, row.height());
        });
    }
    connect(m_engine, &Engine::machineSampled, this, [this](const MachineSamplePtr& sample) {
        m_sample = sample;
        retranslate();
    });
    connect(m_copy, &QToolButton::clicked, this, &SystemTab::copyStackDump);
    retranslate();
}

void SystemTab::refresh() {
    const DetailPtr before = std::exchange(m_run, run());
    if (!before || !m_run || before->hostName != m_run->hostName)
        m_sample = nullptr;
    askForSamples();
    if (!before || !m_run || before->task != m_run->task || before->runDir != m_run->runDir ||
        before->state() != m_run->state() || before->ranks.size() != m_run->ranks.size())
        retranslate();
}

void SystemTab::askForSamples() { m_engine->send(command::SampleMachine{m_isOnScreen ? m_run : nullptr}); }

bool SystemTab::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) { // Also sent when the window is minimised.
        m_isOnScreen = event->type() == QEvent::Show;
        m_sample = nullptr;
        askForSamples();
    }
    return Tab::event(event);
}

void SystemTab::copyStackDump() {
    copyToClipboard(m_sample->stackDumpCommand());
    m_copy->setText(tr("Copied")); // Until the next sample.
}

QString SystemTab::summary() const {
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

QString SystemTab::deviceNote() const {
    if (!m_sample)
        return {};
    if (!m_sample->hasDeviceReport && m_sample->troubles.isEmpty())
        return tr("Looking for GPUs…");
    for (const DeviceSample& each : m_sample->devices) {
        if (std::ranges::count(each.device.users, DeviceUser::Assumed, &DeviceUser::basis) > 0)
            return tr("“Probably” means that the driver names no process that can be seen from here, as is usual in a container. The holder is then judged from %1.")
                .arg(visibilityVariable(each.device.kind));
    }
    return {};
}

QString SystemTab::processNote() const {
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

void SystemTab::retranslate() {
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
    m_devices->setSample(sample, m_run && m_run->state() == State::Stalled);
    m_processes->setVisible(!sample.processes.isEmpty());
    m_processes->setSample(sample);
    const QString command = sample.stackDumpCommand();
    m_copy->setText(tr("Copy stack-dump command"));
    m_copy->setToolTip(plainToolTip(
        tr("Shows where each rank is in its Python code. It needs py-spy, and usually sudo.") + u'\n' + command));
    m_copy->setVisible(!command.isEmpty());

    QList<QStringList> rows;
    for (const RankLocation& rank : m_run ? m_run->ranks : QList<RankLocation>())
        rows += QStringList{rank.name, rank.host, rank.device};
    m_ranks->setAccessibleName(tr("Ranks"));
    m_ranks->setContents({tr("Rank"), tr("Host"), tr("Device")}, rows, 2);
    m_ranks->setVisible(!rows.isEmpty());
}

const bool registeredSystemTab = registerTab(
    {.position = 60, .name = "system", .title = QT_TRANSLATE_NOOP("Tabs", "Machine"), .make = makeTab<SystemTab>});

} // namespace

} // namespace tw

#include "run/process_list.h"

#include "base/format.h"
#include "base/literals.h"
#include "base/shell.h"
#include "theme/theme.h"

namespace tw {

ProcessList::ProcessList() : FittedTable(u"processTable"_s, ColumnCount) { setIndentation(14); }

void ProcessList::setSample(const MachineSample& sample) {
    const bool isAscend = !sample.devices.isEmpty() && sample.devices.first().device.kind == Device::Ascend;
    setAccessibleName(tr("Processes of the task"));
    setCell(headerItem(), Name, tr("Process"));
    setCell(headerItem(), Owner, tr("Owner"));
    setFigure(headerItem(), Cpu, u"CPU"_s);
    setFigure(headerItem(), Memory, tr("Memory"));
    setFigure(headerItem(), DeviceMemory, isAscend ? tr("NPU memory") : tr("GPU memory"));
    setCell(headerItem(), Gap, {});
    setCell(headerItem(), Command, tr("Command"));
    setColumnHidden(DeviceMemory, std::ranges::none_of(sample.processes, &ProcessSample::holdsDevice));
    mergeRows(sample.processes);
    for (const ProcessSample& process : sample.processes)
        fillRow(process, sample.processes);
    fit();
}

void ProcessList::mergeRows(const QList<ProcessSample>& processes) {
    std::map<qint64, QTreeWidgetItem*> rows;
    for (const ProcessSample& each : processes) {
        const auto above = rows.find(each.process.parent);
        QTreeWidgetItem* parent = above == rows.end() ? nullptr : above->second;
        const auto old = m_rowByPid.find(each.process.id.pid);
        const bool isKept = old != m_rowByPid.end() && old->second->parent() == parent;
        QTreeWidgetItem* row = isKept ? old->second : parent ? new QTreeWidgetItem(parent) : new QTreeWidgetItem(this);
        rows[each.process.id.pid] = row;
        if (isKept)
            m_rowByPid.erase(old);
        // A row expands when it gets a child that runs another program, unless it is a rank. Top rows have no arrow.
        const bool isNewProgram = !isKept && !each.process.isFork;
        if (parent && (!parent->parent() || (isNewProgram && !parent->data(Name, Qt::UserRole).toBool())))
            parent->setExpanded(true);
        row->setData(Name, Qt::UserRole, each.rank.has_value());
    }
    for (const auto& [pid, row] : m_rowByPid) // Detached first, or a parent row would delete it a second time.
        row->takeChildren();
    for (const auto& [pid, row] : std::exchange(m_rowByPid, rows))
        delete row;
}

void ProcessList::fillRow(const ProcessSample& sample, const QList<ProcessSample>& all) {
    const Process& process = sample.process;
    QTreeWidgetItem* row = m_rowByPid.at(process.id.pid);
    const QString pid = QString::number(process.id.pid);
    setCell(row, Name, sample.rank ? u"%1  rank %2"_s.arg(pid).arg(*sample.rank) : pid);
    setCell(row, Owner, sample.owner);
    setFigure(row, Cpu, wholeOrDash(sample.cpuPercent, u"%"_s));
    setFigure(row, Memory, formatBytes(sample.residentBytes));
    setFigure(row, DeviceMemory,
              sample.deviceBytes   ? formatBytes(*sample.deviceBytes)
              : sample.holdsDevice ? u"–"_s
                                   : QString());

    const auto hasChild = [&](ProcessUsage::Activity activity) { // The child's row may be collapsed.
        return std::ranges::any_of(all, [&](const ProcessSample& child) {
            return child.process.parent == process.id.pid && child.process.isFork && child.activity == activity;
        });
    };
    const QString state = sample.activity == ProcessUsage::Suspended     ? tr("Suspended")
                          : sample.activity == ProcessUsage::InDiskSleep ? tr("Waiting for a disk or driver")
                          : hasChild(ProcessUsage::Suspended)            ? tr("A worker is suspended")
                          : hasChild(ProcessUsage::InDiskSleep) ? tr("A worker is waiting for a disk or driver")
                                                                : QString();
    const QString command = process.isFork ? tr("Forked worker") : shortCommand(process.argv);
    setCell(row, Command, state.isEmpty() ? command : QString(state + u" · "_s + command), shellJoin(process.argv));
    row->setForeground(Command, state.isEmpty() ? Theme::current().mutedText : Theme::current().warning);
}

} // namespace tw

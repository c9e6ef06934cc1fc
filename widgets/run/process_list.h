#pragma once

#include "model/machine_sample.h"
#include "theme/table.h"

namespace tw {

/// The processes of a task as a tree. A rank's children, such as loader workers, start collapsed.
class ProcessList final : public FittedTable {
    Q_OBJECT
public:
    enum Column : quint8 { Name, Owner, Cpu, Memory, DeviceMemory, Gap, Command, ColumnCount };

    ProcessList();

    /// Keeps the rows of processes that are still there, so that they stay selected and expanded.
    void setSample(const MachineSample& sample);

private:
    void mergeRows(const QList<ProcessSample>& processes);
    void fillRow(const ProcessSample& sample, const QList<ProcessSample>& all);

    std::map<qint64, QTreeWidgetItem*> m_rowByPid;
};

} // namespace tw

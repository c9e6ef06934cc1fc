#pragma once

#include "hosts/devices/machine_sample.h"
#include "theme/fitted_table.h"

namespace tw {

/// The processes of a task as a tree. What a rank has started, such as loader workers, is folded at first.
class ProcessList final : public FittedTable {
    Q_OBJECT
public:
    enum Column : quint8 { Name, Owner, Cpu, Memory, DeviceMemory, Gap, Command, ColumnCount };

    ProcessList();

    /// Keeps the rows of processes that are still there, and with them the selection and the folds.
    void setSample(const MachineSample& sample);

private:
    void mergeRows(const QList<ProcessSample>& processes);
    void fillRow(const ProcessSample& sample, const QList<ProcessSample>& all);

    std::map<qint64, QTreeWidgetItem*> m_rowByPid;
};

} // namespace tw

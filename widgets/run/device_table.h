#pragma once

#include "base/literals.h"
#include "model/machine_sample.h"
#include "theme/table.h"

namespace tw {

/// One row for each device: its figures, their recent history, and the tasks that use it.
class DeviceTable final : public FittedTable {
    Q_OBJECT
public:
    enum Column : quint8 {
        Number,
        Load,
        LoadPast,
        Memory,
        MemoryPast,
        Power,
        PowerPast,
        Temperature,
        Gap,
        Holder,
        ColumnCount
    };

    DeviceTable() : FittedTable(u"deviceTable"_s, ColumnCount) {}

    /// `isStalled` is of the sampled task's run.
    void setSample(const MachineSample& sample, bool isStalled);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillRow(QTreeWidgetItem* row, const DeviceSample& sample) const;
    [[nodiscard]] bool isOfTask(const DeviceSample& sample) const;
    [[nodiscard]] QString nameOf(const DeviceUser& deviceUser, const QList<int>& ranks) const;
    [[nodiscard]] static QString explain(const DeviceOutlier& outlier);
    void fitHistories();

    std::optional<ProcessId> m_task;
    QList<DeviceSample> m_devices;
    QStringList m_idleKeys; ///< Of the devices that a stalled task leaves idle, while its others are busy.
};

} // namespace tw

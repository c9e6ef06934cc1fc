#include "run/device_table.h"

#include "base/lists.h"
#include "theme/theme.h"

#include <QPainter>

namespace tw {
namespace {

constexpr int kSparkWidth = 64;
/// A width in digits. In a narrower table only the load shows its history.
constexpr int kWidthForAllSparks = 130;

/// The newest value is at the right edge, and an unknown one leaves a gap.
void paintSpark(QPainter& painter, const QRectF& box, const DeviceSample::History& shares, QColor colour) {
    painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1), Theme::current().hairline);
    const QPen pen(colour, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    colour.setAlphaF(0.18F);
    QPolygonF line;
    for (qsizetype age = 0; age <= shares.size(); ++age) {
        if (const std::optional<double> share = shares.value(shares.size() - 1 - age)) {
            line += QPointF(box.right() - box.width() * double(age) / (kDeviceHistoryLength - 1),
                            box.bottom() - box.height() * *share);
        } else if (!line.isEmpty()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawPolygon(QPolygonF(line)
                                << QPointF(line.last().x(), box.bottom()) << QPointF(line.first().x(), box.bottom()));
            painter.setPen(pen);
            painter.drawPolyline(std::exchange(line, {}));
        }
    }
}

QString deviceMemoryText(const Device& device) {
    if (!device.usedBytes || !device.totalBytes)
        return u"–"_s;
    return u"%1 / %2 GiB"_s.arg(double(*device.usedBytes) / kGiB, 0, 'f', 1)
        .arg(double(*device.totalBytes) / kGiB, 0, 'f', 0);
}

QString devicePowerText(const Device& device) {
    return device.watts && device.limitWatts
               ? QString(wholeOrDash(device.watts, u" / "_s) + wholeOrDash(device.limitWatts, u" W"_s))
               : wholeOrDash(device.watts, u" W"_s);
}

} // namespace

void DeviceTable::setSample(const MachineSample& sample, bool isStalled) {
    m_task = sample.task;
    m_devices = sample.devices;
    QList<Device> held = mapped(m_devices, &DeviceSample::device);
    held.removeIf([&](const Device& device) { return !isStalled || !device.isUsedBy(m_task); });
    m_idleKeys = mapped(idleAmongBusy(held), &Device::key);
    const bool isAscend = !m_devices.isEmpty() && m_devices.first().device.kind == Device::Ascend;
    setAccessibleName(tr("Accelerators"));
    setCell(headerItem(), Number, isAscend ? u"NPU"_s : u"GPU"_s);
    setFigure(headerItem(), Load, tr("Load"));
    setFigure(headerItem(), Memory, isAscend ? tr("NPU memory") : tr("GPU memory"));
    setFigure(headerItem(), Power, tr("Power"));
    setFigure(headerItem(), Temperature, tr("Temp."));
    setCell(headerItem(), Holder, tr("Held by"));
    for (const Column column : {LoadPast, MemoryPast, PowerPast, Gap})
        setCell(headerItem(), column, {});
    setRowCount(this, m_devices.size());
    for (int row = 0; row < m_devices.size(); ++row)
        fillRow(topLevelItem(row), m_devices[row]);
    fitHistories();
    fit();
    viewport()->update();
}

bool DeviceTable::isOfTask(const DeviceSample& sample) const { return sample.device.isUsedBy(m_task); }

QString DeviceTable::nameOf(const DeviceUser& deviceUser, const QList<int>& ranks) const {
    if (deviceUser.basis == DeviceUser::Hidden)
        return tr("A process that cannot be seen from here");
    if (!m_task || deviceUser.task != m_task) {
        const QString name =
            u"%1 · %2 · %3"_s.arg(deviceUser.owner, tr("pid %1").arg(deviceUser.pid), deviceUser.command);
        return deviceUser.basis == DeviceUser::Assumed ? tr("Probably %1").arg(name) : name;
    }
    QStringList numbers;
    for (const int rank : ranks)
        numbers += QString::number(rank);
    return deviceUser.basis == DeviceUser::Assumed ? tr("Probably this task")
           : ranks.isEmpty()                       ? tr("This task")
                                                   : tr("This task, rank %1").arg(numbers.join(", "_L1));
}

QString DeviceTable::explain(const DeviceOutlier& outlier) {
    return (outlier.figure == DeviceOutlier::Load
                ? tr("Its load is %1%, while the task's other devices are near %2%.")
                : tr("It draws %1 W, while the task's other devices draw about %2 W."))
        .arg(qRound(outlier.own))
        .arg(qRound(outlier.usual));
}

void DeviceTable::fillRow(QTreeWidgetItem* row, const DeviceSample& sample) const {
    const Device& device = sample.device;
    setCell(row, Number, QString::number(device.number), device.model);
    setFigure(row, Load, wholeOrDash(device.loadPercent, u"%"_s));
    setFigure(row, Memory, deviceMemoryText(device));
    setFigure(row, Power, devicePowerText(device));
    setFigure(row, Temperature, wholeOrDash(device.celsius, u" °C"_s));
    for (const Column column : {LoadPast, MemoryPast, PowerPast})
        setCell(row, column, {},
                tr("The last %1 readings, from zero to the most that the device allows").arg(kDeviceHistoryLength));

    QStringList holders;
    for (const DeviceUser& deviceUser : sample.device.users)
        holders.insert(m_task && deviceUser.task == m_task ? 0 : holders.size(), nameOf(deviceUser, sample.ranks));
    if (holders.isEmpty() && device.usedBytes)
        holders += tr("Free");
    const bool isIdle = m_idleKeys.contains(device.key);
    const QString alert = device.isLost              ? tr("Not answering")
                          : !device.health.isEmpty() ? tr("Health: %1").arg(device.health)
                          : isIdle                   ? tr("Idle while the others are busy")
                          : sample.outlier           ? tr("Odd one out")
                                                     : QString();
    if (!alert.isEmpty())
        holders.prepend(alert);
    const QStringList tip = sample.outlier ? holders + QStringList{explain(*sample.outlier)} : holders;
    setCell(row, Holder, holders.join(u" · "_s), tip.join(u'\n'));

    const Theme& theme = Theme::current();
    const QColor plain = !m_task || isOfTask(sample) ? theme.text : theme.mutedText;
    const int oddColumn = isIdle                                          ? Load
                          : !sample.outlier                               ? Holder
                          : sample.outlier->figure == DeviceOutlier::Load ? Load
                                                                          : Power;
    for (int column = 0; column < ColumnCount; ++column) {
        const bool isMarked = !alert.isEmpty() && (column == Number || column == Holder || column == oddColumn);
        row->setForeground(column, !isMarked ? plain : device.isLost ? theme.danger : theme.warning);
    }
}

void DeviceTable::fitHistories() {
    const bool isWide = width() >= kWidthForAllSparks * fontMetrics().horizontalAdvance(u'0');
    const bool hasLimit =
        std::ranges::any_of(m_devices, [](const DeviceSample& each) { return each.device.limitWatts.has_value(); });
    setColumnHidden(MemoryPast, !isWide);
    setColumnHidden(PowerPast, !isWide || !hasLimit);
    for (const Column column : {LoadPast, MemoryPast, PowerPast})
        setColumnWidth(column, kSparkWidth + (isWide ? 28 : 12));
}

void DeviceTable::resizeEvent(QResizeEvent* event) {
    FittedTable::resizeEvent(event);
    fitHistories();
}

void DeviceTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    FittedTable::drawRow(painter, option, index);
    const DeviceSample& sample = m_devices[index.row()];
    const Theme& theme = Theme::current();
    const QColor colour = sample.outlier || m_idleKeys.contains(sample.device.key) ? theme.warning
                          : !m_task || isOfTask(sample)                            ? theme.accent
                                                                                   : theme.mutedText;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    for (const auto& [column, shares] :
         {std::pair(LoadPast, sample.load), {MemoryPast, sample.memory}, {PowerPast, sample.power}}) {
        const QRect box(columnViewportPosition(column) + 6, option.rect.top() + 4, kSparkWidth,
                        option.rect.height() - 9);
        if (!isColumnHidden(column))
            paintSpark(*painter, box, shares, colour);
    }
    painter->restore();
}

} // namespace tw

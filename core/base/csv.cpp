#include "base/csv.h"

#include "base/encoding.h"
#include "base/json_writer.h"
#include "base/literals.h"

namespace tw {

std::string csvCell(const QVariant& value) {
    if (value.typeId() == QMetaType::Double)
        return exactNumber(value.toDouble());
    if (value.typeId() != QMetaType::QString)
        return value.toString().toStdString();
    QString cell = withoutControls(value.toString());
    if (const QString start = cell.trimmed().left(1); !start.isEmpty() && "=+-@"_L1.contains(start))
        cell.prepend(u'\'');
    if (cell.contains(u',') || cell.contains(u'"') || cell.contains(u';'))
        cell = u'"' + cell.replace(u'"', "\"\""_L1) + u'"';
    return cell.toStdString();
}

std::string csvRow(const QVariantList& values) {
    std::string row;
    for (const QVariant& value : values)
        row += csvCell(value) + (&value == &values.last() ? '\n' : ',');
    return row;
}

} // namespace tw

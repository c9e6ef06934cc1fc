#include "model/metric_row.h"

#include "base/literals.h"

namespace tw {

QString trainersTagOf(const QString& key) {
    const bool hasGroup = key.startsWith("eval_"_L1) || key.startsWith("test_"_L1);
    return hasGroup ? QString(key).replace(4, 1, u'/') : QString("train/"_L1 + key);
}

void addNumbers(MetricRow& row, const QVariantMap& fields) {
    for (const auto& [key, field] : fields.asKeyValueRange()) {
        bool isValid = false;
        if (const double value = field.toDouble(&isValid); isValid && field.typeId() != QMetaType::Bool)
            row.values.append({trainersTagOf(key), value});
    }
}

} // namespace tw

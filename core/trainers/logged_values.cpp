#include "trainers/logged_values.h"

#include "base/documents.h"

namespace tw {

QString trainerTagOf(const QString& key) {
    if (key.startsWith("eval_"_L1) || key.startsWith("test_"_L1))
        return key.left(4) + u'/' + key.mid(5);
    return "train/"_L1 + key;
}

void addNumbers(MetricRow& row, const QVariantMap& fields) {
    for (auto field = fields.cbegin(); field != fields.cend(); ++field) {
        bool isValid = false;
        if (const double value = field->toDouble(&isValid); isValid && field->typeId() != QMetaType::Bool)
            row.values.append({trainerTagOf(field.key()), value});
    }
}

} // namespace tw

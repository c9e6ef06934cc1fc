#include "base/csv.h"

#include "base/encoding.h"
#include "base/json_writer.h"
#include "base/literals.h"

#include <QRegularExpression>

namespace tw {

std::string csvCell(const QVariant& value, CsvText text) {
    if (value.typeId() == QMetaType::Double)
        return exactNumber(value.toDouble());
    if (value.typeId() != QMetaType::QString)
        return value.toString().toStdString();
    QString cell = withoutControls(value.toString());
    for (qsizetype at = 0; const QChar original : text == CsvText::WithLines ? value.toString() : QString()) {
        cell[at] = original == u'\n' || original == u'\t' ? original : cell.at(at);
        ++at;
    }
    static const QRegularExpression formula(uR"(\A(?!-[\d.]+\z)\s*[=+\-@])"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression needsQuotes(uR"([,";\n\t])"_s);
    if (cell.contains(formula))
        cell.prepend(u'\'');
    if (cell.contains(needsQuotes))
        cell = u'"' + cell.replace(u'"', "\"\""_L1) + u'"';
    return cell.toStdString();
}

std::string csvRow(const QVariantList& values, CsvText text) {
    std::string row;
    for (const QVariant& value : values)
        row += csvCell(value, text) + (&value == &values.last() ? '\n' : ',');
    return row;
}

} // namespace tw

#include "model/logged_table.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/secrets.h"

#include <algorithm>

namespace tw {
namespace {

bool isChatMessage(const QVariant& value) {
    const QVariantMap message = value.toMap();
    return message.contains(u"role"_s) && message.contains(u"content"_s);
}

QString textOfValue(const QVariant& value) {
    return value.typeId() == QMetaType::QString ? value.toString() : QString::fromUtf8(jsonText(value));
}

} // namespace

void LoggedTable::setCell(const QString& column, const QVariant& cell) {
    qsizetype index = columns.indexOf(column);
    if (index < 0) {
        index = columns.size();
        columns += column;
    }
    QVariantList& row = rows.last();
    row.resize(qMax(row.size(), index + 1));
    row[index] = cell;
}

QVariant cellOf(const QVariant& logged) {
    if (!logged.isValid() || isNumber(logged))
        return logged;
    const QVariantList messages = logged.toList();
    if (messages.isEmpty() || !std::ranges::all_of(messages, isChatMessage))
        return maskSecrets(textOfValue(logged).trimmed());
    QStringList turns;
    for (const QVariant& each : messages) {
        const QVariantMap message = each.toMap();
        turns += message[u"role"_s].toString() + ": "_L1 + textOfValue(message[u"content"_s]);
    }
    return maskSecrets(turns.join(u'\n'));
}

qint64 sizeOfRow(const QVariantList& row) {
    constexpr qint64 kUpkeep = 16;
    qint64 size = kUpkeep;
    for (const QVariant& cell : row)
        size += kUpkeep + (cell.typeId() == QMetaType::QString ? cell.toString().size() : 0);
    return size;
}

} // namespace tw

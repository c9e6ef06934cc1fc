#include "formats/console/log_row.h"

#include "base/secrets.h"

#include <algorithm>

namespace tw {

QString LogRow::display() const {
    QString shown = QString::fromUtf8(text);
    // C1 control codes, which some terminals obey.
    shown.removeIf([](QChar c) { return c.unicode() >= 0x80 && c.unicode() < 0xA0; });
    return maskSecrets(shown);
}

qsizetype firstRowFrom(const LogRows& rows, qint64 serial) {
    return std::partition_point(rows.begin(), rows.end(), [serial](const LogRow& row) { return row.serial < serial; }) -
           rows.begin();
}

} // namespace tw

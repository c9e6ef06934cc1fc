#pragma once

#include <QList>
#include <QMap>
#include <QString>

namespace tw {

struct TextEntry {
    qint64 step = 0;
    QString text; ///< With secrets masked.

    bool operator==(const TextEntry&) const = default;
};

using Texts = QMap<QString, QList<TextEntry>>;

} // namespace tw

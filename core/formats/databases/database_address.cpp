#include "formats/databases/database_address.h"

#include "base/literals.h"

namespace tw {

bool mayBeDatabase(const QString& path) {
    return path.endsWith(".db"_L1) || path.endsWith(".sqlite"_L1) || path.endsWith(".sqlite3"_L1) ||
           path.endsWith("/runs.swanlab"_L1);
}

std::optional<DatabaseAddress> splitDatabaseAddress(const QString& path) {
    for (qsizetype mark = path.indexOf(u'#'); mark >= 0; mark = path.indexOf(u'#', mark + 1)) {
        if (mayBeDatabase(path.left(mark)))
            return DatabaseAddress{path.left(mark), path.mid(mark + 1)};
    }
    return std::nullopt;
}

QString databaseAddress(const QString& file, const QByteArray& id) {
    return file + u'#' + QString::fromLatin1(id.toPercentEncoding("=+,@"));
}

QString withoutRunName(const QString& path) { return splitDatabaseAddress(path).value_or(DatabaseAddress{path}).file; }

} // namespace tw

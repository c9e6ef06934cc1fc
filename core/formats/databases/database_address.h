#pragma once

#include <QString>

#include <optional>

// A logger's database holds many runs. The path of one is `FILE#NAME`, where NAME is its name or its id.
namespace tw {

struct DatabaseAddress {
    QString file;
    QString name;
};

/// Goes by the name's ending alone.
[[nodiscard]] bool mayBeDatabase(const QString& path);
/// Nothing for a path of another form.
[[nodiscard]] std::optional<DatabaseAddress> splitDatabaseAddress(const QString& path);
/// Slashes and the like in the id are written as in a URL, so the path's parent is the database's folder.
[[nodiscard]] QString databaseAddress(const QString& file, const QByteArray& id);
/// The file of an address. Any other path stays as it is.
[[nodiscard]] QString withoutRunName(const QString& path);

} // namespace tw

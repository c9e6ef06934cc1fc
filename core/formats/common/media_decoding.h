#pragma once

#include "model/media_content.h"

// What the formats' decoders of media share. Each function keeps to the limits, and reports what it leaves out. A
// Problem's path stays empty if the fault lies in the item's own file.
namespace tw {

[[nodiscard]] MediaContent histogramContent(const QList<double>& edges, const QList<double>& counts);
/// For two lists from JSON.
[[nodiscard]] MediaContent histogramOfLists(const QVariant& edges, const QVariant& counts);

/// Returns false if the content has no room for further images.
bool addImage(MediaContent& content, const QByteArray& bytes, const QString& caption = {}, const QString& path = {});

/// A file that a logger names. It is read only if it lies inside `folder`, wherever links lead.
struct NamedFile {
    QString folder;
    QString name; ///< A path relative to the folder.
    QString caption = {};

    [[nodiscard]] QString path() const;
    Result<QByteArray> read(const FileSystem& files) const;
};

[[nodiscard]] MediaContent imagesInFiles(const FileSystem& files, const QList<NamedFile>& named);

/// A parsed object has its keys sorted. This gives them in the order in which they first appear in the text.
[[nodiscard]] QStringList keysInWrittenOrder(const QVariantMap& object, std::string_view json);
/// For lists from JSON. A row is a list of cells, or an object with the columns for keys.
[[nodiscard]] MediaContent tableOfLists(const QVariantList& columns, const QVariantList& rows);
/// For a JSON object that has the two lists under these keys.
[[nodiscard]] MediaContent tableOfJson(std::string_view json, const QString& columnsKey = u"columns"_s,
                                       const QString& rowsKey = u"data"_s);
/// For a JSON object on each line. The columns are in the order of the keys.
[[nodiscard]] MediaContent tableOfJsonLines(std::string_view text);
/// Reads the file, and gives its text to one of the functions above.
[[nodiscard]] MediaContent tableInFile(const FileSystem& files, const NamedFile& named,
                                       const std::function<MediaContent(std::string_view)>& parse);

} // namespace tw

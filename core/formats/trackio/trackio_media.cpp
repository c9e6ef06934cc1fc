#include "formats/trackio/trackio_media.h"

#include "base/json.h"
#include "base/paths.h"
#include "formats/common/media_decoding.h"
#include "formats/databases/database_address.h"
#include "formats/databases/database_index.h"

namespace tw {
namespace {

Result<QByteArray> trackioRowAt(const FileSystem& files, const QString& database, qint64 rowid) {
    const DatabaseIndex::Lock index(files, database);
    if (index->generation() == 0) // The index had been dropped to make room for others.
        index->update(files);
    QByteArray json;
    TableScan scan;
    scan.skipTo(rowid - 1);
    scan.advance(
        index->database(), files, {"metrics", "metrics"}, [&](const DatabaseRow& row) { json = toBytes(row.bytes(0)); },
        rowid);
    if (const auto problem = scan.problem())
        return *problem;
    return json;
}

} // namespace

std::optional<MediaKind> kindOfTrackioValue(const QVariant& value) {
    if (value.typeId() != QMetaType::QVariantMap)
        return std::nullopt;
    const QString type = value.toMap().value(u"_type"_s).toString();
    return type == "trackio.histogram"_L1 ? std::optional(MediaKind::Histogram)
           : type == "trackio.image"_L1   ? std::optional(MediaKind::Image)
           : type == "trackio.table"_L1   ? std::optional(MediaKind::Table)
                                          : std::nullopt;
}

MediaDecoder trackioMediaDecoder(const QString& key) {
    return [key](const FileSystem& files, const MediaItem& item, std::string_view /*bytes*/) -> MediaContent {
        const QString database = withoutRunName(item.path);
        const auto json = trackioRowAt(files, database, item.span.offset);
        if (!json)
            return {.problems = {json.problem()}};
        const QVariantMap value = parseJsonObject(view(*json)).valueOr({}).value(key).toMap();
        if (kindOfTrackioValue(value) != item.kind)
            return {.problems = {{Problem::BadMedia}}};
        if (item.kind == MediaKind::Histogram)
            return histogramOfLists(value[u"bins"_s], value[u"values"_s]);
        if (item.kind == MediaKind::Image)
            return imagesInFiles(files, {{joinPath(parentOf(database), u"media"_s), value[u"file_path"_s].toString(),
                                          value[u"caption"_s].toString()}});
        const QVariantList rows = value[u"_value"_s].toList();
        const auto start = size_t(qMax<qsizetype>(0, json->indexOf('"' + key.toUtf8() + "\":")));
        const QStringList columns = keysInWrittenOrder(rows.value(0).toMap(), view(*json).substr(start));
        return tableOfLists(QVariantList(columns.begin(), columns.end()), rows);
    };
}

} // namespace tw

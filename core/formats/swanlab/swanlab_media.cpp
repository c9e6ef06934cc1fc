#include "formats/swanlab/swanlab_media.h"

#include "base/encoding.h"
#include "base/json.h"
#include "base/lists.h"
#include "base/paths.h"
#include "formats/common/block_scanner.h"
#include "formats/common/media_decoding.h"
#include "formats/common/wire_fields.h"

#include <QtEndian>

namespace tw {
namespace {

/// Both fields are packed: the counts as varints, and the edges as doubles.
MediaContent swanlabHistogram(std::string_view value) {
    const std::string_view packedCounts = fieldOf(value, 1).bytes;
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(packedCounts.data()),
                                                 int(packedCounts.size()));
    QList<double> counts;
    for (uint64_t count = 0; counts.size() <= kMostBuckets && input.ReadVarint64(&count);)
        counts += double(count);
    QList<double> edges;
    for (std::string_view rest = fieldOf(value, 2).bytes; rest.size() >= sizeof(double);
         rest.remove_prefix(sizeof(double)))
        edges += qFromLittleEndian<double>(rest.data());
    return histogramContent(edges, counts);
}

/// SwanLab logs a table as one of its charts.
MediaContent swanlabTable(std::string_view json) {
    const auto chart = parseJsonObject(json);
    if (!chart)
        return {.problems = {chart.problem()}};
    if (!chart->contains(u"rowData"_s))
        return {.problems = {{Problem::NotTable}}};
    const auto nameOf = [](const QVariant& column) { return column.toMap().value(u"field"_s); };
    return tableOfLists(mapped(chart->value(u"colDefs"_s).toList(), nameOf), chart->value(u"rowData"_s).toList());
}

/// In a JSON record, what would be a text's file name is the text itself.
MediaContent swanlabTexts(const FileSystem& files, const QList<NamedFile>& named, bool isJson) {
    QVariantList rows;
    Problems problems;
    qint64 size = 0;
    for (const NamedFile& file : named) {
        const Result<QByteArray> bytes = isJson ? file.name.toUtf8() : file.read(files);
        if (!bytes) {
            problems += bytes.problem();
            break;
        }
        if ((size += bytes->size()) > kMostMediaBytes) {
            problems += {.kind = Problem::TooManyRows, .amount = rows.size()};
            break;
        }
        QVariantMap row{{u"text"_s, decodeText(view(*bytes))}};
        if (!file.caption.isEmpty())
            row[u"caption"_s] = file.caption;
        rows += row;
    }
    MediaContent content = tableOfLists({u"text"_s}, rows);
    content.problems += problems;
    return content;
}

QList<NamedFile> filesOfSwanlabValue(const QString& folder, SwanlabType type, std::string_view value) {
    enum Field : quint8 { FileName = 1, Caption = 4 };
    const QString subfolder = type == SwanlabType::Image  ? u"image/"_s
                              : type == SwanlabType::Text ? u"text/"_s
                                                          : u"echarts/"_s;
    QList<NamedFile> named;
    forEachField(value, [&](const WireField& item) {
        named += NamedFile{folder, subfolder + fromUtf8(fieldOf(item.bytes, FileName).bytes),
                           fromUtf8(fieldOf(item.bytes, Caption).bytes)};
    });
    return named;
}

QList<NamedFile> filesOfSwanlabJson(const QString& folder, SwanlabType type, std::string_view record) {
    const QVariantMap data = parseJsonObject(record).valueOr({}).value(u"data"_s).toMap();
    const QVariantMap metric = data[u"metric"_s].toMap();
    const QString subfolder = type == SwanlabType::Text ? QString() : QString(data[u"kid"_s].toString() + u'/');
    const QVariantList details = metric[u"more"_s].toList();
    QList<NamedFile> named;
    for (const QVariant& name : metric[u"data"_s].toList())
        named += NamedFile{folder, subfolder + name.toString(),
                           details.value(named.size()).toMap().value(u"caption"_s).toString()};
    return named;
}

} // namespace

std::optional<SwanlabType> swanlabTypeOf(quint64 number) {
    for (const SwanlabType type : {SwanlabType::Image, SwanlabType::Text, SwanlabType::Chart, SwanlabType::Histogram}) {
        if (number == quint64(type))
            return type;
    }
    return std::nullopt;
}

std::optional<SwanlabType> swanlabTypeOf(const QString& name) {
    return name == "IMAGE"_L1     ? std::optional(SwanlabType::Image)
           : name == "TEXT"_L1    ? std::optional(SwanlabType::Text)
           : name == "ECHARTS"_L1 ? std::optional(SwanlabType::Chart)
                                  : std::nullopt;
}

MediaKind mediaKindOf(SwanlabType type) {
    return type == SwanlabType::Image       ? MediaKind::Image
           : type == SwanlabType::Histogram ? MediaKind::Histogram
                                            : MediaKind::Table;
}

MediaDecoder swanlabMediaDecoder(SwanlabType type, bool isJson) {
    return [type, isJson](const FileSystem& files, const MediaItem& item, std::string_view bytes) -> MediaContent {
        const std::string logged = BlockScanner::withoutChunkHeaders(bytes, item.span.offset);
        if (type == SwanlabType::Histogram)
            return swanlabHistogram(logged);
        const QString folder = joinPath(parentOf(item.path), u"media"_s);
        const QList<NamedFile> named = (isJson ? filesOfSwanlabJson : filesOfSwanlabValue)(folder, type, logged);
        if (named.isEmpty())
            return {.problems = {{Problem::BadMedia}}};
        if (type == SwanlabType::Chart)
            return tableInFile(files, named.first(), swanlabTable);
        return type == SwanlabType::Image ? imagesInFiles(files, named) : swanlabTexts(files, named, isJson);
    };
}

} // namespace tw

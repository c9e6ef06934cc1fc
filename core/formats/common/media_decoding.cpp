#include "formats/common/media_decoding.h"

#include "base/json.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "formats/common/image_header.h"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

MediaContent refusedMedia(Problem::Kind kind, qint64 limit = 0) {
    return {.problems = {{.kind = kind, .amount = limit}}};
}

void noteOnce(MediaContent& content, const Problem& problem) {
    if (!content.problems.contains(problem))
        content.problems += problem;
}

/// Returns false if the table is full.
bool beginTableRow(MediaContent& content) {
    const bool hasRoom = content.table.rows.size() < kMostTableRows;
    if (hasRoom)
        content.table.rows.emplaceBack();
    else
        content.problems += {.kind = Problem::TooManyRows, .amount = kMostTableRows};
    return hasRoom;
}

void setNamedCell(MediaContent& content, const QString& column, const QVariant& logged) {
    if (content.table.columns.size() < kMostTableColumns || content.table.columns.contains(column))
        content.table.setCell(column, cellOf(maskSecrets(column, logged)));
    else
        noteOnce(content, {.kind = Problem::TooManyColumns, .amount = kMostTableColumns});
}

} // namespace

MediaContent histogramContent(const QList<double>& edges, const QList<double>& counts) {
    const auto isFinite = [](double number) { return std::isfinite(number); };
    if (counts.size() > kMostBuckets)
        return refusedMedia(Problem::TooManyBuckets, kMostBuckets);
    if (counts.isEmpty())
        return {};
    if (edges.size() != counts.size() + 1 || !std::ranges::all_of(edges, isFinite) || !std::ranges::is_sorted(edges) ||
        !std::ranges::all_of(counts, isFinite) || std::ranges::min(counts) < 0)
        return refusedMedia(Problem::BadMedia);
    return {.histogram = {edges, counts}};
}

MediaContent histogramOfLists(const QVariant& edges, const QVariant& counts) {
    const auto numberOf = [](const QVariant& value) { return isNumber(value) ? value.toDouble() : qQNaN(); };
    if (counts.typeId() != QMetaType::QVariantList)
        return refusedMedia(Problem::BadMedia);
    return histogramContent(mapped(edges.toList(), numberOf), mapped(counts.toList(), numberOf));
}

bool addImage(MediaContent& content, const QByteArray& bytes, const QString& caption, const QString& path) {
    constexpr qsizetype kLongestCaption = 2000;
    std::optional<LoggedImage> image = identifyImage(bytes);
    qint64 pixels = image ? qint64(image->width) * image->height : 0;
    qint64 size = bytes.size();
    for (const LoggedImage& earlier : std::as_const(content.images)) {
        pixels += qint64(earlier.width) * earlier.height;
        size += earlier.bytes.size();
    }
    const bool hasRoom = content.images.size() + content.problems.size() < kMostImages && size <= kMostMediaBytes;
    if (!hasRoom) {
        content.problems += {.kind = Problem::TooManyImages, .amount = content.images.size()};
    } else if (!image) {
        content.problems += {Problem::NotImage, path};
    } else if (pixels > kMostPixels) {
        content.problems += {.kind = Problem::TooManyPixels, .path = path, .amount = kMostPixels};
    } else {
        image->caption = maskSecrets(caption).left(kLongestCaption);
        content.images += *image;
    }
    return hasRoom;
}

QString NamedFile::path() const { return QDir::cleanPath(joinPath(folder, QString(name).replace(u'\\', u'/'))); }

Result<QByteArray> NamedFile::read(const FileSystem& files) const {
    const QString spelt = path();
    if (name.contains(QChar()) || !isWithin(spelt, QDir::cleanPath(folder)) ||
        !isWithin(files.canonical(spelt), files.canonical(folder)))
        return Problem{Problem::OutsideRun, folder, quotable(name, 200)};
    return files.readWhole(spelt, kMostMediaBytes);
}

MediaContent imagesInFiles(const FileSystem& files, const QList<NamedFile>& named) {
    MediaContent content;
    for (const NamedFile& file : named.first(qMin<qsizetype>(named.size(), kMostImages + 1))) {
        if (const auto bytes = file.read(files); !bytes)
            content.problems += bytes.problem();
        else if (!addImage(content, *bytes, file.caption, file.path()))
            break;
    }
    return content;
}

QStringList keysInWrittenOrder(const QVariantMap& object, std::string_view json) {
    if (object.size() > kMostTableColumns)
        return object.keys();
    auto placed = mapped(
        object.keys(), [&](const QString& key) { return std::pair(json.find('"' + key.toStdString() + "\":"), key); });
    std::sort(placed.begin(), placed.end());
    return mapped(placed, &std::pair<size_t, QString>::second);
}

MediaContent tableOfLists(const QVariantList& columns, const QVariantList& rows) {
    MediaContent content;
    if (columns.size() > kMostTableColumns)
        content.problems += {.kind = Problem::TooManyColumns, .amount = kMostTableColumns};
    content.table.columns = mapped(columns.first(qMin<qsizetype>(columns.size(), kMostTableColumns)),
                                   [](const QVariant& name) { return cellOf(name).toString(); });
    for (const QVariant& row : rows) {
        if (!beginTableRow(content))
            break;
        const QVariantList cells = row.toList();
        for (qsizetype column = 0; column < qMin(cells.size(), content.table.columns.size()); ++column)
            content.table.rows.last() += cellOf(maskSecrets(content.table.columns[column], cells[column]));
        const QVariantMap members = row.toMap();
        for (auto member = members.begin(); member != members.end(); ++member)
            setNamedCell(content, member.key(), *member);
    }
    return content;
}

MediaContent tableOfJson(std::string_view json, const QString& columnsKey, const QString& rowsKey) {
    const auto document = parseJsonObject(json);
    if (!document)
        return {.problems = {document.problem()}};
    if (document->value(rowsKey).typeId() != QMetaType::QVariantList)
        return refusedMedia(Problem::BadMedia);
    return tableOfLists(document->value(columnsKey).toList(), document->value(rowsKey).toList());
}

MediaContent tableOfJsonLines(std::string_view text) {
    MediaContent content;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const bool isWhole = line.size() < text.size();
        text.remove_prefix(qMin(text.size(), line.size() + 1));
        const auto row = parseJsonObject(line);
        if (!row) {
            if (isWhole && line.find_first_not_of(" \r") != std::string_view::npos) // Else it is still being written.
                noteOnce(content, {Problem::BadMedia});
            continue;
        }
        if (!beginTableRow(content))
            break;
        for (const QString& key : content.table.columns.isEmpty() ? keysInWrittenOrder(*row, line) : row->keys())
            setNamedCell(content, key, row->value(key));
    }
    return content;
}

MediaContent tableInFile(const FileSystem& files, const NamedFile& named,
                         const std::function<MediaContent(std::string_view)>& parse) {
    const auto bytes = named.read(files);
    if (!bytes)
        return {.problems = {bytes.problem()}};
    MediaContent content = parse(view(*bytes));
    for (Problem& problem : content.problems)
        problem.path = named.path();
    return content;
}

} // namespace tw

#include "model/media_content.h"

#include <algorithm>

namespace tw {
namespace {

MediaContent decodedItem(const FileSystem& files, const MediaItem& item, const QByteArray& bytes) {
    MediaContent content = bytes.size() == item.span.length ? item.decode(files, item, view(bytes))
                                                            : MediaContent{.problems = {{Problem::BadMedia}}};
    for (Problem& problem : content.problems) {
        problem.path = problem.path.isEmpty() ? item.path : problem.path;
        problem.position = item.step;
    }
    return content;
}

} // namespace

QList<MediaContent> readMedia(const FileSystem& files, const QList<MediaItem>& items) {
    const auto isFetched = [](const MediaItem& item) {
        return item.span.length > 0 && item.span.length <= kMostMediaBytes;
    };
    QList<MediaContent> contents;
    while (contents.size() < items.size()) {
        const MediaItem& first = items[contents.size()];
        if (!isFetched(first)) {
            contents +=
                first.span.length == 0
                    ? decodedItem(files, first, {})
                    : MediaContent{
                          .problems = {{Problem::OversizedRecord, first.path, {}, first.span.offset, kMostMediaBytes}}};
            continue;
        }
        QList<Span> spans;
        qint64 bytes = 0;
        for (auto item = items.begin() + contents.size(); item != items.end(); ++item) {
            bytes += item->span.length;
            if (item->path != first.path || !isFetched(*item) || bytes > kMostMediaBytes)
                break;
            spans += item->span;
        }
        const auto parts = files.readSpans(first.path, spans);
        for (qsizetype index = 0; index < spans.size(); ++index)
            contents += parts ? decodedItem(files, items[contents.size()], parts->value(index))
                              : MediaContent{.problems = {parts.problem()}};
    }
    return contents;
}

std::pair<MediaContent, qsizetype> readNewestTables(const FileSystem& files, const MediaSeries& series) {
    constexpr qint64 kMostCharacters = 16'000'000;
    constexpr qsizetype kMostTables = 500;
    MediaContent all{.table = {{u"step"_s}}};
    QList<LoggedTable> tables;
    for (qint64 size = 0; size < kMostCharacters && tables.size() < qMin(kMostTables, series.size());) {
        const MediaContent content = readMedia(files, {series.at(series.size() - 1 - tables.size())}).first();
        for (const QVariantList& row : content.table.rows)
            size += sizeOfRow(row);
        tables.prepend(content.table);
        all.problems += content.problems;
    }
    for (qsizetype index = series.size() - tables.size(); const LoggedTable& table : std::as_const(tables)) {
        const qint64 step = series.stepAt(index++);
        for (const QVariantList& row : table.rows) {
            all.table.rows.append(QVariantList{step});
            for (qsizetype column = 0; column < qMin(row.size(), table.columns.size()); ++column) {
                if (all.table.columns.size() <= kMostTableColumns || all.table.columns.contains(table.columns[column]))
                    all.table.setCell(table.columns[column], row[column]);
            }
        }
    }
    return {all, tables.size()};
}

} // namespace tw

#pragma once

#include "base/paths.h"
#include "model/media_content.h"
#include "support/event_encoding.h"

#include <QtEndian>

// Writes media into event files, and puts what is read of them into words.
namespace tw::test {

/// Enough of a PNG to tell its size, but not to decode it.
inline QByteArray pngHeader(quint32 width, quint32 height) {
    return QByteArray("\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR", 16) + encode::littleEndian(qbswap(width)) +
           encode::littleEndian(qbswap(height)) + QByteArray(9, '\0');
}

inline QByteArray packedDoubles(const QList<double>& numbers) {
    QByteArray bytes;
    for (const double number : numbers)
        bytes += encode::littleEndian(number);
    return bytes;
}

/// `content` is the encoded fields of a summary's value, without the tag.
inline QByteArray valueRecord(double seconds, qint64 step, const QByteArray& tag, const QByteArray& content) {
    using namespace encode;
    return record(event(seconds, step, field(5, field(1, field(1, tag) + content))));
}

inline QByteArray legacyImageValue(const QByteArray& image) { return encode::field(4, encode::field(4, image)); }

inline QByteArray legacyHistogramValue(double min, double max, const QList<double>& rightEdges,
                                       const QList<double>& counts) {
    using namespace encode;
    return field(5, '\x09' + littleEndian(min) + '\x11' + littleEndian(max) + field(6, packedDoubles(rightEdges)) +
                        field(7, packedDoubles(counts)));
}

inline QString describeContent(const MediaContent& content) {
    QStringList words;
    for (qsizetype edge = 0; edge < content.histogram.edges.size(); ++edge) {
        words += QString::number(content.histogram.edges[edge], 'g', 3);
        if (edge < content.histogram.counts.size())
            words += u"[%1]"_s.arg(content.histogram.counts[edge]);
    }
    for (const LoggedImage& image : content.images)
        words += u"%1x%2 %3 %4"_s.arg(image.width).arg(image.height).arg(image.format, image.caption).trimmed();
    if (!content.table.columns.isEmpty())
        words += content.table.columns.join(u',');
    for (const QVariantList& row : content.table.rows)
        words += QVariant(row).toStringList().join(u',');
    for (Problem problem : content.problems) {
        problem.path = baseName(problem.path);
        words += describe(problem);
    }
    return words.join(u' ');
}

/// A line for each item: `TAG@STEP CONTENT`.
inline QStringList describeMedia(const FileSystem& files, const Media& media) {
    QStringList lines;
    for (auto series = media.begin(); series != media.end(); ++series) {
        QList<MediaItem> items;
        while (items.size() < series->size())
            items += series->at(items.size());
        for (qsizetype index = 0; const MediaContent& content : readMedia(files, items))
            lines +=
                u"%1@%2 %3"_s.arg(series.key().name, QString::number(items[index++].step), describeContent(content));
    }
    return lines;
}

/// One file that has the same bytes under every path.
class OneFile final : public FileSystem {
public:
    explicit OneFile(QByteArray bytes) : m_bytes(std::move(bytes)) {}

    [[nodiscard]] qint64 nowMs() const override { return 0; }
    Result<QList<FileInfo>> list(const QString& folder) const override { return Problem{Problem::Missing, folder}; }
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override {
        return QList<Result<FileInfo>>(paths.size(), FileInfo{{}, FileInfo::File, m_bytes.size()});
    }
    Result<qint64> read(const QString& /*path*/, qint64 offset, std::span<char> into) const override {
        return qint64(view(m_bytes).copy(into.data(), into.size(), size_t(qMin<qint64>(offset, m_bytes.size()))));
    }
    [[nodiscard]] QString canonical(const QString& path) const override { return path; }
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& /*path*/) const override { return std::nullopt; }

private:
    QByteArray m_bytes;
};

} // namespace tw::test

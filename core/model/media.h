#pragma once

#include "base/file_system.h"

#include <QMap>

#include <functional>

// The index of a run's histograms, images and tables. It says where they lie: model/media_content.h reads them.
namespace tw {

enum class MediaKind : quint8 { Image, Histogram, Table };

struct MediaTag {
    QString name;
    MediaKind kind = MediaKind::Image;

    bool operator==(const MediaTag&) const = default;
    bool operator<(const MediaTag& other) const { return name != other.name ? name < other.name : kind < other.kind; }
};

struct MediaContent;
struct MediaItem;

/// Makes the content from the bytes of the item's span. It may read the files that those bytes name.
using MediaDecoder = std::function<MediaContent(const FileSystem&, const MediaItem&, std::string_view bytes)>;

/// What was logged under one tag in one call.
struct MediaItem {
    MediaKind kind = MediaKind::Image;
    qint64 step = 0;
    qint64 timeMs = 0; ///< When it was logged, or 0.
    QString path = {};
    Span span = {}; ///< Has no length if the decoder reads by itself.
    MediaDecoder decode = {};

    /// True if the two have the same content.
    bool operator==(const MediaItem& other) const {
        return kind == other.kind && step == other.step && timeMs == other.timeMs && path == other.path &&
               span.offset == other.span.offset && span.length == other.span.length;
    }
};

/// The items of one tag, in the order in which they were logged. Each takes 32 bytes, and copies share them.
class MediaSeries {
public:
    /// The items that are added next lie in this file.
    void beginFile(MediaKind kind, const QString& path, MediaDecoder decode);
    void add(qint64 step, qint64 timeMs, const Span& span = {});
    /// For a parser, which does not know the path of its file while it reads.
    void setPath(const QString& path);
    /// Adds the items of another file, which replace those with the same steps.
    void merge(const MediaSeries& later);
    void removeIf(const std::function<bool(qint64 step, qint64 timeMs)>& isRemoved);

    [[nodiscard]] bool isEmpty() const { return m_entries.isEmpty(); }
    [[nodiscard]] qsizetype size() const { return m_entries.size(); }
    [[nodiscard]] qint64 stepAt(qsizetype index) const { return m_entries[index].step; }
    [[nodiscard]] MediaItem at(qsizetype index) const;

private:
    struct File {
        MediaKind kind = MediaKind::Image;
        QString path;
        MediaDecoder decode;
    };
    struct Entry {
        qint64 step = 0;
        qint64 timeMs = 0;
        qint64 offset = 0;
        qint32 length = 0;
        qint32 file = 0; ///< An index into m_files.
    };

    QList<File> m_files;
    QList<Entry> m_entries;
};

/// No series is empty.
using Media = QMap<MediaTag, MediaSeries>;

/// See MediaSeries::merge().
void mergeMedia(Media& media, const Media& later);
/// Drops what a launch logged from the step on at which the next one began. A tag that went beyond the launch's
/// `lastStep` counts something else than steps, and is left alone.
void resumeMediaAt(Media& media, qint64 firstStep, qint64 lastStep);

} // namespace tw

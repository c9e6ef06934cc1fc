#pragma once

#include "model/logged_table.h"
#include "model/media.h"

namespace tw {

// The limits for one item. docs/reference/media.md states them.
constexpr qint64 kMostMediaBytes = 64 * kMiB;
constexpr qint64 kMostPixels = 32'000'000; ///< Of all its images together.
constexpr qint64 kMostImages = 256;
constexpr qint64 kMostBuckets = 10'000;
constexpr qint64 kMostTableRows = 200'000;
constexpr qint64 kMostTableColumns = 500;

struct Histogram {
    QList<double> edges = {};  ///< Finite, never falling, and one more than the counts unless both are empty.
    QList<double> counts = {}; ///< Finite and not negative.
};

/// An image as it was logged, not decoded.
struct LoggedImage {
    QByteArray bytes;
    QByteArray format; ///< `png`, `jpeg`, `gif` or `bmp`, by its first bytes.
    int width = 0;
    int height = 0;
    QString caption = {}; ///< With secrets masked.
};

/// What an item holds. Only the member for its kind is filled, with as much as could be read.
struct MediaContent {
    Histogram histogram = {};
    QList<LoggedImage> images = {};
    LoggedTable table = {};
    Problems problems = {};
};

/// Reads the items, which may block. Those that lie in one file take one round trip on a remote host.
[[nodiscard]] QList<MediaContent> readMedia(const FileSystem& files, const QList<MediaItem>& items);

/// The rows of the newest tables in one, with a column for the step. It takes steps until it has about 16 million
/// characters, and gives the number of items that it has taken.
[[nodiscard]] std::pair<MediaContent, qsizetype> readNewestTables(const FileSystem& files, const MediaSeries& series);

} // namespace tw

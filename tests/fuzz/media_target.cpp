// The target for histograms, images and tables.
#include "analysis/plots/histogram_bars.h"
#include "formats/common/media_decoding.h"
#include "formats/events/event_file.h"
#include "formats/swanlab/swanlab_file.h"
#include "formats/wandb/wandb_file.h"
#include "fuzz/targets.h"
#include "support/logger_files.h"
#include "support/media_files.h"

namespace tw::fuzz {
namespace {

void checkContent(const MediaContent& content) {
    const Histogram even = withEvenBuckets(content.histogram, 16);
    for (const Histogram& histogram : {content.histogram, even})
        insist(histogram.counts.isEmpty() || histogram.edges.size() == histogram.counts.size() + 1,
               "each bucket has two edges");
    for (const LoggedImage& image : content.images)
        insist(image.width > 0 && qint64(image.width) * image.height <= kMostPixels, "an image keeps to the limit");
    for (const QVariantList& row : content.table.rows)
        insist(row.size() <= content.table.columns.size(), "each cell has a column");
}

template <typename Kind>
void readMediaOf(const QByteArray& file) {
    const test::OneFile files(file);
    const auto mediaIn = [&](size_t piece) {
        Kind parser;
        (void)test::parsedInPieces(parser, view(file), piece);
        Media media;
        for (const Launch& launch : parser.records({u"/run/file"_s}).launches)
            mergeMedia(media, launch.media);
        return media;
    };
    const Media whole = mediaIn(size_t(file.size()));
    insist(test::describeMedia(files, whole) == test::describeMedia(files, mediaIn(1 + size_t(file.size()) / 3)),
           "media are the same wherever the file is cut");
    for (const MediaSeries& series : whole)
        checkContent(readMedia(files, {series.at(0)}).first());
}

} // namespace

/// Reads the input as one record of each logger, as an image, and as a table.
void media(std::string_view input) {
    const QByteArray bytes = toBytes(input);
    readMediaOf<EventFile>(encode::record(bytes));
    readMediaOf<WandbFile>(test::blockFile(test::kWandbSignature, {bytes}));
    readMediaOf<SwanlabFile>(test::blockFile(test::kSwanlabSignature, {bytes}));
    MediaContent image;
    addImage(image, bytes);
    for (const MediaContent& content : {image, tableOfJson(input), tableOfJsonLines(input)})
        checkContent(content);
}

} // namespace tw::fuzz

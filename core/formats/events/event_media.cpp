#include "formats/events/event_media.h"

#include "formats/common/media_decoding.h"
#include "formats/common/wire_fields.h"

#include <QtEndian>

#include <event.pb.h>

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

/// Its buckets reach far beyond the data, so the empty outer ones are dropped and the others end at the extremes.
MediaContent legacyHistogram(const std::string& encoded) {
    wire::Histogram logged;
    if (!logged.ParseFromString(encoded) || logged.right_edges_size() != logged.counts_size())
        return {.problems = {{Problem::BadMedia}}};
    int first = 0;
    int end = logged.counts_size();
    while (first < end && logged.counts(first) == 0)
        ++first;
    while (first < end && logged.counts(end - 1) == 0)
        --end;
    QList<double> edges{logged.min()};
    QList<double> counts;
    for (int index = first; index < end; ++index) {
        edges += std::max(logged.min(), std::min(logged.right_edges(index), logged.max()));
        counts += logged.counts(index);
    }
    return histogramContent(edges, counts);
}

template <typename Number>
QList<double> packedNumbers(const std::string& content) {
    QList<double> numbers;
    for (size_t at = 0; at + sizeof(Number) <= content.size(); at += sizeof(Number))
        numbers += qFromLittleEndian<Number>(content.data() + at);
    return numbers;
}

/// Each row is a bucket's left edge, right edge and count.
MediaContent tensorHistogram(const wire::Tensor& tensor) {
    constexpr int kFloatType = 1;
    constexpr int kDoubleType = 2;
    const QList<double> numbers =
        tensor.type() == kFloatType
            ? packedNumbers<float>(tensor.content()) + QList<double>(tensor.floats().begin(), tensor.floats().end())
            : packedNumbers<double>(tensor.content()) + QList<double>(tensor.doubles().begin(), tensor.doubles().end());
    if ((tensor.type() != kFloatType && tensor.type() != kDoubleType) || numbers.size() % 3 != 0)
        return {.problems = {{Problem::BadMedia}}};
    QList<double> edges;
    QList<double> counts;
    for (qsizetype row = 0; row < numbers.size(); row += 3) {
        edges += numbers[row];
        counts += numbers[row + 2];
    }
    return histogramContent(edges << numbers.value(numbers.size() - 2), counts);
}

} // namespace

std::vector<std::string_view> encodedValuesOf(std::string_view payload) {
    std::vector<std::string_view> values;
    forEachField(fieldOf(payload, wire::Event::kSummaryFieldNumber).bytes, [&](const WireField& field) {
        if (field.number == wire::Summary::kValuesFieldNumber && field.bytes.data())
            values.push_back(field.bytes);
    });
    return values;
}

MediaContent decodeEventMedia(const FileSystem& /*files*/, const MediaItem& item, std::string_view value) {
    wire::Value logged;
    if (!logged.ParseFromArray(value.data(), int(value.size())))
        return {.problems = {{Problem::BadMedia}}};
    if (item.kind == MediaKind::Histogram)
        return logged.has_tensor() ? tensorHistogram(logged.tensor()) : legacyHistogram(logged.histogram());
    MediaContent content;
    if (!logged.has_tensor()) {
        constexpr int kEncodedImage = 4;
        addImage(content, toBytes(fieldOf(logged.image(), kEncodedImage).bytes));
    }
    constexpr int kFirstImage = 2; // After the width and the height.
    for (int index = kFirstImage; index < logged.tensor().strings_size(); ++index) {
        if (!addImage(content, toBytes(logged.tensor().strings(index))))
            break;
    }
    return content;
}

} // namespace tw

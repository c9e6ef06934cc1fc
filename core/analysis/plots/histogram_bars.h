#pragma once

#include "model/media_content.h"

// Within a bucket, values are taken to be spread evenly.
namespace tw {

/// How many values the histogram has counted.
[[nodiscard]] double totalOf(const Histogram& histogram);
/// The value below which that share of the values lies. NaN if there are none.
[[nodiscard]] double quantileOf(const Histogram& histogram, double share);

/// A histogram whose buckets are equally wide, so that their heights can be compared. It is the one that is given, if
/// that has such buckets and no more than `most`. If all values are the same, it is one bucket with no width.
[[nodiscard]] Histogram withEvenBuckets(const Histogram& histogram, int most);

} // namespace tw

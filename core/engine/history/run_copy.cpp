#include "engine/history/run_copy.h"

#include "analysis/plots/layouts.h"
#include "engine/history/run_archive.h"

#include <QtEndian>

namespace tw {
namespace {

/// Raise this whenever a field, or the order of a stored enumeration, changes. Other copies are then made anew.
constexpr quint8 kRunCopyVersion = 1;
constexpr qint64 kLargestUnpackedCopy = 64 * kMiB;
constexpr qsizetype kMostCopiedTags = 300;
constexpr size_t kMostCopiedTails = 8;

/// At most about 2,000 points: the first, the last 200, and the lowest and highest of each stretch between.
Series withFewerPoints(const Series& line) {
    constexpr qint64 kExactEnd = 200;
    constexpr qint64 kStretches = 900;
    const qint64 thinned = line.size() - kExactEnd;
    if (thinned <= 2 * kStretches)
        return line;
    SeriesWriter kept;
    for (qint64 stretch = 0; stretch < kStretches; ++stretch) {
        const qint64 begin = thinned * stretch / kStretches;
        const qint64 end = thinned * (stretch + 1) / kStretches;
        Extent missing = line.extent(begin, end);
        bool isFirst = stretch == 0;
        line.forEach(begin, end, [&](const Point& point) {
            const bool isLow = point.value == missing.min;
            const bool isHigh = point.value == missing.max;
            const bool isFault = !std::isfinite(point.value) && std::exchange(missing.hasNonFinite, false);
            missing.min = isLow ? qQNaN() : missing.min;
            missing.max = isHigh ? qQNaN() : missing.max;
            if (std::exchange(isFirst, false) || isLow || isHigh || isFault)
                kept.append(point);
        });
    }
    kept.series().append(line, thinned, line.size());
    return kept.series();
}

Curves copiedCurvesOf(const RunDetail& run) {
    Curves copied;
    for (const QString& tag : run.roles.values() + run.curves.keys()) {
        if (copied.size() == kMostCopiedTags || copied.contains(tag) || !run.curves.contains(tag))
            continue;
        const Curve curve = run.curves[tag];
        Curve& copy = copied[tag] = {.line = withFewerPoints(curve.line), .resumes = curve.resumes};
        for (const Series& tail : std::span(curve.abandoned).last(qMin(curve.abandoned.size(), kMostCopiedTails)))
            copy.abandoned.push_back(withFewerPoints(tail));
    }
    return copied;
}

void transferDetails(RunArchive& archive, RunDetail& run) {
    archive(run.launches, run.curves, run.roles, run.arguments, run.results, run.efficiency, run.estimates,
            run.shownLog, run.hasValidationSet);
}

QByteArray packed(const std::function<void(RunArchive&)>& transfer) {
    QByteArray bytes;
    RunArchive archive(bytes, QIODevice::WriteOnly);
    transfer(archive);
    return char(kRunCopyVersion) + qCompress(bytes, 1);
}

/// The checksum of the compression shows any damage before a field is read.
bool unpack(const QByteArray& stored, const std::function<void(RunArchive&)>& transfer) {
    if (stored.size() < 6 || stored[0] != char(kRunCopyVersion) ||
        qFromBigEndian<quint32>(stored.constData() + 1) > kLargestUnpackedCopy)
        return false;
    QByteArray bytes = qUncompress(stored.mid(1));
    RunArchive archive(bytes, QIODevice::ReadOnly);
    transfer(archive);
    return archive.isSound();
}

} // namespace

QByteArray packSummary(const RunSummary& run) {
    RunSummary copy = run;
    return packed([&](RunArchive& archive) { archive(copy); });
}

QByteArray packDetails(const RunDetail& run) {
    RunDetail copy = run;
    copy.curves = copiedCurvesOf(run);
    return packed([&](RunArchive& archive) { transferDetails(archive, copy); });
}

SummaryPtr unpackRun(const QByteArray& summary, const QByteArray& details) {
    RunSummary brief;
    if (!unpack(summary, [&](RunArchive& archive) { archive(brief); }))
        return nullptr;
    const auto run = std::make_shared<RunDetail>(brief);
    if (!unpack(details, [&](RunArchive& archive) { transferDetails(archive, *run); }))
        return std::make_shared<const RunSummary>(brief);
    run->plots = overviewOf(run->taskType, run->curves, run->roles);
    return run;
}

} // namespace tw

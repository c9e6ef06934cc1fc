#include "runs/own_checkpoints.h"

#include "base/documents.h"
#include "base/paths.h"
#include "runs/gap_filling.h"
#include "runs/run_grouping.h"

namespace tw {
namespace {

/// Reads only the end of the Trainer's state file, which holds the whole history and can have megabytes.
std::optional<Point> lastLossIn(const Host& host, const Checkpoint& checkpoint) {
    constexpr qint64 kTail = 32 * kKiB;
    const FileInfo file = host.stat(joinPath(checkpoint.path, u"trainer_state.json"_s)).valueOr({});
    const QByteArray text =
        file.size > 0 ? host.readRange(file.path, qMax<qint64>(0, file.size - kTail), kTail).valueOr({}) : QByteArray();
    const qsizetype key = text.lastIndexOf("\"loss\":");
    const qsizetype begin = key < 0 ? -1 : text.lastIndexOf('{', key);
    const qsizetype end = key < 0 ? -1 : text.indexOf('}', key);
    if (begin < 0 || end < 0)
        return std::nullopt;
    const QVariantMap entry = parseJsonObject(view(text.mid(begin, end - begin + 1))).valueOr({});
    const QVariant step = entry.value(u"step"_s);
    const QVariant loss = entry.value(u"loss"_s);
    return isNumber(step) && isNumber(loss) ? std::optional(Point{step.toLongLong(), loss.toDouble()}) : std::nullopt;
}

} // namespace

Checkpoints OwnCheckpoints::among(const Host& host, const Checkpoints& all, const MergedRunData& merged) {
    constexpr qint64 kFileClockTickMs = 10; // File times come from a coarser clock than other times do.
    const Series loss = merged.run.curves.value(u"train/loss"_s).line;
    const auto before = std::exchange(m_lastLosses, {});
    Checkpoints own;
    for (const Checkpoint& checkpoint : all) {
        const std::pair key(checkpoint.path, checkpoint.modifiedMs);
        const std::optional<Point> saved = m_lastLosses[key] =
            before.contains(key) ? before.at(key) : lastLossIn(host, checkpoint);
        const qint64 index = saved ? loss.lowerBound(saved->step) : loss.size();
        const bool isComparable = saved && index < loss.size() && loss.at(index).step == saved->step;
        const bool isInItsTime = checkpoint.modifiedMs >= merged.beganMs - kFileClockTickMs &&
                                 (merged.nextBeganMs == 0 || checkpoint.modifiedMs < merged.nextBeganMs);
        // Had this run saved it, its state file would have brought the curve that far. Only a resume goes back.
        const Launches& launches = merged.run.launches;
        const auto cameThatFar = [&](const Launch& launch) { return launch.lastStep() >= checkpoint.step; };
        const bool isAhead =
            saved && index == loss.size() && startsAfresh(launches.front()) &&
            (launches.size() == 1 || (launches.back().firstStep() && std::ranges::none_of(launches, cameThatFar)));
        if (isComparable ? isSameFigure(loss.at(index).value, saved->value) : isInItsTime && !isAhead)
            own += checkpoint;
    }
    return own;
}

} // namespace tw

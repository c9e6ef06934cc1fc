#include "model/launch.h"

#include "base/json.h"
#include "base/paths.h"

#include <QDir>

namespace tw {

const ConsoleLaunch& Launch::console() const {
    static const ConsoleLaunch blank;
    return log ? *log : blank;
}

QString Launch::mainTag() const {
    if (points.size() == 1)
        return tw::mainTag(points.front().curves);
    Curves candidates;
    for (const Section& section : points) {
        const QString tag = section.isAfterTraining ? QString() : tw::mainTag(section.curves);
        if (!tag.isEmpty() && !candidates.contains(tag))
            candidates[tag].line = section.curves[tag].line;
    }
    return tw::mainTag(candidates);
}

Series Launch::line(const QString& tag) const {
    Series line;
    for (const Section& section : points) {
        if (const auto curve = section.curves.find(tag); curve != section.curves.end() && !section.isAfterTraining)
            line.append(curve->line, line.isEmpty() ? 0 : curve->line.upperBound(line.last().step), curve->line.size());
    }
    return line;
}

std::optional<qint64> Launch::lastStep() const {
    return std::max({mainLine().lastStep(), progress.step, console().step});
}

std::optional<Point> Launch::trainingEndPoint() const {
    // A Trainer that counts tokens logs train_runtime with every loss, so that tag does not mark the end.
    const bool countsTokens = !line(u"train/train_tokens_per_second"_s).isEmpty();
    const Series record = line(countsTokens ? u"train/train_loss"_s : u"train/train_runtime"_s);
    return record.isEmpty() ? std::nullopt : std::optional(record.last());
}

bool Launch::isWrittenBy(const EventWriterName& process) const {
    return process.pid && std::ranges::any_of(writers, [&](const EventWriterName& writer) {
               return writer.pid == process.pid && writer.isFrom(process.machine);
           });
}

Series lineOf(const Launches& launches, const QString& tag) {
    Curve curve;
    for (const Launch& launch : launches)
        curve.continueWith(launch.line(tag));
    return curve.line;
}

bool differInDefiningSetting(const QVariantMap& one, const QVariantMap& other) {
    static const QStringList defining =
        u"learning_rate lr seed weight_decay beta pref_beta lora_rank lora_r num_layers hidden_size model "
        u"model_name_or_path dataset dataset_name data_path stage rlhf_type"_s.split(u' ');
    return std::ranges::any_of(defining, [&](const QString& name) {
        const QVariant ours = one.value(name);
        const QVariant theirs = other.value(name);
        if (isNumber(ours) && isNumber(theirs)) // One may have been stored as a 32-bit float.
            return float(qBound(-1e30, ours.toDouble(), 1e30)) != float(qBound(-1e30, theirs.toDouble(), 1e30));
        const auto nameOf = [](const QVariant& path) { return baseName(cleanWrittenPath(path.toString())); };
        return ours.typeId() == QMetaType::QString && theirs.typeId() == QMetaType::QString &&
               nameOf(ours) != nameOf(theirs);
    });
}

} // namespace tw

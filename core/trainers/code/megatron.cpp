#include "base/documents.h"
#include "base/paths.h"
#include "trainers/checkpoint_layouts.h"
#include "trainers/profile.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Visits each `key: number` between bars. Forks add, rename and reorder them.
template <typename Visit>
void forEachField(std::string_view fields, Visit visit) {
    for (size_t end = 0; (end = fields.find('|')) != std::string_view::npos; fields.remove_prefix(end + 1)) {
        const std::string_view field = fields.substr(0, end);
        const size_t colon = field.rfind(':');
        if (const auto value = colon == std::string_view::npos ? std::nullopt : printedNumber(field.substr(colon + 1)))
            visit(withoutBlanks(field.substr(0, colon)), *value);
    }
}

std::optional<qint64> asCount(double value) {
    return value >= 0 && value < 1e18 ? std::optional(qint64(value)) : std::nullopt;
}

bool readIteration(std::string_view line, ConsoleFigures& report) {
    static const RE2 head(R"(^(?:\[([\d :.-]{19,26})\] )?iteration +(\d{1,15})/ *(\d{1,15}) \|)");
    static const std::map<std::string_view, std::string_view> eventTags{
        {"learning rate", "learning-rate"},
        {"global batch size", "batch-size"},
        {"loss scale", "loss-scale"},
        {"grad norm", "grad-norm"},
        {"num zeros", "num-zeros"},
        {"params norm", "params-norm"},
        {"throughput per GPU (TFLOP/s/GPU)", "throughput"},
        {"TFLOPs", "throughput"}};
    std::string stamp;
    qint64 total = 0;
    Timeline::Interval interval;
    if (!RE2::PartialMatch(line.substr(0, line.find('|') + 1), head, &stamp, &interval.iteration, &total))
        return false;
    interval.endTime = printedTime(stamp);
    forEachField(line, [&](std::string_view key, double value) {
        const auto renamed = eventTags.find(key);
        std::string_view tag = renamed == eventTags.end() ? key : renamed->second;
        if (key.starts_with("elapsed time per iteration")) {
            interval.millisecondsEach = key.ends_with("(s)") ? value * 1000 : value;
            tag = "iteration-time";
            value = interval.millisecondsEach / 1000;
        }
        if (key == "number of nan iterations" && value > 0 && !contains(line, "lm loss")) // A NaN loss is left out.
            report.add(interval.iteration, "lm loss", qQNaN(), interval.endTime.value_or(0));
        interval.samples = key == "consumed samples" ? asCount(value) : interval.samples;
        interval.batchSize = tag == "batch-size" ? asCount(value) : interval.batchSize;
        interval.tflopsPerGpu = tag == "throughput" ? value : interval.tflopsPerGpu;
        report.add(interval.iteration, tag, value, interval.endTime.value_or(0));
    });
    report.latest = {.step = interval.iteration, .maxSteps = total, .secondsPerStep = interval.millisecondsEach / 1000};
    Timeline& timeline = report.timeline;
    if (!timeline.intervals.empty() && interval.iteration < timeline.intervals.back().iteration)
        report.beginLaunch(std::nullopt); // A launch whose arguments went to another file.
    timeline.targetIterations = total;
    timeline.repeatsFirstIteration = stamp.size() > 19;
    if (timeline.intervals.empty() || interval.iteration > timeline.intervals.back().iteration)
        timeline.add(interval);
    return true;
}

bool readValidation(std::string_view line, ConsoleFigures& report) {
    static const RE2 head(R"(^(validation\S*) loss at (?:iteration (\d{1,15}))?([^|]*)\|)");
    std::string set;
    std::string iteration;
    std::string remark;
    if (!RE2::PartialMatch(line, head, &set, &iteration, &remark))
        return false;
    const qint64 step = printedCount(iteration).value_or(report.latest.step.value_or(0));
    set = contains(remark, "test") ? "test" : set;
    forEachField(line, [&](std::string_view key, double value) {
        if (const size_t blank = key.rfind(' '); key.ends_with(" value") || key.ends_with(" PPL"))
            report.add(step, std::string(key.substr(0, blank + 1)) + set + (key.ends_with("PPL") ? " ppl" : ""), value,
                       0);
    });
    return true;
}

bool readArguments(std::string_view line, ConsoleFigures& report) {
    // GPT-NeoX ends each row with whether the value is the default.
    static const RE2 row(R"(^(\w+) (?:\.+ ?)?(.*?)(?:\.{2,}(?:updated|default))?$)");
    if (line.starts_with("---") && contains(line, " arguments --")) {
        report.isInsideSettings = !contains(line, "end of");
        if (report.isInsideSettings) {
            report.settings.clear();
            report.beginLaunch(0);
        }
        return report.settings.contains(u"num_layers"_s);
    }
    std::string name;
    std::string value;
    if (report.isInsideSettings && (contains(line, " .") || line.find(' ') >= 48) &&
        RE2::PartialMatch(line, row, &name, &value))
        report.settings[QString::fromStdString(name)] = printedSetting(QString::fromStdString(value));
    return false;
}

/// Saves are paired with their ends by iteration, since asynchronous ones may end in any order.
bool readCheckpoint(std::string_view line, ConsoleFigures& report) {
    static const RE2 saving(R"(^(?:\[([^\]]*)\] +)?(saving|successfully saved|scheduled an async) checkpoint )"
                            R"((?:from|at|save at) iteration +(\d{1,15}) to )");
    static const RE2 loaded(R"(successfully loaded checkpoint from .* at iteration +(\d{1,15}))");
    Timeline& timeline = report.timeline;
    qint64 iteration = 0;
    std::string stamp;
    std::string event;
    if (RE2::PartialMatch(line, saving, &stamp, &event, &iteration)) {
        Timeline::Save& save = timeline.saveOf(iteration);
        save.isDurable = save.isDurable || event == "successfully saved";
        if (event == "saving")
            save.startTime = printedTime(stamp);
        else if (!save.releaseTime)
            save.releaseTime = printedTime(stamp);
        return true;
    }
    if (!RE2::PartialMatch(line, loaded, &iteration))
        return false;
    timeline.firstIteration = report.settings.value(u"finetune"_s).toBool() ? 0 : iteration;
    return true;
}

/// A row of a timer block, or the one line of old releases. The slowest rank's time counts.
void readTimer(std::string_view line, ConsoleFigures& report) {
    static const RE2 timer(R"((?:^|time \(ms\) \| )(save-checkpoint|evaluate)(?: \.+)?: (?:\([\d.]+, )?([\d.]+))");
    Timeline& timeline = report.timeline;
    std::string name;
    double milliseconds = 0;
    if (!RE2::PartialMatch(line, timer, &name, &milliseconds))
        return;
    const qint64 iteration = report.latest.step.value_or(0);
    if (name == "evaluate" && !timeline.isLoopOver) {
        timeline.validations.push_back({iteration, milliseconds});
    } else if (name != "evaluate") {
        // The timer comes from the last rank, and may get into the file before rank 0's line on the same save.
        if (timeline.saves.empty() || timeline.saves.back().blockingMilliseconds)
            timeline.saves.push_back({.iteration = iteration});
        timeline.saves.back().blockingMilliseconds = milliseconds;
    }
}

bool readMark(std::string_view line, ConsoleFigures& report) {
    static const RE2 mark(R"(^\[([^\]]*)\] datetime: ([\d-]{10} [\d:.]{8,15}))");
    Timeline& timeline = report.timeline;
    std::string text;
    std::string stamp;
    if (!RE2::PartialMatch(line, mark, &text, &stamp))
        return false;
    const std::optional<double> time = printedTime(stamp);
    if (time && *time < timeline.startTime.value_or(*time + 1))
        timeline.startTime = time;
    if (text == "before the start of training step")
        timeline.loopStartTime = time;
    timeline.isLoopOver = timeline.isLoopOver || text == "after training is done";
    return true;
}

std::optional<QVariantMap> megatronArgumentsIn(const Texts& texts) {
    constexpr auto kSuffix = "/text_summary"_L1;
    if (!texts.contains("num_layers"_L1 + kSuffix) || !texts.contains("train_iters"_L1 + kSuffix))
        return std::nullopt;
    QVariantMap settings;
    for (auto text = texts.begin(); text != texts.end(); ++text) {
        if (text.key().endsWith(kSuffix) && !text->isEmpty())
            settings[text.key().chopped(kSuffix.size())] = printedSetting(text->last().text);
    }
    return settings;
}

std::vector<Timeline> readProgressFile(std::string_view text) {
    static const RE2 row(
        R"(^([\d-]{10} [\d:]{8})\t.*?\t(Starting job|Sav\w+ (?:async )?checkpoint)(?:\tIteration: (\d{1,15}))?)");
    static const RE2 operations(R"(Floating-point operations: (\S+))");
    std::vector<Timeline> launches;
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        const std::string_view line = text.substr(0, end);
        std::string stamp;
        std::string event;
        std::string iteration;
        if (!RE2::PartialMatch(line, row, &stamp, &event, &iteration))
            continue;
        if (event == "Starting job" || launches.empty())
            launches.push_back({.startTime = printedTime(stamp)});
        if (const auto number = printedCount(iteration)) {
            Timeline::Save& save = launches.back().saveOf(*number);
            save.isDurable = save.isDurable || event.starts_with("Saved");
            if (double count = 0; RE2::PartialMatch(line, operations, &count)) {
                save.totalTflop = count / 1e12;
                save.releaseTime = printedTime(stamp);
            }
        }
    }
    return launches;
}

bool readMegatronLine(std::string_view line, ConsoleFigures& report) {
    if (readArguments(line, report))
        return true;
    if (contains(line, "iteration ") && (readIteration(line, report) || readCheckpoint(line, report)))
        return true;
    if (contains(line, "save-checkpoint") || contains(line, "evaluate"))
        readTimer(line, report);
    return (line.starts_with("validation") && readValidation(line, report)) ||
           (contains(line, "] datetime: ") && readMark(line, report));
}

/// Megatron's distributed format writes its metadata last. The older one is whole once the tracker file names it.
bool isClosedMegatron(const FileSystem& host, const CheckpointFiles& files, const Checkpoint& checkpoint) {
    if (files.hasAny(uR"(\.distcp$|common\.pt$)"_s))
        return files.has(uR"((^|/)(\.metadata|metadata\.json)$)"_s) &&
               (files.has(uR"((^|/)\.metadata$)"_s) || !files.hasAny(uR"(\.distcp$)"_s));
    const QString name = QLatin1StringView(kTrackerFile);
    const QString tracker = joinPath(files.all().contains(name) ? checkpoint.path : parentOf(checkpoint.path), name);
    return files.has(uR"(\.pt$)"_s) && trackedStep(host, tracker) >= checkpoint.step;
}

/// ms-swift's Megatron writes Megatron's own files, then safetensors, and then a merged copy of an adapter.
void judgeMegatronCheckpoint(Checkpoint& checkpoint, const CheckpointFiles& files, const Checkpoint* /*earlier*/) {
    const FileSystem& host = files.host();
    const bool isSwift = !baseName(checkpoint.path).startsWith("iter_"_L1);
    const QVariantMap settings =
        readDocument(host, joinPath(isSwift ? checkpoint.path : parentOf(checkpoint.path), u"args.json"_s)).valueOr({});
    const QString tuner = settings.value(u"tuner_type"_s, settings.value(u"train_type"_s)).toString();
    checkpoint.isAdapter = checkpoint.isAdapter || (!tuner.isEmpty() && tuner != "full"_L1);
    checkpoint.isClosed = isClosedMegatron(host, files, checkpoint);
    checkpoint.condition = checkpoint.isClosed ? Checkpoint::Resumable : Checkpoint::Incomplete;
    if (!isSwift)
        return;
    const bool merges = checkpoint.isAdapter && settings.value(u"merge_lora"_s).toBool();
    const bool hasMerged = merges && CheckpointFiles(host, checkpoint.path + "-merged"_L1).hasWholeModel();
    // With no optimizer to save, only safetensors hold the weights.
    if (!checkpoint.isClosed && files.matching(uR"(^iter_\d+/)"_s).size() == 1 && files.has(uR"(/common\.pt$)"_s)) {
        checkpoint.isClosed = checkpoint.hasModelFiles || hasMerged;
        checkpoint.condition = checkpoint.isClosed ? Checkpoint::WeightsOnly : Checkpoint::Incomplete;
        checkpoint.lack = Checkpoint::Weights;
    }
    if (settings.value(u"save_safetensors"_s).toBool())
        checkpoint.isClosed = checkpoint.isClosed && (merges ? hasMerged : checkpoint.hasModelFiles);
}

} // namespace

TrainerCode megatronCode() {
    return {.settingsIn = {megatronArgumentsIn},
            .readLine = {readMegatronLine},
            .readProgress = {readProgressFile},
            .judgeCheckpoint = {judgeMegatronCheckpoint}};
}

} // namespace tw

#include "trainers/megatron.h"

#include "base/paths.h"
#include "trainers/console_report.h"

#include <QDateTime>

#include <re2/re2.h>

namespace tw {
namespace {

std::optional<double> localSeconds(const std::string& stamp) {
    const QDateTime time = QDateTime::fromString(QString::fromStdString(stamp).replace(u' ', u'T'), Qt::ISODateWithMs);
    return time.isValid() ? std::optional(double(time.toMSecsSinceEpoch()) / 1000) : std::nullopt;
}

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

bool readIteration(std::string_view line, ConsoleReport& report) {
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
    interval.endTime = stamp.empty() ? std::nullopt : localSeconds(stamp);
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

bool readValidation(std::string_view line, ConsoleReport& report) {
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
            report.add(step, std::string(key.substr(0, blank + 1)) + set + (key.ends_with("PPL") ? " ppl" : ""), value);
    });
    return true;
}

bool readArguments(std::string_view line, ConsoleReport& report) {
    static const RE2 row(R"(^(\w+) (?:\.+ ?)?(.*)$)");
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
bool readCheckpoint(std::string_view line, ConsoleReport& report) {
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
            save.startTime = localSeconds(stamp);
        else if (!save.releaseTime)
            save.releaseTime = localSeconds(stamp);
        return true;
    }
    if (!RE2::PartialMatch(line, loaded, &iteration))
        return false;
    timeline.firstIteration = report.settings.value(u"finetune"_s).toBool() ? 0 : iteration;
    return true;
}

/// A row of a timer block, or the one line of old releases. The slowest rank's time counts.
void readTimer(std::string_view line, ConsoleReport& report) {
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

bool readMark(std::string_view line, ConsoleReport& report) {
    static const RE2 mark(R"(^\[([^\]]*)\] datetime: ([\d-]{10} [\d:.]{8,15}))");
    Timeline& timeline = report.timeline;
    std::string text;
    std::string stamp;
    if (!RE2::PartialMatch(line, mark, &text, &stamp))
        return false;
    const std::optional<double> time = localSeconds(stamp);
    if (time && *time < timeline.startTime.value_or(*time + 1))
        timeline.startTime = time;
    if (text == "before the start of training step")
        timeline.loopStartTime = time;
    timeline.isLoopOver = timeline.isLoopOver || text == "after training is done";
    return true;
}

} // namespace

std::optional<Invocation> MegatronTrainer::recognise(const Program& program) const {
    const auto has = [&](QLatin1StringView flag) {
        return std::ranges::any_of(program.arguments,
                                   [&](const QString& word) { return word.section(u'=', 0, 0) == flag; });
    };
    // Forks rename the script, so its flags decide.
    if (program.interpreter.isEmpty() || !program.path.endsWith(".py"_L1) || !has("--micro-batch-size"_L1) ||
        !(has("--train-iters"_L1) || has("--train-samples"_L1)))
        return std::nullopt;
    return Invocation{false, {}, program.arguments};
}

JobPlan MegatronTrainer::planOf(const Invocation& /*invocation*/, const Flags& flags) const {
    JobPlan plan;
    plan.taskType = flagValue(flags, u"sft"_s).toBool() ? u"sft"_s : u"pt"_s;
    plan.loggingDir = flagValue(flags, u"tensorboard_dir"_s).toString();
    plan.outputDir = plan.loggingDir.isEmpty() ? flagValue(flags, u"save"_s).toString() : plan.loggingDir;
    return plan;
}

RunPlan MegatronTrainer::planOf(const QVariantMap& settings) const {
    RunPlan plan;
    plan.taskType = settings.value(u"sft"_s).toBool() ? u"sft"_s : u"pt"_s;
    if (const qint64 steps = settings.value(u"train_iters"_s).toLongLong(); steps > 0)
        plan.maxSteps = steps;
    plan.endsWithItsLastStep = true;
    return plan;
}

RunFiles MegatronTrainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                  const QVariantMap& settings) const {
    return genericTrainer().filesOf(host, folder, entries, settings);
}

std::optional<QVariantMap> MegatronTrainer::settingsIn(const Texts& texts) const {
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

std::vector<Timeline> MegatronTrainer::readLaunches(std::string_view text) const {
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
            launches.push_back({.startTime = localSeconds(stamp)});
        if (const auto number = printedCount(iteration)) {
            Timeline::Save& save = launches.back().saveOf(*number);
            save.isDurable = save.isDurable || event.starts_with("Saved");
            if (double count = 0; RE2::PartialMatch(line, operations, &count)) {
                save.totalTflop = count / 1e12;
                save.releaseTime = localSeconds(stamp);
            }
        }
    }
    return launches;
}

QStringList MegatronTrainer::checkpointFolders(const QString& run, const QVariantMap& settings) const {
    return {run, settings.value(u"save"_s).toString()};
}

ResumePlan MegatronTrainer::resumePlan(const Resumption& from) const {
    // It records every setting that it has. Older releases and forks have no --ckpt-step.
    if (!from.isTracked && !from.stored.contains(u"ckpt_step"_s))
        return {.obstacle = ResumePlan::LoadsOnlyTracked, .remedy = ResumePlan::EditTracker};
    QStringList added;
    if (!from.isTracked)
        added << u"--ckpt-step"_s << QString::number(from.step);
    if (from.setting(u"no_save_rng"_s).toBool())
        added << u"--no-load-rng"_s;
    const bool hasFile = flagValue(from.flags, u"yaml_cfg"_s).isValid();
    if (from.seenCommand.isEmpty() || hasFile || from.lacksLauncher())
        return {.obstacle = from.seenCommand.isEmpty() ? ResumePlan::LaunchNotSeen
                            : hasFile                  ? ResumePlan::ConfigUnknown
                                                       : ResumePlan::LauncherNotSeen,
                .remedy = ResumePlan::AddSettings,
                .settingsToAdd = (QStringList{u"--load PATH/.."_s} + added).join(u' ')};
    const QStringList dropped =
        megatronsPartialLoadFlags() + QStringList{u"load"_s, u"ckpt_step"_s, u"override_ckpt_iteration"_s};
    return {withoutFlags(from.seenCommand, dropped) + QStringList{u"--load"_s, parentOf(from.checkpoint)} + added};
}

bool MegatronTrainer::readConsole(std::string_view line, ConsoleReport& report) const {
    if (readArguments(line, report))
        return true;
    if (contains(line, "iteration ") && (readIteration(line, report) || readCheckpoint(line, report)))
        return true;
    if (contains(line, "save-checkpoint") || contains(line, "evaluate"))
        readTimer(line, report);
    return (line.starts_with("validation") && readValidation(line, report)) ||
           (contains(line, "] datetime: ") && readMark(line, report));
}

} // namespace tw

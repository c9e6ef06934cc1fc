#pragma once

#include "model/flags.h"
#include "model/log_sign.h"
#include "trainers/profile_values.h"
#include "trainers/trainer_code.h"

// The keys of a trainer's profile. docs/reference/profiles.md explains each.
namespace tw {

/// Empty for no name. Throws ProfileError for an unknown one.
[[nodiscard]] TrainerCode codeNamed(const QVariant& name);

/// A time such as `2026-03-14 10:02:11,204` in this machine's zone, as Unix seconds.
[[nodiscard]] std::optional<double> printedTime(std::string_view text);

/// A process that is a trainer's own.
struct Invocation {
    bool isWrapper = false; ///< The command that the user typed, which only starts the others.
    QString subcommand;
    QStringList arguments;      ///< After the subcommand.
    bool isUsersScript = false; ///< Only its flags suggest that it trains.
    bool namesNoFolder = false; ///< Its run is found as any Python job's is.
};

/// One form of a trainer's command line.
struct CommandRule : ProfileSection {
    Pattern program = take("program", endOfPath);
    Pattern subcommand = one<Pattern>("subcommand");
    Pattern script = take("script", endOfPath);
    QString impliedSubcommand = one<QString>("implies");
    QList<Pattern> flags = many<Pattern>("flags");
    bool isUsersScript = flag("users_script");
    bool namesNoFolder = flag("names_no_folder");

    [[nodiscard]] std::optional<Invocation> match(const Program& started) const;
    [[nodiscard]] static Pattern endOfPath(const QVariant& source);
};

/// Conditions on a folder, which must all hold.
struct FolderSign : ProfileSection {
    Pattern name = one<Pattern>("name");
    QList<PathPattern> has = many<PathPattern>("has");
    QList<PathPattern> lacks = many<PathPattern>("lacks");
    PathPattern file = one<PathPattern>("file");
    Pattern holds = one<Pattern>("holds");
    qint64 withinBytes = number("within_bytes", 16 * kKiB);

    /// True if any of the signs fits the folder, whose listing is `entries`.
    [[nodiscard]] static bool anyFits(const QList<FolderSign>& signs, const FileSystem& host, const QString& folder,
                                      const QList<FileInfo>& entries);
};

/// One kind of console line.
struct LineRule : ProfileSection {
    std::string text = one<QString>("text").toStdString(); ///< Looked for first, since that is far cheaper than RE2.
    Pattern pattern = one<Pattern>("pattern");
    Pattern figures = one<Pattern>("figures");
    std::map<QString, QString> tags = byName<QString>("tags");
    std::string tagPrefix = one<QString>("prefix").toStdString();
    qint64 stepOffset = number("step_offset", 0);
    bool keepsProgress = flag("keeps_progress");

    /// False if the line is not of this kind.
    bool read(std::string_view line, ConsoleFigures& report) const;
};

/// One kind of printed Python dict.
struct DictRule : ProfileSection {
    QStringList keys = many<QString>("keys");
    std::string progressKey = one<QString>("progress").toStdString();

    /// False if the dict is not of this kind.
    bool read(const Fields& fields, ConsoleFigures& report) const;
};

/// One way of laying out a checkpoint.
struct CheckpointLayout : ProfileSection {
    Pattern name = one<Pattern>("name"); ///< Its group is the step, unless there is a stepKey.
    bool isFile = flag("is_file");
    std::string stepKey = one<QString>("step_key").toStdString();
    bool isNamedByEpoch = flag("named_by_epoch");
    Pattern companions = one<Pattern>("companions");
    QString unfinishedSuffix = one<QString>("unfinished_suffix");
    bool holdsOnlyWeights = flag("weights_only");
    Pattern needs = one<Pattern>("needs");
    QList<FolderSign> complete = many<FolderSign>("complete");
    QList<FolderSign> resumable = many<FolderSign>("resumable");
    TrainerCode code = take("code", codeNamed);
};

/// A whole profile. The keys of a top-level section are written `section.key`.
struct Profile : ProfileSection {
    qint64 order = number("order", 0);
    QString pythonPackage = one<QString>("python_package");
    TrainerCode code = take("code", codeNamed);
    QList<CommandRule> commands = many<CommandRule>("commands");

    Choice configFile = one<Choice>("job.config_file");
    bool hasOverrides = flag("job.overrides_follow_config");
    bool takesAssignments = flag("job.assignments");
    QStringList jsonFlags = many<QString>("job.json_flags");
    Pattern variables = one<Pattern>("job.variables");
    Choice jobTaskType = one<Choice>("job.task_type");
    QString defaultTaskType = one<QString>("job.default_task_type");
    Choice jobModel = one<Choice>("job.model");
    Choice jobOutputDir = one<Choice>("job.output_dir");
    QString defaultOutputRoot = one<QString>("job.default_output_root");
    Choice addsVersion = one<Choice>("job.adds_version");
    Pattern versionFolder = one<Pattern>("job.version_folder");
    Choice jobLoggingDir = one<Choice>("job.logging_dir");
    Choice resultsFolder = one<Choice>("job.results_dir");

    QList<FolderSign> folderSigns = many<FolderSign>("folder.signs");
    Pattern neverFolder = one<Pattern>("folder.never");
    bool isKnownByEventTexts = flag("folder.known_by_event_texts");

    Pattern ownSubfolders = one<Pattern>("files.own_folders");
    QList<PathPattern> loggingDirs = many<PathPattern>("files.logging_dir");
    QList<PathPattern> eventDirs = many<PathPattern>("files.events");
    QList<PathPattern> logFiles = many<PathPattern>("files.log");
    QList<PathPattern> documents = many<PathPattern>("files.documents");

    QStringList settingsFiles = many<QString>("settings.files");
    std::map<QString, Pattern> savedSettings = byName<Pattern>("settings.saved");
    Choice taskType = one<Choice>("settings.task_type");
    Choice model = one<Choice>("settings.model");
    Choice outputDir = one<Choice>("settings.output_dir");
    Choice maxSteps = one<Choice>("settings.max_steps");
    Choice loggingSteps = one<Choice>("settings.logging_steps");
    Choice hasValidationSet = one<Choice>("settings.has_validation_set");
    bool endsWithItsLastStep = flag("settings.ends_with_last_step");

    QList<PathPattern> rowsFiles = many<PathPattern>("rows.file");
    bool rowsHoldAllFigures = flag("rows.hold_all_figures");
    RowLayout rows{.stepKeys = many<QString>("rows.step"),
                   .totalKey = one<QString>("rows.total"),
                   .secondsPerStepKey = one<QString>("rows.seconds_per_step"),
                   .stepsPerSecondKey = one<QString>("rows.steps_per_second"),
                   .renamed = byName<QString>("rows.rename"),
                   .summaryTexts = many<QString>("rows.summary"),
                   .closesWithoutLoss = flag("rows.closes_without_loss")};
    std::map<QString, Pattern> roles = byName<Pattern>("roles");

    std::string marker = one<QString>("console.marker").toStdString();
    QList<LineRule> lines = many<LineRule>("console.lines");
    QList<DictRule> dicts = many<DictRule>("console.dicts");
    QStringList textsForCode = many<QString>("console.texts_for_code");
    Pattern firstRankLog = one<Pattern>("console.first_rank_holds");
    Pattern lastRankLog = one<Pattern>("console.last_rank_holds");
    QList<LogSign> signs = signsAt("console.signs", false);
    QList<LogSign> bars = signsAt("console.bars", true);

    QList<Choice> checkpointFolders = many<Choice>("checkpoints.folders");
    QList<CheckpointLayout> checkpointLayouts = many<CheckpointLayout>("checkpoints.layouts");
    QString progressFile = one<QString>("checkpoints.progress_file");
    PathPattern sharedStateFile = one<PathPattern>("checkpoints.shared_state");

    Choice savesNever = one<Choice>("saving.never");
    Choice saveInterval = one<Choice>("saving.interval");
    Choice keptCount = one<Choice>("saving.kept");
    Choice bestTag = one<Choice>("saving.best_by");
    Choice isHigherBetter = one<Choice>("saving.higher_is_better");
    Choice savesOnSignal = one<Choice>("saving.on_signal");
    Choice mayStopEarly = one<Choice>("saving.may_stop_early");
    Choice savesOnEachNode = one<Choice>("saving.on_each_node");
    Choice omitsOptimizer = one<Choice>("saving.omits_optimizer");

    std::map<QString, Choice> definitions = byName<Choice>("resume.define");
    Choice obstacle = one<Choice>("resume.obstacle");
    Choice remedy = one<Choice>("resume.remedy");
    QList<Choice> wordsByHand = many<Choice>("resume.by_hand");
    QList<Choice> resumeProgram = many<Choice>("resume.program");
    QList<Choice> resumeAdds = many<Choice>("resume.add");
    QList<Choice> resumeDrops = many<Choice>("resume.drop");
    bool takesConfigAsFlags = flag("resume.config_as_flags");
    bool takesConfigAsFile = flag("resume.config_as_file");
    QStringList configFlag = many<QString>("resume.config_flag");
    QString variablesSetting = one<QString>("resume.variables_setting");
    QStringList resumeDropsVariables = many<QString>("resume.drop_variables");
    QList<Choice> useCommand = many<Choice>("use");

    QList<LogSign> signsAt(const char* key, bool areBarNames);
};

} // namespace tw

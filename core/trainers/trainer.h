#pragma once

#include "base/file_system.h"
#include "base/printed_values.h"
#include "model/file_points.h"
#include "model/metric_row.h"
#include "model/rank_place.h"
#include "model/reported_status.h"
#include "model/texts.h"
#include "model/timeline.h"
#include "trainers/command_line.h"
#include "trainers/resume_plan.h"

namespace tw {

class ConsoleReport;

/// What a job's flags say of it. Paths are as the job sees them, and may be relative.
struct JobPlan {
    QString taskType;
    QString model;
    QString outputDir;         ///< Empty when the trainer chooses it.
    QString defaultOutputRoot; ///< The trainer then makes it in this folder.
    bool addsVersion = false;  ///< The run is a new child of the output folder.
    QString loggingDir;
};

/// Where the parts of a run lie. A part that the run lacks is empty.
struct RunFiles {
    QString loggingDir;
    QStringList eventDirs = {};
    QString rowsFile = {}; ///< JSON lines.
    QString logFile = {};
    QStringList documents = {}; ///< JSON files that are rewritten whole, and hold points or the state.
};

/// What a run's stored settings say of it.
struct RunPlan {
    QString taskType;
    QString model;
    QString outputDir; ///< As the job called the run's folder.
    std::optional<qint64> maxSteps;
    std::optional<qint64> loggingSteps;
    std::optional<bool> hasValidationSet;
    bool endsWithItsLastStep = false; ///< Its metrics have no closing record.
};

/// What a run's documents hold.
struct History {
    FilePoints points;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    ReportedStatus record;
    QVariantMap results; ///< Figures with no step, under the keys that were logged.
};

/// What a checkpoint is good for besides resuming.
enum class Use : quint8 { Chat, Merge };

/// Knows one training framework's command lines, folders and files. Adapters hold no state.
class Trainer {
public:
    Trainer() = default;
    virtual ~Trainer() = default;
    Q_DISABLE_COPY_MOVE(Trainer)

    [[nodiscard]] virtual QString name() const = 0;
    /// What a script imports to run a trainer that is usually started by its own command. Else empty.
    [[nodiscard]] virtual QString pythonPackage() const { return {}; }

    [[nodiscard]] virtual std::optional<Invocation> recognise(const Program& /*program*/) const { return std::nullopt; }
    /// The configuration file that the arguments name, if any.
    [[nodiscard]] virtual QString configFile(const Invocation& /*invocation*/) const { return {}; }
    [[nodiscard]] virtual JobPlan planOf(const Invocation& /*invocation*/, const Flags& /*flags*/) const { return {}; }
    /// With the values that were given as text turned into what they stand for.
    [[nodiscard]] virtual Flags interpreted(const Flags& flags) const { return flags; }
    /// Where a scheduler that the trainer hands its work to keeps the results. A final `*` stands for a time of launch.
    [[nodiscard]] virtual QString resultsFolder(const Flags& /*flags*/,
                                                const QMap<QString, QString>& /*environment*/) const {
        return {};
    }
    /// For a trainer that records no pid: when the live run in this folder began, if that script on that machine may be
    /// writing it.
    [[nodiscard]] virtual std::optional<qint64> startOfScriptsRun(const FileSystem& /*host*/,
                                                                  const QList<FileInfo>& /*entries*/,
                                                                  const Program& /*script*/,
                                                                  const QString& /*machine*/) const {
        return std::nullopt;
    }

    /// For a folder that the trainer made for one launch, its short label (`v3`); else empty.
    [[nodiscard]] virtual QString versionOf(const QString& /*folderName*/) const { return {}; }

    /// `entries` is the folder's listing.
    [[nodiscard]] virtual bool ownsFolder(const FileSystem& host, const QString& folder,
                                          const QList<FileInfo>& entries) const = 0;
    /// True for a subfolder that is part of the run, and so no run itself.
    [[nodiscard]] virtual bool ownsSubfolder(const QString& /*name*/) const { return false; }
    /// The files of the run's settings, in rising precedence.
    [[nodiscard]] virtual QStringList settingsFiles() const { return {}; }
    [[nodiscard]] virtual RunPlan planOf(const QVariantMap& /*settings*/) const { return {}; }
    [[nodiscard]] virtual RunFiles filesOf(const FileSystem& host, const QString& folder,
                                           const QList<FileInfo>& entries, const QVariantMap& settings) const = 0;
    /// Nothing if the line is damaged.
    [[nodiscard]] virtual std::optional<MetricRow> readRow(std::string_view /*line*/) const { return std::nullopt; }
    /// If not, the console is read for the others.
    [[nodiscard]] virtual bool rowsHoldAllFigures() const { return false; }
    /// `documents` are RunFiles::documents, by their names.
    [[nodiscard]] virtual History readDocuments(const QMap<QString, QVariantMap>& /*documents*/) const { return {}; }
    /// The settings that it wrote as text summaries. Nothing if these texts are not its.
    [[nodiscard]] virtual std::optional<QVariantMap> settingsIn(const Texts& /*texts*/) const { return std::nullopt; }
    [[nodiscard]] virtual bool isKnownByItsTexts() const { return true; }
    [[nodiscard]] virtual QList<RankPlace> ranksIn(const Texts& /*texts*/) const { return {}; }

    /// The folders that hold its checkpoints, as the job names them. Some may be empty.
    [[nodiscard]] virtual QStringList checkpointFolders(const QString& run, const QVariantMap& /*settings*/) const {
        return {run};
    }
    [[nodiscard]] virtual ResumePlan resumePlan(const Resumption& /*from*/) const { return {}; }
    /// Empty if the trainer has no such command. Only an adapter is asked to be merged.
    [[nodiscard]] virtual QStringList useCommand(Use /*use*/, const Resumption& /*from*/) const { return {}; }
    /// The launches in a `progress.txt` that lies in one of those.
    [[nodiscard]] virtual std::vector<Timeline> readLaunches(std::string_view /*text*/) const { return {}; }

    // These take what a line of the console tells, and return true if it is one that this trainer prints.
    virtual bool readDict(const Fields& /*fields*/, ConsoleReport& /*report*/) const { return false; }
    /// The line has no launcher's label and no blanks around it.
    virtual bool readConsole(std::string_view /*line*/, ConsoleReport& /*report*/) const { return false; }
};

/// In the order in which they are asked. The last is the generic one.
[[nodiscard]] const std::vector<const Trainer*>& allTrainers();
[[nodiscard]] const Trainer& genericTrainer();
struct KnownCommand {
    const Trainer* trainer = nullptr;
    Invocation invocation;
};
/// The trainer that a command line starts, directly or through a launcher.
[[nodiscard]] std::optional<KnownCommand> recogniseCommand(const QStringList& argv);
/// The trainer whose run the folder is, or null.
[[nodiscard]] const Trainer* ownerOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries);

[[nodiscard]] bool isProfilerTrace(const QString& path);

/// The path of the entry of that name and kind, or empty.
[[nodiscard]] QString entryNamed(const QList<FileInfo>& entries, const QString& name,
                                 FileInfo::Kind kind = FileInfo::File);

} // namespace tw

#pragma once

#include "trainers/profile.h"

namespace tw {

/// What a job's flags say of it. Paths are as the job sees them, and may be relative.
struct JobPlan {
    QString taskType;
    bool isTaskTypeDefault = false; ///< No setting names the type.
    QString model;
    QString outputDir;         ///< Empty when the trainer chooses it.
    QString defaultOutputRoot; ///< The trainer then makes the output folder in this one.
    bool addsVersion = false;  ///< The run is a new child of the output folder.
    QString loggingDir;
    QString resultsDir; ///< Stands in for both while they do not exist. A final `*` stands for a time of launch.
};

/// What a run's stored settings say of it.
struct RunPlan {
    QString taskType;
    QString model;
    QString outputDir; ///< As the job called the run's folder.
    std::optional<qint64> maxSteps;
    std::optional<qint64> loggingSteps;
    std::optional<bool> hasValidationSet;
    bool endsWithItsLastStep = false; ///< The metrics have no closing record.
};

/// A training framework. It applies its profile to command lines, folders, settings and console lines.
class Trainer {
public:
    Trainer(QString name, Profile profile) : m_name(std::move(name)), m_profile(std::move(profile)) {}

    [[nodiscard]] QString name() const { return m_name; }
    [[nodiscard]] const Profile& profile() const { return m_profile; }
    [[nodiscard]] const TrainerCode& code() const { return m_profile.code; }

    [[nodiscard]] std::optional<Invocation> recognise(const Program& program) const;
    /// The configuration file that the arguments name, if any.
    [[nodiscard]] QString configFile(const Invocation& invocation) const;
    [[nodiscard]] JobPlan planOf(const Invocation& invocation, const Flags& flags,
                                 const QMap<QString, QString>& environment = {}) const;
    /// With the flags that hold JSON parsed.
    [[nodiscard]] Flags interpreted(Flags flags) const;

    /// For a folder that the trainer made for one launch, its short label (`v3`); else empty.
    [[nodiscard]] QString versionOf(const QString& folderName) const;
    /// `entries` is the folder's listing.
    [[nodiscard]] bool ownsFolder(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) const;
    /// True for a subfolder that is part of the run, and so no run itself.
    [[nodiscard]] bool ownsSubfolder(const QString& name) const { return m_profile.ownSubfolders.matches(name); }
    /// The files of the run's settings, in rising precedence.
    [[nodiscard]] QStringList settingsFiles() const { return m_profile.settingsFiles; }
    [[nodiscard]] RunPlan planOf(const QVariantMap& settings) const;
    /// Trainers pass settings on to one another, so what this profile does not answer is asked of the others.
    [[nodiscard]] SavePlan savePlanOf(const QVariantMap& settings) const;
    [[nodiscard]] RunFiles filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                   const QVariantMap& settings) const;

    /// The tag of each role that the profile names, among the curves that have points.
    [[nodiscard]] QMap<QString, QString> rolesIn(const Curves& curves) const;

    /// The folders that hold the run's checkpoints, as the job names them. Some may be empty.
    [[nodiscard]] QStringList checkpointFolders(const QString& run, QVariantMap settings) const;

private:
    QString m_name;
    Profile m_profile;
};

/// The built-in trainers and the user's, in the order in which they are asked. They are loaded on first use.
[[nodiscard]] const std::vector<const Trainer*>& allTrainers();
/// Why some of the user's profiles were left out of allTrainers().
[[nodiscard]] const Problems& profileProblems();
/// The trainer of runs that no other profile knows.
[[nodiscard]] const Trainer& genericTrainer();
/// The generic trainer for an unknown name.
[[nodiscard]] const Trainer& trainerNamed(const QString& name);

struct KnownCommand {
    const Trainer* trainer = nullptr;
    Invocation invocation;
};
/// The trainer that a command line starts, directly or through a launcher.
[[nodiscard]] std::optional<KnownCommand> recogniseCommand(const QStringList& argv);
/// Hands a console line to each trainer in turn, and returns the first that knows the line, or null.
/// The line must have no launcher's label and no blanks around it.
const Trainer* readConsoleLine(std::string_view line, ConsoleFigures& report);

/// The path of the entry of that name and kind, or empty.
[[nodiscard]] QString entryNamed(const QList<FileInfo>& entries, const QString& name,
                                 FileInfo::Kind kind = FileInfo::File);

} // namespace tw

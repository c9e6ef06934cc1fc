#pragma once

#include "model/checkpoint.h"
#include "model/console_figures.h"
#include "model/file_points.h"
#include "model/launch.h"
#include "model/program.h"
#include "model/run_status.h"
#include "model/texts.h"
#include "trainers/checkpoint_files.h"

namespace tw {

/// Where the parts of a run lie. A part that the run lacks is empty.
struct RunFiles {
    QString loggingDir;
    QStringList eventDirs = {};
    QString rowsFile = {}; ///< JSON lines.
    QString logFile = {};
    QStringList documents = {}; ///< JSON files that are rewritten whole, and hold points or the state.
    /// Files that the trainer saves with the weights. Some may be missing. Of two with one name, the later counts.
    QStringList savedSettings = {};
};

/// What a run's documents hold.
struct History {
    FilePoints points;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    bool hasLeftLoop = false; ///< It was saved as training ended.
    ReportedStatus record;
    QVariantMap results; ///< Figures with no step, under the keys that were logged.
};

/// A function that may be absent. Calling an absent one gives an empty result.
template <typename Returned, typename... Arguments>
struct Hook {
    Returned (*function)(Arguments...) = nullptr;

    Returned operator()(Arguments... arguments) const { return function ? function(arguments...) : Returned(); }
};

/// What a profile cannot say as data. A profile names one of these sets of functions with its key `code`.
struct TrainerCode {
    /// Corrects the files that the profile's patterns found in a folder, given the folder's listing and settings.
    Hook<void, RunFiles&, const FileSystem&, const QString&, const QList<FileInfo>&, const QVariantMap&> adjustFiles{};
    /// Reads one of RunFiles::documents, for a trainer that has a long history in one. That history becomes the run's
    /// points, and the rest of the document is returned.
    Result<QVariantMap> (*readDocumentAndPoints)(const FileSystem&, const QString&, FilePoints&) = nullptr;
    /// Takes RunFiles::documents by their file names.
    Hook<History, const QMap<QString, QVariantMap>&> readDocuments{};
    /// The settings that the trainer wrote as text summaries. Nothing if another trainer wrote the texts.
    Hook<std::optional<QVariantMap>, const Texts&> settingsIn{};
    Hook<QList<RankLocation>, const Texts&> ranksIn{};
    /// For a trainer that records no pid: when the live run in the listed folder began, if that script on the named
    /// machine may be writing it.
    Hook<std::optional<qint64>, const FileSystem&, const QList<FileInfo>&, const Program&, const QString&>
        startOfScriptsRun{};
    /// Reads a console line that no pattern of the profile took. True if the trainer printed the line.
    Hook<bool, std::string_view, ConsoleFigures&> readLine{};
    /// The launches in the text of the profile's `checkpoints.progress_file`.
    Hook<std::vector<Timeline>, std::string_view> readProgress{};
    /// Sets the condition of a checkpoint. The last argument is the resumable checkpoint before it, or null.
    Hook<void, Checkpoint&, const CheckpointFiles&, const Checkpoint*> judgeCheckpoint{};
};

// One file each in trainers/code, and one line each in codeNamed().
[[nodiscard]] TrainerCode huggingFaceCode();
[[nodiscard]] TrainerCode internLmCode();

[[nodiscard]] TrainerCode megatronCode();
[[nodiscard]] TrainerCode sacredCode();
[[nodiscard]] TrainerCode swiftCode();

} // namespace tw

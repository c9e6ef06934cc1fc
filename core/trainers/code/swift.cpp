#include "base/named_servers.h"
#include "base/paths.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

/// The event files and the log lie in the logging folder, which the settings may have put anywhere.
void findSwiftLoggingDir(RunFiles& files, const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                         const QVariantMap& settings) {
    files.loggingDir = joinPath(folder, u"runs"_s);
    // The stored paths are the job's own: the run may have been moved since, or written inside a container.
    const QString storedOutput = settings.value("output_dir"_L1).toString();
    const QString storedLogging = settings.value("logging_dir"_L1).toString();
    QString named = storedLogging;
    if (isWithin(storedLogging, storedOutput))
        named = rebase(storedLogging, storedOutput, folder);
    if (isAbsolute(named) && !isWithin(named, files.loggingDir) && mayLookUp(named, folder) &&
        host.has(named, FileInfo::Folder))
        files.loggingDir = named;

    const QList<FileInfo> inside = host.list(files.loggingDir).valueOr({});
    files.eventDirs = {files.loggingDir};
    if (files.loggingDir != folder) {
        files.eventDirs += folder;
        for (const FileInfo& entry : inside) { // Some versions add a folder for each launch.
            if (entry.kind == FileInfo::Folder && isWithin(entry.path, folder))
                files.eventDirs += entry.path;
        }
    }
    files.logFile = entryNamed(inside + entries, u"run.log"_s);
}

} // namespace

TrainerCode swiftCode() { return {.adjustFiles = {findSwiftLoggingDir}}; }

} // namespace tw

#include "engine/stacks/py_spy.h"
#include "engine/python_environment.h"

#include "base/json.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"

#include <QStandardPaths>

#include <algorithm>

namespace tw {
namespace {

/// The Python that the process was started as. That of a virtual environment is only a link, so the process's
/// executable does not tell it. On Windows it is a launcher, which is the task's top process.
QString pythonOf(const Host& host, const Task& task, const Process& process, const ProcessDetails& details) {
    if (isWindowsPath(details.executable))
        return isAbsolute(task.interpreter) ? task.interpreter : details.executable;
    const QString typed = process.argv.value(0);
    if (typed.contains(u'/'))
        return joinPath(details.workingFolder, typed);
    for (const QString& folder : details.environment.value(u"PATH"_s).split(u':')) {
        if (isAbsolute(folder) && host.has(joinPath(folder, typed), FileInfo::File))
            return joinPath(folder, typed);
    }
    return details.executable;
}

/// Each py-spy on the host's PATH, and then each one in `folders`.
QStringList everyPySpy(const Host& host, const QStringList& folders) {
    if (!host.isRemote()) {
        QStringList searched = qEnvironmentVariable("PATH").split(QDir::listSeparator()) + folders;
        searched.removeIf([](const QString& folder) { return !isAbsolute(folder); });
        return mapped(searched,
                      [](const QString& folder) { return QStandardPaths::findExecutable(u"py-spy"_s, {folder}); });
    }
    const QString script = uR"(IFS=:; set -f; for folder in $PATH "$@"; do )"
                           uR"([ -f "$folder/py-spy" ] && [ -x "$folder/py-spy" ] && printf '%s\n' "$folder/py-spy"; )"
                           uR"(done; true)"_s;
    const CommandResult found =
        host.commands()->run(QStringList{u"sh"_s, u"-c"_s, script, u"sh"_s} + folders, std::chrono::seconds(10));
    return found.outcome == CommandResult::Succeeded ? QString::fromUtf8(found.output).split(u'\n') : QStringList();
}

Stack framesOfThread(const QVariantMap& thread) {
    return mapped(thread.value(u"frames"_s).toList(), [](const QVariant& entry) {
        const QVariantMap frame = entry.toMap();
        const QString file = maskSecrets(frame.value(u"filename"_s).toString());
        const QString shortFile = maskSecrets(frame.value(u"short_filename"_s).toString());
        return DumpedFrame{maskSecrets(frame.value(u"name"_s).toString()), file, shortFile.isEmpty() ? file : shortFile,
                           frame.value(u"line"_s).toLongLong()};
    });
}

/// That is the main thread, unless it only serves others, as in a Ray worker. py-spy lists the main thread last.
Stack framesOfTrainingThread(const QVariantList& threads) {
    QList<Stack> stacks;
    for (auto entry = threads.rbegin(); entry != threads.rend(); ++entry) {
        const QVariantMap thread = entry->toMap();
        const bool isMain = thread.value(u"thread_name"_s).toString() == "MainThread"_L1;
        stacks.insert(isMain ? 0 : stacks.size(), framesOfThread(thread));
    }
    const auto isOfTraining = [](const DumpedFrame& frame) {
        return frame.isUsersCode() || (frame.isOfTorch() && !frame.file.contains("/_inductor/"_L1));
    };
    const auto trains =
        std::ranges::find_if(stacks, [&](const Stack& stack) { return std::ranges::any_of(stack, isOfTraining); });
    return trains == stacks.end() ? stacks.value(0) : *trains;
}

} // namespace

QString findPySpy(const Host& host, const Task& task, const Process& process) {
    QStringList folders;
    // Another user's environment is theirs to fill, and the paths of a container are not the host's.
    if (const ProcessDetails details = host.processes()->inspect(process);
        process.userId == host.currentUser().id && !details.isContained)
        folders = programFoldersOf(pythonOf(host, task, process, details));
    for (const QString& path : everyPySpy(host, folders)) {
        if (!isAbsolute(path))
            continue;
        const QStringList places{joinPath(host.canonical(parentOf(path)), baseName(path)), host.canonical(path)};
        if (std::ranges::none_of(places, [&](const QString& place) {
                return isWithin(place, task.runDir) || isWithin(place, task.loggingDir);
            }))
            return path;
    }
    return {};
}

QStringList pySpyCommand(const QString& program, qint64 pid) {
    return {program, u"dump"_s, u"--nonblocking"_s, u"--json"_s, u"--pid"_s, QString::number(pid)};
}

ProcessStack parsePySpyDump(const CommandResult& result) {
    constexpr qsizetype kLongestFailure = 200;
    const QByteArray& output = result.output;
    if (result.outcome == CommandResult::NotStarted)
        return {.outcome = ProcessStack::NoProgram};
    if (result.outcome == CommandResult::TimedOut)
        return {.outcome = ProcessStack::TimedOut};
    if (result.outcome == CommandResult::Succeeded) {
        // With RUST_LOG set, messages come before the document.
        const QByteArray document = output.sliced(output.startsWith("[\n") ? 0 : output.indexOf("\n[\n") + 1);
        const Stack frames = framesOfTrainingThread(parseJson(view(document)).valueOr({}).toList());
        if (!frames.isEmpty())
            return {.frames = frames};
    }
    if (output.toLower().contains("permission denied") || output.contains("Operation not permitted") ||
        output.contains("requires root") ||
        (output.contains("Failed to open process") && output.contains("(os error 5)")))
        return {.outcome = ProcessStack::Refused};
    const QByteArray message = output.sliced(qMax<qsizetype>(0, output.indexOf("Error: "))).trimmed();
    const QString firstLine = QString::fromUtf8(message.split('\n').first());
    return {.outcome = ProcessStack::Failed,
            .failure = firstLine.startsWith(u'[') ? QString() : quotable(firstLine, kLongestFailure)};
}

} // namespace tw

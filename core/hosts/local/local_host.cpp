#include "hosts/local/local_host.h"

#include "base/language.h"
#include "base/lists.h"
#include "base/paths.h"
#include "hosts/remote/wsl.h"
#include "platform/files.h"
#include "platform/processes.h"

#include <QDeadlineTimer>
#include <QLibrary>
#include <QProcess>
#include <QStandardPaths>
#include <QSysInfo>
#include <QThread>

#include <mutex>

namespace tw {
namespace {

/// Children that were killed and have not ended. They are kept because the destructor of QProcess would wait for them.
class StuckChildren {
public:
    void add(const QStringList& command, std::unique_ptr<QProcess> child) {
        child->moveToThread(nullptr); // Any thread may then take it.
        const std::scoped_lock lock(m_mutex);
        m_children.emplace(command, std::move(child));
    }

    bool isStillStuck(const QStringList& command) {
        std::unique_lock lock(m_mutex);
        auto entry = m_children.extract(command);
        lock.unlock();
        if (!entry)
            return false;
        entry.mapped()->moveToThread(QThread::currentThread());
        if (entry.mapped()->waitForFinished(0))
            return false;
        add(command, std::move(entry.mapped()));
        return true;
    }

private:
    std::mutex m_mutex;
    std::multimap<QStringList, std::unique_ptr<QProcess>> m_children;
};

/// A job on Windows may have written its run into one of WSL's shares.
Problem inSleepingWsl(const QString& path) { return {Problem::InputOutput, path, Tr::tr("WSL is asleep")}; }

} // namespace

QString LocalHost::machineName() const { return QSysInfo::machineHostName(); }

User LocalHost::currentUser() const { return platform::currentUser(); }

QString LocalHost::homeFolder() const { return QDir::homePath(); }

Result<QList<FileInfo>> LocalHost::list(const QString& folder) const {
    return wsl::wouldWake(folder) ? inSleepingWsl(folder) : platform::listFolder(folder);
}

QList<Result<FileInfo>> LocalHost::statAll(const QStringList& paths) const {
    return mapped(paths, [](const QString& path) {
        return wsl::wouldWake(path) ? inSleepingWsl(path) : platform::statFile(path);
    });
}

Result<qint64> LocalHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    return wsl::wouldWake(path) ? inSleepingWsl(path) : platform::readFile(path, offset, into);
}

QString LocalHost::canonical(const QString& path) const {
    if (wsl::wouldWake(path))
        return path;
    if (!m_processes.isLasting(path)) // The link /proc/PID/root reads as "/", which would lead out of the container.
        return QDir::cleanPath(path);
    if (const auto real = platform::realPath(path))
        return *real;
    const QString parent = parentOf(path);
    return parent.isEmpty() || parent == path ? path : QDir::cleanPath(joinPath(canonical(parent), baseName(path)));
}

std::optional<qint64> LocalHost::freeBytes(const QString& path) const {
    return wsl::wouldWake(path) ? std::nullopt : platform::freeBytesAt(path);
}

CommandResult LocalHost::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    constexpr int kTimeToDieMs = 1000;
    static StuckChildren& stuck = *new StuckChildren; // Never destroyed, so that quitting does not wait either.
    if (stuck.isStillStuck(command))
        return logged({CommandResult::TimedOut}, command);
    const QString program = QStandardPaths::findExecutable(command.value(0));
    if (program.isEmpty())
        return logged({CommandResult::NotStarted}, command);
    auto child = std::make_unique<QProcess>();
    QProcess& process = *child;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    platform::startInOwnSession(process);
    process.start(program, command.mid(1));
    if (!process.waitForStarted(-1)) // As at a limit on processes, which must not make the program look absent.
        return logged({CommandResult::Failed, process.errorString().toUtf8()}, command);

    QByteArray output;
    for (const QDeadlineTimer end(timeout); process.state() == QProcess::Running && !end.hasExpired();) {
        process.waitForReadyRead(int(end.remainingTime()));
        output += process.readAll().left(CommandResult::kLargestOutput - output.size());
    }
    if (process.state() == QProcess::Running) {
        platform::signalChild(process, Signal::Force);
        if (!process.waitForFinished(kTimeToDieMs))
            stuck.add(command, std::move(child));
        return logged({CommandResult::TimedOut, output}, command);
    }
    const bool hasSucceeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return logged({hasSucceeded ? CommandResult::Succeeded : CommandResult::Failed, output}, command);
}

QFunctionPointer LocalHost::driverFunction(const QString& library, const char* name) const {
    return QLibrary::resolve(library, name);
}

} // namespace tw

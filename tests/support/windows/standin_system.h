#pragma once

#include "hosts/local/windows_commands.h"

#include <QDir>
#include <QProcess>

#include <csignal>
#include <cstdio>
#include <list>
#include <optional>
#include <thread>

#include <windows.h>

// See posix/standin_system.h for what each function does.
namespace tw::standin {

constexpr int kPoliteSignal = SIGINT;

/// Never destroyed, since children outlive their parent.
inline std::list<QProcess>& children() {
    static auto& all = *new std::list<QProcess>;
    return all;
}

inline QStringList begin(int /*argc*/, char** /*argv*/, unsigned lifeSeconds) {
    std::setvbuf(stderr, nullptr, _IONBF, 0); // As Python does.
    std::thread([lifeSeconds] {
        ::Sleep(1000 * lifeSeconds);
        std::_Exit(1);
    }).detach();
    return windows::argvOf(QString::fromWCharArray(::GetCommandLineW()));
}

inline qint64 spawn(const QStringList& words, int rank = -1) {
    QProcess& child = children().emplace_back();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (rank >= 0)
        environment.insert("RANK", QString::number(rank));
    child.setProcessEnvironment(environment);
    child.setProcessChannelMode(QProcess::ForwardedChannels);
    child.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments* arguments) { arguments->flags &= ~DWORD(CREATE_NO_WINDOW); });
    child.start(words.first(), words.mid(1));
    return child.processId();
}

inline qint64 startWorker(const QString& python) {
    return spawn(
        {python, "-c", "from multiprocessing.spawn import spawn_main; spawn_main()", "--multiprocessing-fork"});
}

inline void failIfWorkerDied(qint64 /*worker*/) {} // Without SIGCHLD, PyTorch notices that only at the next batch.

inline std::optional<std::pair<qint64, bool>> takeEndedChild() {
    for (QProcess& child : children()) {
        if (const qint64 pid = child.processId(); pid > 0 && child.waitForFinished(0))
            return std::pair(pid, child.exitCode() != 0);
    }
    return std::nullopt;
}

/// A child has had the Ctrl-C that its parent got.
inline void endChild(qint64 pid, bool isForced) {
    for (QProcess& child : children()) {
        if (isForced && child.processId() == pid)
            child.kill();
    }
}

inline void waitForChildren() {
    for (QProcess& child : children())
        child.waitForFinished(-1);
}

inline bool loadFramework(QFile& library, const QString& folder) {
    std::wstring own(MAX_PATH, L'\0');
    own.resize(::GetModuleFileNameW(nullptr, own.data(), MAX_PATH));
    library.setFileName(QDir::toNativeSeparators(QDir(folder).absoluteFilePath("torch_cpu.dll")));
    return QFile::copy(QString::fromStdWString(own), library.fileName()) &&
           ::LoadLibraryW(library.fileName().toStdWString().c_str());
}

inline void startNamedThread(const char* /*name*/) {}

} // namespace tw::standin

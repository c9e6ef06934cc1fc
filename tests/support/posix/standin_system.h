#pragma once

#include <QFile>
#include <QStringList>

#include <csignal>
#include <optional>
#include <thread>
#include <vector>

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw::standin {

/// How Trainwatch asks a job to end.
constexpr int kPoliteSignal = SIGTERM;

/// Returns the command line. The process ends by itself after that time.
inline QStringList begin(int argc, char** argv, unsigned lifeSeconds) {
    ::alarm(lifeSeconds);
    std::signal(SIGPIPE, SIG_IGN); // As Python does.
    QStringList words;
    for (int i = 0; i < argc; ++i)
        words += QString::fromUtf8(argv[i]);
    return words;
}

inline qint64 spawn(const QStringList& words, int rank = -1) {
    if (const pid_t child = ::fork(); child != 0)
        return child;
    if (rank >= 0) {
        ::setsid();
        qputenv("RANK", QByteArray::number(rank));
    }
    std::vector<char*> argv;
    for (const QString& word : words)
        argv.push_back(qstrdup(word.toUtf8().constData()));
    argv.push_back(nullptr);
    ::execv(argv[0], argv.data());
    ::_exit(1);
}

/// Starts a loader worker. Returns 0 in the worker, where that is a fork.
inline qint64 startWorker(const QString& /*python*/) { return ::fork(); }

/// As in PyTorch, a trainer fails when its loader worker dies.
inline void failIfWorkerDied(qint64 worker) {
    if (::waitpid(pid_t(worker), nullptr, WNOHANG) == worker)
        ::_exit(1);
}

/// The pid of a child that has ended, and whether it failed.
inline std::optional<std::pair<qint64, bool>> takeEndedChild() {
    int status = 0;
    const qint64 ended = ::waitpid(-1, &status, WNOHANG);
    return ended > 0 ? std::optional(std::pair(ended, status != 0)) : std::nullopt;
}

inline void endChild(qint64 pid, bool isForced) { ::kill(pid_t(pid), isForced ? SIGKILL : SIGTERM); }

inline void waitForChildren() {
    while (::wait(nullptr) > 0) {
    }
}

/// Loads something under the name of PyTorch's library, for as long as `library` lives.
inline bool loadFramework(QFile& library, const QString& folder) {
    library.setFileName(folder + "/libtorch_cpu.so");
    if (QFile file(library.fileName()); !file.open(QIODevice::WriteOnly) || file.write("x") != 1)
        return false;
    return library.open(QIODevice::ReadOnly) && library.map(0, 1);
}

inline void startNamedThread([[maybe_unused]] const char* name) {
#ifdef Q_OS_LINUX // PyTorch names its threads only there.
    std::thread thread(::pause);
    ::pthread_setname_np(thread.native_handle(), name);
    thread.detach();
#endif
}

} // namespace tw::standin

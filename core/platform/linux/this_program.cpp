#include "platform/this_program.h"

#include "base/language.h"
#include "base/literals.h"
#include "base/threads.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QSocketNotifier>

#include <csignal>
#include <exception>

#include <malloc.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace tw {

QStringList programArguments(int argc, char** argv) {
    QStringList arguments;
    for (int i = 1; i < argc; ++i)
        arguments += QFile::decodeName(argv[i]);
    return arguments;
}

void filterQtWarnings() {
    static const QtMessageHandler print =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            // The first comes under cron and plain ssh, and the second with each screenshot that has no display.
            if (!text.startsWith(u"Detected locale ") && !text.endsWith(u"support propagateSizeHints()"))
                print(type, context, text);
        });
}

void explainLackOfMemory() {
    static const QByteArray sentence = Tr::tr("Trainwatch has run out of memory (see ulimit -a).").toUtf8() + '\n';
    static const std::terminate_handler otherwise = std::set_terminate([] {
        try {
            if (const std::exception_ptr uncaught = std::current_exception())
                std::rethrow_exception(uncaught);
        } catch (const std::bad_alloc&) {
            std::fputs(sentence.constData(), stderr);
            std::_Exit(1);
        } catch (...) {
            otherwise();
        }
        otherwise();
    });
}

void fitThreadsToMemoryLimit() {
    constexpr rlim_t kFewestThreads = 4; // What a command on one remote host needs.
    constexpr rlim_t kStackWithoutLimit = 2 * kMiB;
    const auto softLimitOf = [](int resource) {
        rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
        ::getrlimit(resource, &limit);
        return limit.rlim_cur;
    };
#ifdef M_ARENA_MAX
    if (softLimitOf(RLIMIT_AS) != RLIM_INFINITY)
        ::mallopt(M_ARENA_MAX, 2); // Else glibc reserves 64 MiB of address space for each thread's heap.
#endif
    const rlim_t memory = std::min(softLimitOf(RLIMIT_AS), softLimitOf(RLIMIT_DATA));
    const rlim_t stack = softLimitOf(RLIMIT_STACK) == RLIM_INFINITY ? kStackWithoutLimit : softLimitOf(RLIMIT_STACK);
    limitThreads(qint64(std::max(kFewestThreads, memory / 4 / stack)));
}

bool isTerminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

void endIfOutputIsClosed() {
    pollfd output{.fd = STDOUT_FILENO};
    if (std::ferror(stdout) != 0 && ::poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0) {
        std::signal(SIGPIPE, SIG_DFL);
        std::raise(SIGPIPE);
    }
}

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void endWithThisProgram(QProcess& child) {
    child.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
}

void quitOnTermination() {
    static const int wake = ::eventfd(0, EFD_CLOEXEC);
    auto* notifier = new QSocketNotifier(wake, QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit();
    });
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, [](int) { ::eventfd_write(wake, 1); }) ==
            SIG_IGN)                      // NOLINT(*-signal-handler): one write
            std::signal(number, SIG_IGN); // Started with nohup.
    }
}

} // namespace tw

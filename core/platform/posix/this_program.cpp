#include "platform/this_program.h"

#include "base/language.h"
#include "base/literals.h"

#include <QCoreApplication>
#include <QFile>
#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <exception>

#include <fcntl.h>
#include <poll.h>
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

bool isTerminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

void endIfOutputIsClosed() {
    pollfd output{.fd = STDOUT_FILENO};
    if (std::ferror(stdout) != 0 && ::poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0) {
        std::signal(SIGPIPE, SIG_DFL);
        std::raise(SIGPIPE);
    }
}

void quitOnTermination() {
    static std::array<int, 2> wake{-1, -1};
    if (::pipe(wake.data()) != 0)
        return;
    for (const int end : wake) {
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
        ::fcntl(end, F_SETFL, O_NONBLOCK);
    }
    auto* notifier = new QSocketNotifier(wake[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit();
    });
    const auto handler = [](int) { [[maybe_unused]] const ssize_t written = ::write(wake[1], "!", 1); };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, handler) == SIG_IGN) // NOLINT(*-signal-handler): one write
            std::signal(number, SIG_IGN);            // Started with nohup.
    }
}

} // namespace tw

#include "platform/this_program.h"

#include "base/language.h"
#include "base/literals.h"
#include "platform/windows/handle.h"

#include <QCoreApplication>
#include <QProcess>
#include <QWinEventNotifier>

#include <exception>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace tw {
namespace {

HANDLE terminationEvent() {
    static const HANDLE event = ::CreateEventW(nullptr, TRUE, FALSE, nullptr);
    return event;
}

/// Windows calls it on a thread of its own.
BOOL WINAPI noteTermination(DWORD kind) {
    ::SetEvent(terminationEvent());
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT)
        ::Sleep(INFINITE); // The console is closing. Windows ends the program on return, and else after five seconds.
    return TRUE;
}

} // namespace

QStringList programArguments(int /*argc*/, char** /*argv*/) {
    // `argv` is in the system's code page, which lacks most characters.
    int count = 0;
    wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    QStringList arguments;
    for (int i = 1; i < count; ++i)
        arguments += QString::fromWCharArray(words[i]);
    ::LocalFree(static_cast<void*>(words));
    return arguments;
}

void prepareProgram() {
    ::SetErrorMode(::GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    ::SetDllDirectoryW(L""); // The current folder may be a run's.
    for (std::FILE* stream : {stdout, stderr}) {
        if (::_fileno(stream) >= 0)
            ::_setmode(::_fileno(stream), _O_BINARY);
    }
}

void filterQtWarnings() {
    static const QtMessageHandler print =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.endsWith(u"support propagateSizeHints()")) // It comes with each screenshot that has no display.
                print(type, context, text);
        });
}

void explainLackOfMemory() {
    static const QByteArray sentence = Tr::tr("Trainwatch has run out of memory.").toUtf8() + '\n';
    static const std::terminate_handler otherwise = std::set_terminate([] {
        try {
            if (const std::exception_ptr uncaught = std::current_exception())
                std::rethrow_exception(uncaught);
        } catch (const std::bad_alloc&) {
            writeText(stderr, view(sentence));
            std::_Exit(1);
        } catch (...) {
            otherwise();
        }
        otherwise();
    });
}

void fitThreadsToMemoryLimit() {} // A thread's stack takes memory only as it is used.

bool hasDisplay() { return true; }

void endWithThisProgram(QProcess& child) {
    // Windows closes the job's only handle when this program ends, and then ends the processes in the job.
    static const HANDLE job = [] {
        HANDLE created = ::CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        ::SetInformationJobObject(created, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        return created;
    }();
    QObject::connect(&child, &QProcess::started, &child, [&child] {
        const platform::Handle process(
            ::OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, DWORD(child.processId())));
        ::AssignProcessToJobObject(job, process.get());
    });
}

void quitOnTermination() {
    auto* notifier = new QWinEventNotifier(terminationEvent(), QCoreApplication::instance());
    QObject::connect(notifier, &QWinEventNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit();
    });
    ::SetConsoleCtrlHandler(noteTermination, TRUE);
}

} // namespace tw

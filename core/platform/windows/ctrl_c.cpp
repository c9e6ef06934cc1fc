#include "platform/windows/ctrl_c.h"

#include "base/lists.h"
#include "base/literals.h"

#include <QCoreApplication>
#include <QProcess>

#include <algorithm>
#include <cstdlib>

#include <windows.h>

namespace tw::platform {
namespace {

/// Holds the pid whose console is meant, and then those that are allowed on it.
constexpr auto kCtrlCVariable = "TRAINWATCH_CTRL_C";
/// Differs from the exit statuses of the commands, and from that of a crash.
constexpr int kCtrlCSent = 100;

bool sendCtrlCFromHere(const QList<DWORD>& allowed) {
    ::FreeConsole();
    if (!::AttachConsole(allowed.first()))
        return false;
    QList<DWORD> attached(allowed.size() + 1);
    const DWORD count = ::GetConsoleProcessList(attached.data(), DWORD(attached.size()));
    const bool isAlone =
        count > 0 && count <= DWORD(attached.size()) && std::ranges::all_of(attached.first(count), [&](DWORD pid) {
            return pid == ::GetCurrentProcessId() || allowed.contains(pid);
        });
    return isAlone && ::SetConsoleCtrlHandler(nullptr, TRUE) && ::GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
}

} // namespace

bool sendCtrlC(qint64 pid, const QList<qint64>& allowed) {
    constexpr int kLongestWaitMs = 10'000;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(QLatin1StringView(kCtrlCVariable),
                       mapped(QList{pid} + allowed, [](qint64 each) { return QString::number(each); }).join(u' '));
    QProcess helper;
    helper.setProcessEnvironment(environment);
    helper.setCreateProcessArgumentsModifier([](QProcess::CreateProcessArguments* arguments) {
        arguments->flags = (arguments->flags & ~DWORD(CREATE_NO_WINDOW)) | DETACHED_PROCESS;
    });
    helper.start(QCoreApplication::applicationDirPath() + "/trainwatch-cli.exe"_L1, {});
    return helper.waitForFinished(kLongestWaitMs) && helper.exitCode() == kCtrlCSent;
}

void actAsCtrlCHelper() {
    const QStringList words = qEnvironmentVariable(kCtrlCVariable).split(u' ', Qt::SkipEmptyParts);
    if (words.isEmpty())
        return;
    const bool isSent = sendCtrlCFromHere(mapped(words, [](const QString& word) { return DWORD(word.toUInt()); }));
    std::_Exit(isSent ? kCtrlCSent : EXIT_FAILURE);
}

} // namespace tw::platform

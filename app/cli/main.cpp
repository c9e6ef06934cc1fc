#include "commands.h"

#include "base/executor.h"
#include "platform/this_program.h"

#ifdef Q_OS_WIN
#include "platform/windows/ctrl_c.h"
#endif

#include <QCoreApplication>

namespace tw::cli {
namespace {

ExitStatus run(Options options) {
    if (options.command == "watch"_L1)
        return watchOrControl(options);
    Hosts hosts(options);
    if (options.command == "storage"_L1)
        return manageStorage(options);
    if (options.command == "rules"_L1)
        return editRules(hosts, options);
    if (options.command == "compare"_L1)
        return compareRuns(hosts, options);
    if (options.command == "wait"_L1)
        return waitForRun(hosts, options);
    const auto named = hosts.connect(options.target);
    if (!named)
        return refuse(named.problem());
    const HostPtr& host = named->host;
    options.target = named->target;
    if (options.command == "tasks"_L1)
        return listTasks(host, options);
    if (options.command == "attach"_L1)
        return attachToJob(host, options);
    if (options.command == "runs"_L1)
        return listRuns(host, options);
    const auto resolved = resolveRun(host, options);
    const auto* context = std::get_if<RunContext>(&resolved);
    if (!context)
        return *std::get_if<ExitStatus>(&resolved);
    if (options.command == "status"_L1)
        return showStatus(host, *context, options);
    if (options.command == "report"_L1)
        return showReport(host, *context, options);
    if (options.command == "stacks"_L1)
        return showStacks(host, *context, options);
    if (options.command == "scalars"_L1)
        return showScalars(host, *context, options);
    if (options.command == "history"_L1)
        return showHistory(host, *context, options);
    if (options.command == "media"_L1)
        return showMedia(host, *context, options);
    return options.command == "log"_L1 ? showLog(host, *context, options) : stopTask(host, *context, options);
}

} // namespace
} // namespace tw::cli

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only running out of memory throws
    using namespace tw;
    prepareProgram();
#ifdef Q_OS_WIN
    platform::actAsCtrlCHelper();
#endif
    filterQtWarnings();
    const QStringList arguments = programArguments(argc, argv);
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(QStringLiteral(TRAINWATCH_VERSION));
    const cli::Options options = cli::parseOptions(arguments);
    explainLackOfMemory();
    fitThreadsToMemoryLimit();
    executor().allowBlocking();
    cli::exitProgram(cli::run(options));
}

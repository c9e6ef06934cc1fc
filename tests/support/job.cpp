#include "support/job.h"

#include "discovery/task_finder.h"
#include "platform/processes.h"
#include "support/command_line_run.h"
#include "support/system.h"

#include <QDirIterator>
#include <QTest>
#include <QUuid>

namespace tw::test {
namespace {

constexpr auto kMarkVariable = "STANDIN_MARK";

int runsWithSteps(const QString& root) {
    int count = 0;
    for (QDirIterator files(root, {"logging.jsonl"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        count += files.nextFileInfo().size() > 0 ? 1 : 0;
    return count;
}

} // namespace

Job::Job(const Sandbox& sandbox, const JobOptions& options)
    : m_sandbox(sandbox), m_mark(QUuid::createUuid().toString(QUuid::Id128)),
      m_log(sandbox.write(m_mark + ".log", {})) {
    const QString python = sandbox.path(kIsWindows ? "env/bin/python.exe" : "env/bin/python");
    QDir().mkpath(parentOf(python));
    if (kIsWindows) {
        QFile::copy(programPath("standin"), python);
        platform::startInOwnSession(m_starter); // With a console of its own, for Ctrl-C.
    } else {
        QFile::link(programPath("standin"), python);
    }
    QStringList command =
        (options.scriptProcesses > 0 ? QStringList{python} : QStringList{python, sandbox.path("env/bin/swift")}) +
        options.arguments;
    if (!options.shell.isEmpty())
        command = options.before + QStringList{"sh", "-c", options.shell, "sh"} + command;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(kMarkVariable, m_mark);
    for (auto variable = options.variables.begin(); variable != options.variables.end(); ++variable)
        environment.insert(variable.key(), *variable);
    m_starter.setProcessEnvironment(environment);
    m_starter.setWorkingDirectory(sandbox.path());
    m_starter.setProcessChannelMode(QProcess::MergedChannels);
    m_starter.setStandardOutputFile(m_log);

    const int runsBefore = runsWithSteps(sandbox.path());
    const int ranks = options.variables.value("NPROC_PER_NODE").toInt();
    m_starter.start(command.first(), command.mid(1));
    const bool hasStarted = QTest::qWaitFor(
        [&] {
            if (options.scriptProcesses > 0)
                return processes().size() == options.scriptProcesses &&
                       readFile(m_log).count("Script has begun") == qMax(1, ranks);
            const bool hasStepped = runsWithSteps(sandbox.path()) > runsBefore || readFile(m_log).contains("Train:");
            return processes().size() == (ranks > 0 ? 2 + 2 * ranks : 3) &&
                   (hasStepped || options.variables.contains("STANDIN_GATE"));
        },
        20'000);
    if (!hasStarted)
        qWarning("The stand-in did not start: %s", readFile(m_log).constData());
}

Job::~Job() {
    for (QList<Process> left = marked(); !left.isEmpty(); left = marked()) {
        for (const Process& process : left)
            (void)LocalHost().processes()->signal(process.id, Signal::Force);
    }
    m_starter.waitForFinished();
}

QList<Process> Job::marked() const {
    const LocalHost host;
    QList<Process> processes = host.processes()->all();
    processes.removeIf([&](const Process& process) {
        return host.processes()->inspect(process).environment.value(kMarkVariable) != m_mark;
    });
    return processes;
}

QList<Process> Job::processes() const {
    QList<Process> processes = marked();
    processes.removeIf([](const Process& process) { return programNameOf(process.argv.value(0)) != "python"; });
    std::ranges::sort(processes, {},
                      [](const Process& process) { return std::pair(process.id.startTicks, process.id.pid); });
    return processes;
}

QList<qint64> Job::pids() const {
    QList<qint64> pids;
    for (const Process& process : processes())
        pids += process.id.pid;
    return pids;
}

bool Job::isStarterAlive() const { return LocalHost().processes()->process(m_starter.processId()).has_value(); }

std::optional<Task> Job::findTask() const {
    const QList<qint64> own = pids();
    QList<Task> tasks = TaskFinder(m_sandbox.host).scan();
    tasks.removeIf(
        [&](const Task& task) { return std::ranges::none_of(own, [&](qint64 pid) { return task.hasPid(pid); }); });
    return tasks.size() == 1 ? std::optional(tasks.first()) : std::nullopt;
}

} // namespace tw::test

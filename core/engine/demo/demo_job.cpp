#include "engine/demo/demo_job.h"

#include "base/documents.h"
#include "base/paths.h"
#include "model/task.h"
#include "platform/desktop.h"
#include "platform/this_program.h"

namespace tw {
namespace {

QString demoText(const QString& key) { return embeddedJson(u":/demo/job.json"_s).toMap().value(key).toString(); }

QVariantList demoJobs() { return embeddedJson(u":/demo/job.json"_s).toMap().value(u"jobs"_s).toList(); }

} // namespace

QVariantMap demoJobNamed(const QString& name) {
    for (const QVariant& job : demoJobs()) {
        if (job.toMap().value(u"name"_s) == name)
            return job.toMap();
    }
    return {};
}

DemoJob::~DemoJob() {
    for (auto& [name, process] : m_processes) {
        process.kill();
        process.waitForFinished();
    }
}

Result<qint64> DemoJob::start(const QString& program) {
    const QString command = m_folder.filePath(demoText(u"program"_s));
    const QDir project(m_folder.filePath(u"tiny-chat"_s));
    if (!m_folder.isValid() || !project.mkpath(u"."_s))
        return Problem{Problem::InputOutput, QDir::tempPath(), m_folder.errorString()};
    QList<qint64> pids;
    for (const QVariant& job : demoJobs()) {
        const QString name = job.toMap().value(u"name"_s).toString();
        QProcess& process = m_processes[name];
        if (process.state() == QProcess::NotRunning) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert(QLatin1StringView(kDemoVariable), name);
            process.setProcessEnvironment(environment);
            process.setWorkingDirectory(project.path());
            process.setProcessChannelMode(QProcess::MergedChannels);
            process.setStandardOutputFile(project.filePath(name + ".log"_L1), QIODevice::Append);
            endWithThisProgram(process);
            process.setArguments(demoText(u"arguments"_s).arg(name).split(u' '));
            if (const auto problem = platform::setProgramUnderAlias(process, program, command))
                return *problem;
            process.start();
            if (!process.waitForStarted())
                return Problem{Problem::InputOutput, command, process.errorString()};
        }
        pids += process.processId();
    }
    return pids.first();
}

bool DemoJob::isShownIn(const QList<SummaryPtr>& runs) const {
    return std::ranges::all_of(m_processes, [&](const std::pair<const QString, QProcess>& job) {
        const qint64 headStart = demoJobNamed(job.first).value(u"head_start"_s).toLongLong();
        const auto showsIt = [&](const SummaryPtr& run) {
            return run->task && run->task->id.pid == job.second.processId() && !run->runDir.isEmpty() &&
                   run->lossStep.value_or(0) >= headStart;
        };
        return job.second.state() == QProcess::NotRunning || std::ranges::any_of(runs, showsIt);
    });
}

bool isDemoProcess(const QString& name) {
    return qEnvironmentVariableIsSet(kDemoVariable) &&
           baseName(QDir::fromNativeSeparators(name)) == demoText(u"program"_s);
}

} // namespace tw

#include "engine/demo/demo_job.h"

#include "base/documents.h"
#include "base/paths.h"
#include "model/task.h"
#include "platform/this_program.h"

namespace tw {
namespace {

QString demoText(const QString& key) { return embeddedJson(u":/demo/job.json"_s).toMap().value(key).toString(); }

} // namespace

DemoJob::~DemoJob() {
    m_process.kill();
    m_process.waitForFinished();
}

Result<qint64> DemoJob::start(const QString& program) {
    const QString command = m_folder.filePath(demoText(u"program"_s));
    if (!m_folder.isValid())
        return Problem{Problem::InputOutput, QDir::tempPath(), m_folder.errorString()};
    if (QFile file(program); !QFile::exists(command) && !file.link(command))
        return Problem{Problem::InputOutput, command, file.errorString()};
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(QLatin1StringView(kDemoVariable), u"1"_s);
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(m_folder.path());
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(m_folder.filePath(u"train.log"_s), QIODevice::Append);
    endWithThisProgram(m_process);
    m_process.start(command, demoText(u"arguments"_s).split(u' '));
    if (!m_process.waitForStarted())
        return Problem{Problem::InputOutput, command, m_process.errorString()};
    return pid();
}

bool isDemoProcess(const QString& name) {
    return qEnvironmentVariableIsSet(kDemoVariable) && baseName(name) == demoText(u"program"_s);
}

} // namespace tw

#include "engine/demo/demo_job.h"

#include "base/paths.h"
#include "model/task.h"
#include "platform/this_program.h"

namespace tw {

DemoJob::~DemoJob() {
    m_process.kill();
    m_process.waitForFinished();
}

Result<qint64> DemoJob::start(const QString& program) {
    const QString command = m_folder.filePath(u"swift"_s);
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
    m_process.start(
        command,
        u"rlhf --rlhf_type dpo --model models/tiny-qwen2 --dataset data/dpo.jsonl --learning_rate 4e-4 --beta 0.1 "
        "--max_steps 600 --eval_steps 50 --output_dir output/dpo-demo"_s.split(u' '));
    if (!m_process.waitForStarted())
        return Problem{Problem::InputOutput, command, m_process.errorString()};
    return pid();
}

bool isDemoProcess(const QString& name) {
    return baseName(name) == "swift"_L1 && qEnvironmentVariableIsSet(kDemoVariable);
}

} // namespace tw

#include "engine/tensorboard.h"
#include "engine/python_environment.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "model/host_spec.h"
#include "platform/this_program.h"

#include <QOperatingSystemVersion>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTimer>

namespace tw {
namespace {

constexpr qsizetype kKeptOutput = 16 * kKiB;
constexpr int kMessageLines = 4;
constexpr int kExitWaitMs = 1000;

/// On Windows terminate() only closes a program's windows, and TensorBoard has none.
void askToEnd(QProcess& process) {
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows)
        process.kill();
    else
        process.terminate();
}

} // namespace

TensorBoards::~TensorBoards() {
    const auto processes = findChildren<QProcess*>();
    for (QProcess* process : processes) {
        process->disconnect();
        askToEnd(*process);
    }
    for (QProcess* process : processes)
        process->waitForFinished(kExitWaitMs);
}

QString TensorBoards::findProgram(const QString& configured, const std::optional<Task>& task) {
    if (!configured.isEmpty())
        return configured;
    // Not a batch file: cmd.exe would take a folder called `lr=1&bs=8` for two commands.
    const QString name = kIsOnWindows ? u"tensorboard.exe"_s : u"tensorboard"_s;
    QString program = QStandardPaths::findExecutable(name);
    if (program.isEmpty() && task && task->isOwn && !task->isContained && isAbsolute(task->interpreter))
        program = QStandardPaths::findExecutable(name, programFoldersOf(task->interpreter));
    return program;
}

void TensorBoards::open(const QString& folder, const QString& configuredProgram, const std::optional<Task>& task) {
    const Status current = status(folder);
    if (current.phase == Status::Serving)
        emit ready(current.url);
    if (current.phase == Status::Serving || current.phase == Status::Starting)
        return;
    m_servers[folder] = {{Status::Starting, {}, {}}, nullptr, {}};
    emit changed(folder);
    executor().submit(
        this, [configuredProgram, task] { return findProgram(configuredProgram, task); },
        [this, folder](const QString& program) {
            if (status(folder).phase == Status::Starting && !m_servers[folder].process)
                launch(folder, program);
        });
}

void TensorBoards::launch(const QString& folder, const QString& program) {
    if (program.isEmpty()) {
        m_servers[folder].status.phase = Status::Missing;
        emit changed(folder);
        return;
    }
    auto* process = m_servers[folder].process = new QProcess(this);
    endWithThisProgram(*process);
    process->setProcessChannelMode(QProcess::MergedChannels);
    process->setStandardInputFile(QProcess::nullDevice());
    process->setWorkingDirectory(QDir::rootPath()); // Python can import from its working folder.
    connect(process, &QProcess::readyRead, this, [this, folder] { readOutput(folder); });
    connect(process, &QProcess::finished, this, [this, folder, program](int code) {
        fail(folder, tr("%1 ended with status %2.").arg(program, QString::number(code)));
    });
    connect(process, &QProcess::errorOccurred, this, [this, folder, program, process](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail(folder, program + ": "_L1 + process->errorString());
    });
    // With port 0 the system picks a free one, and nobody can take it between our choosing and its listening.
    process->start(program, {"--logdir="_L1 + folder, u"--host=127.0.0.1"_s, u"--port=0"_s});
}

void TensorBoards::readOutput(const QString& folder) {
    static const QRegularExpression announcement(uR"(TensorBoard \S+ at (http://(?:127\.0\.0\.1|localhost):\d+/))"_s);
    Server& server = m_servers[folder];
    server.output = (server.output + server.process->readAll()).right(kKeptOutput);
    const auto match = announcement.match(QString::fromUtf8(server.output));
    if (server.status.phase != Status::Starting || !match.hasMatch())
        return;
    const QUrl url(match.captured(1));
    server.status = {Status::Serving, url, {}};
    server.output.clear();
    emit changed(folder);
    emit ready(url);
}

void TensorBoards::fail(const QString& folder, const QString& fallback) {
    Server& server = m_servers[folder];
    const QStringList lines = decodeText(view(server.output)).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
    const QString message = lines.mid(qMax<qsizetype>(0, lines.size() - kMessageLines)).join(u'\n');
    server.process->disconnect(this);
    server.process->deleteLater();
    server = {{Status::Failed, {}, message.isEmpty() ? fallback : message}, nullptr, {}};
    emit changed(folder);
}

void TensorBoards::close(const QString& folder) {
    if (QProcess* process = m_servers.take(folder).process) {
        process->disconnect(this);
        connect(process, &QProcess::finished, process, &QObject::deleteLater);
        QTimer::singleShot(3 * kExitWaitMs, process, &QProcess::kill);
        askToEnd(*process);
    }
    emit changed(folder);
}

} // namespace tw

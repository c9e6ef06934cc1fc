#include "shell/opener.h"

#include "base/paths.h"
#include "engine/named_job.h"
#include "model/host_path.h"
#include "settings/hosts_dialog.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

namespace tw {

Opener::Opener(const WindowParts& parts, QString demoProgram)
    : QObject(parts.window), m_parts(parts), m_demoProgram(std::move(demoProgram)) {
    parts.window->setAcceptDrops(true);
    parts.window->installEventFilter(this);
    connect(parts.actions->openFolder, &QAction::triggered, this, [this] { askForPath(true); });
    connect(parts.actions->openFile, &QAction::triggered, this, [this] { askForPath(false); });
    connect(parts.actions->demo, &QAction::triggered, this, &Opener::startDemo);
    connect(parts.page->header(), &RunHeader::openRequested, this, &Opener::open);
    connect(parts.actions->hosts, &QAction::triggered, this, [this] {
        connect(openDialog(new HostsDialog(m_parts.engine, m_parts.window)), &HostsDialog::openRequested, this,
                &Opener::open);
    });
}

void Opener::openFrom(const QString& typed, const QString& folder) {
    m_parts.messages->showNote({});
    bool isNumber = false;
    const qint64 pid = typed.toLongLong(&isNumber);
    if (isNumber && std::ranges::any_of(m_parts.engine->tasks(), [pid](const Task& task) {
            return task.hostName.isEmpty() && task.hasPid(pid);
        })) {
        m_parts.selection->chooseTaskOf(pid);
        return;
    }
    const QString path = typed.startsWith("file:"_L1) ? QUrl(typed).toLocalFile() : typed;
    const bool isElsewhere =
        (jobIdIn(path) || !HostPath::parse(path).host.isEmpty()) && !QFileInfo::exists(joinPath(folder, path));
    m_parts.engine->send(command::Open{isElsewhere ? path : joinPath(folder, withHome(path, QDir::homePath()))});
    emit m_parts.selection->updated(); // The engine is looking again, which the empty page says.
}

void Opener::startDemo() {
    if (!m_demo)
        m_demo = std::make_unique<DemoJob>();
    const Result<qint64> pid = m_demo->isRunning() ? m_demo->pid() : m_demo->start(m_demoProgram);
    if (pid)
        m_parts.selection->chooseTaskOf(*pid);
    else
        m_parts.messages->showProblem(pid.problem());
}

bool Opener::isDemoStarting() const {
    const SummaryPtr run = m_parts.selection->run();
    return m_parts.selection->isAwaitingTask() ||
           (run && run->isDemo && (run->runDir.isEmpty() || run->lossStep < kDemoHeadStart));
}

void Opener::askForPath(bool wantsFolder) {
    auto* dialog = new QFileDialog(m_parts.window, wantsFolder ? tr("Open a run, or a folder of runs")
                                                               : tr("Open a log or an event file"));
    dialog->setFileMode(wantsFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::ShowDirsOnly, wantsFolder);
    dialog->setOption(QFileDialog::ReadOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &Opener::open);
    openDialog(dialog);
}

bool Opener::eventFilter(QObject* /*window*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    for (const QUrl& url : drop->mimeData()->urls()) {
        if (!url.isLocalFile())
            continue;
        drop->setDropAction(Qt::CopyAction); // Never a move: the file manager would delete the run.
        drop->accept();
        if (event->type() == QEvent::Drop)
            open(url.toLocalFile());
    }
    return true;
}

} // namespace tw

#include "shell/opener.h"

#include "base/paths.h"
#include "engine/named_job.h"
#include "model/host_path.h"
#include "settings/hosts_dialog.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMimeData>

namespace tw {

Opener::Opener(const WindowParts& parts, QString demoProgram)
    : QObject(parts.window), m_parts(parts), m_demoProgram(std::move(demoProgram)) {
    parts.window->setAcceptDrops(true);
    parts.window->installEventFilter(this);
    connect(parts.actions->openFolder, &QAction::triggered, this, [this] {
        connect(askForPath(tr("Open a run, or a folder of runs"), true), &QFileDialog::fileSelected, this,
                &Opener::open);
    });
    connect(parts.actions->openFile, &QAction::triggered, this, [this] {
        connect(askForPath(tr("Open a log or an event file"), false), &QFileDialog::fileSelected, this, &Opener::open);
    });
    connect(parts.actions->attachFolder, &QAction::triggered, this, [this] { askWhatToAttach(true); });
    connect(parts.actions->attachLog, &QAction::triggered, this, [this] { askWhatToAttach(false); });
    connect(parts.page, &RunPage::attachWanted, this, &Opener::askWhatToAttach);
    connect(parts.actions->demo, &QAction::triggered, this, [this] { startDemo(); });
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
    const bool isQuoted = typed.size() > 2 && typed.startsWith(u'"') && typed.endsWith(u'"'); // As Explorer copies it.
    const QString path = typed.startsWith("file:"_L1) ? QUrl(typed).toLocalFile()
                         : isQuoted                   ? typed.mid(1).chopped(1)
                                                      : typed;
    const bool isElsewhere =
        (jobIdIn(path) || !HostPath::parse(path).host.isEmpty()) && !QFileInfo::exists(joinPath(folder, path));
    m_parts.engine->send(command::Open{isElsewhere ? path : joinPath(folder, withHome(path, QDir::homePath()))});
    emit m_parts.selection->updated(); // The engine is looking again, which the empty page says.
}

void Opener::startDemo(bool showsRun) {
    if (!m_demo)
        m_demo = std::make_unique<DemoJob>();
    const Result<qint64> pid = m_demo->start(m_demoProgram);
    if (!pid)
        m_parts.messages->showProblem(pid.problem());
    else if (showsRun)
        m_parts.selection->chooseTaskOf(*pid);
    else
        m_parts.selection->showAllJobs();
    m_parts.engine->send(command::Refresh{});
}

bool Opener::isDemoStarting() const {
    return m_parts.selection->isAwaitingTask() || (m_demo && !m_demo->isShownIn(m_parts.engine->snapshots().values()));
}

QFileDialog* Opener::askForPath(const QString& title, bool wantsFolder) {
    auto* dialog = new QFileDialog(m_parts.window, title);
    dialog->setFileMode(wantsFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::ShowDirsOnly, wantsFolder);
    dialog->setOption(QFileDialog::ReadOnly);
    return openDialog(dialog);
}

void Opener::askWhatToAttach(bool wantsFolder) {
    const SummaryPtr run = m_parts.selection->run();
    if (!run)
        return;
    const QString title =
        wantsFolder ? tr("Attach the folder that this job writes") : tr("Attach this run's console log");
    const QString start = run->task && !run->task->isContained ? run->task->workingFolder : run->runDir;
    const auto attach = [this, id = m_parts.selection->id(), task = run->task](const QString& path) {
        // A task's run may have got another id while the dialog was open.
        const QList<Task>& tasks = m_parts.engine->tasks();
        const auto live = task ? std::ranges::find(tasks, task->id, &Task::id) : tasks.end();
        m_parts.engine->send(command::Attach{live == tasks.end() ? id : Engine::idOf(*live), path});
    };
    if (run->hostName.isEmpty()) {
        QFileDialog* dialog = askForPath(title, wantsFolder);
        dialog->setDirectory(start);
        connect(dialog, &QFileDialog::fileSelected, this, attach);
        return;
    }
    auto* dialog = new QInputDialog(m_parts.window);
    dialog->setWindowTitle(title);
    dialog->setLabelText(tr("Its path on that host:"));
    dialog->setTextValue(start);
    connect(openDialog(dialog), &QInputDialog::textValueSelected, this, attach);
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

// How the window tells of things that happened while the user was not looking.

#include "engine/notices/notice_detector.h"
#include "shell/main_window.h"

#include <QAction>

namespace tw {
namespace {

constexpr qint64 kAwayMs = 15LL * 60 * 1000;

} // namespace

void MainWindow::connectNews() {
    m_news->setObjectName(u"news"_s);
    m_pendingStop->setObjectName(u"pendingStop"_s);
    m_pendingStop->setDismissable(false);
    m_newsSinceMs = m_setup.preferences.lookedMs;
    m_tray = new Tray(this, m_actions->quit);
    connect(m_engine, &Engine::noticeFailed, this,
            [this](const QString& sentence) { showNote(sentence, Banner::Warning); });
    connect(m_engine, &Engine::noticeClicked, this, [this](const QString& id) {
        if (m_engine->snapshot(id))
            m_selection->choose(id);
        m_tray->showWindow();
    });
    connect(m_engine, &Engine::stopFinished, this,
            [this](const Task& /*task*/, const StopProgress& outcome, const QString& devices) {
                if (const QString note = (outcome.shortcomings() << devices).join(u' ').trimmed(); !note.isEmpty())
                    showNote(note);
            });
    connect(m_news, &Banner::actionClicked, this, [this] { // Goes round them, those in trouble first.
        QStringList ids;
        const QMap<QString, SnapshotPtr> runs = m_engine->snapshots();
        for (auto run = runs.begin(); run != runs.end(); ++run) {
            if (isNews(m_newsSinceMs, **run))
                ids.insert((*run)->state() == State::Failed || (*run)->state() == State::Stalled ? 0 : ids.size(),
                           run.key());
        }
        if (!ids.isEmpty())
            m_selection->choose(ids[(ids.indexOf(m_selection->id()) + 1) % ids.size()]);
    });
    connect(m_pendingStop, &Banner::actionClicked, this, [this] {
        if (const SnapshotPtr run = selectedRun(); run && run->task)
            m_engine->send(command::StopAfterCheckpoint{run->task->id, false});
        updateChrome();
    });
}

void MainWindow::showNote(const QString& sentence, Banner::Level level) {
    m_problem.reset();
    m_notice->forgetDismissed();
    m_notice->setLines(level, {sentence});
}

void MainWindow::showNews() {
    if (std::exchange(m_isNewsDue, false))
        m_setup.preferences.lookedMs = QDateTime::currentMSecsSinceEpoch();
    m_news->setLines(Banner::Note, {newsSince(m_newsSinceMs, m_engine->snapshots().values())}, tr("Show next"));
}

void MainWindow::updateTray() {
    int running = 0;
    int troubled = 0;
    for (const Task& task : m_engine->tasks()) {
        if (const SnapshotPtr run = task.isOwn ? m_engine->snapshot(Engine::idOf(task)) : nullptr) {
            const Finding* worst = worstOf(run->findings);
            ++running;
            troubled += worst && (worst->level == Finding::Error || worst->rule == Finding::Stalled) ? 1 : 0;
        }
    }
    m_tray->setSummary(running, troubled);
}

void MainWindow::changeEvent(QEvent* event) {
    Translated::changeEvent(event);
    if (event->type() != QEvent::ActivationChange || m_isNewsDue)
        return;
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const qint64 beforeMs = std::exchange(m_setup.preferences.lookedMs, nowMs);
    if (isActiveWindow() && nowMs - beforeMs > kAwayMs) {
        m_newsSinceMs = beforeMs;
        m_isNewsDue = true;
    }
}

} // namespace tw

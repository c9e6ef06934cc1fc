#include "shell/close_question.h"

#include "theme/box_layout.h"
#include "theme/controls.h"

#include <QDialog>
#include <QGuiApplication>

namespace tw {

CloseQuestion::CloseQuestion(QWidget* window, Engine* engine, PreferenceStore* preferences)
    : QObject(window), m_window(window), m_engine(engine), m_preferences(preferences) {
    window->installEventFilter(this);
    // At logout Windows has the window closed after this signal, when no program can be started any more.
    connect(qGuiApp, &QCoreApplication::aboutToQuit, this, [this] { m_window->removeEventFilter(this); });
}

bool CloseQuestion::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Close || mayClose())
        return false;
    event->ignore();
    return true;
}

bool CloseQuestion::mayClose() {
    int jobs = 0;
    int guarded = 0;
    for (const Task& task : m_engine->tasks()) {
        jobs += task.isOwn && !task.isDemo ? 1 : 0;
        guarded += task.isOwn && !task.isDemo && m_engine->guardOf(task.id).isArmed() ? 1 : 0;
    }
    const WatchOnClose choice = m_preferences->values.watchOnClose;
    if (jobs == 0 || m_engine->watcher().isRunning() || choice == WatchOnClose::No || m_hasFailedToStart)
        return true;
    if (choice == WatchOnClose::Yes)
        return startWatcher();
    if (qGuiApp->isSavingSession()) // A question would hold up the logout.
        return true;
    if (!m_window->findChild<QDialog*>(u"closeQuestion"_s))
        ask(jobs, guarded);
    return false;
}

bool CloseQuestion::startWatcher() {
    const auto listening = connect(m_engine, &Engine::problemArose, this, [this] { m_hasFailedToStart = true; });
    m_engine->send(command::StartWatcher{});
    disconnect(listening);
    return !m_hasFailedToStart;
}

void CloseQuestion::ask(int jobs, int guarded) {
    m_window->show(); // On macOS the user can quit while it is hidden.
    auto* dialog = named("closeQuestion", new QDialog(m_window));
    const auto answer = [this, dialog](WatchOnClose choice) {
        m_preferences->values.watchOnClose = choice;
        m_preferences->save();
        dialog->accept();
        m_window->close();
    };
    QPushButton* no =
        named("stopWatching", makeButton(tr("Stop watching"), dialog, [answer] { answer(WatchOnClose::No); }));
    QPushButton* yes =
        named("goOnWatching", makeButton(tr("Go on watching"), dialog, [answer] { answer(WatchOnClose::Yes); }));
    yes->setProperty("primary", true);
    QStringList sentences{tr("Your %n job(s) will go on running either way. A watcher in the background can tell you "
                             "when a job ends or goes wrong.",
                             nullptr, jobs)};
    if (guarded > 0)
        sentences +=
            tr("Without it, the guard on %n job(s) does nothing until Trainwatch runs again.", nullptr, guarded);
    installLayout(
        dialog, {24, 20, 24, 16},
        makeColumn(12, {makeTitle(TextSize::Figure, tr("Go on watching after the window closes?")),
                        makeParagraph(Tone::Normal, sentences.join("\n\n"_L1)),
                        makeParagraph(Tone::Muted, tr("Your answer is remembered. You can change it, and end the "
                                                      "watcher, in Settings under Watching.")),
                        spacingItem(4),
                        makeRow(kUsualSpacing,
                                {makeButton(tr("Cancel"), dialog, &QDialog::reject), stretchItem(), no, yes})}));
    yes->setDefault(true);
    yes->setFocus();
    dialog->setWindowTitle(u"Trainwatch"_s);
    dialog->setMinimumWidth(60 * dialog->fontMetrics().horizontalAdvance(u'0'));
    openDialog(dialog);
}

} // namespace tw

#include "jobs/no_jobs_note.h"

#include "jobs/run_wording.h"
#include "theme/box_layout.h"

namespace tw {

NoJobsNote::NoJobsNote(const Actions& actions, const Engine* engine) : m_engine(engine) {
    m_title->setAlignment(Qt::AlignCenter);
    m_title->setWordWrap(true);
    m_action->setProperty("primary", true);
    installLayout(this, {48, 24, 48, 24},
                  makeColumn(16, {stretchItem(2), m_title, m_hint, {m_action, 0, Qt::AlignHCenter}, stretchItem(3)}));
    connect(m_action, &QPushButton::clicked, this, [this, &actions] {
        std::array{actions.openFolder, actions.hosts, actions.demo, actions.otherUsers}[m_reason]->trigger();
    });
    retranslate();
}

void NoJobsNote::refresh(bool isAwaitingTask) {
    const auto isConnecting = [](const HostStatus& host) { return !host.hasAnswered && !host.outage; };
    if (std::ranges::any_of(m_engine->hosts(), isConnecting))
        m_reason = Connecting;
    else if (!m_engine->hasLooked() || isAwaitingTask || std::ranges::any_of(m_engine->tasks(), &Task::isOwn))
        m_reason = Looking;
    else
        m_reason = m_engine->tasks().isEmpty() ? NothingFound : OnlyOthers;
    retranslate();
}

void NoJobsNote::retranslate() {
    m_title->setText(std::array{tr("Looking for jobs…"), tr("Connecting to your hosts…"),
                                tr("No job is running. New ones appear here."),
                                tr("Only other users are training here.")}[m_reason]);
    m_action->setText(
        std::array{tr("Open a folder…"), tr("Show the hosts…"), tr("Play the demo"), tr("Show their jobs")}[m_reason]);
    QStringList hints{lostHostsSentence(*m_engine)};
    if (m_reason >= NothingFound && !m_engine->otherJobs().isEmpty())
        hints += tr("Other Python jobs show no training so far. To watch one anyway, pick it under Running tasks.");
    setTextOrHide(m_hint, hints.join(u'\n').trimmed());
}

} // namespace tw

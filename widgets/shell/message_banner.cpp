#include "shell/message_banner.h"

namespace tw {

MessageBanner::MessageBanner(const Engine* engine) {
    setObjectName(u"notice"_s);
    connect(engine, &Engine::problemArose, this, &MessageBanner::showProblem);
    connect(engine, &Engine::noticeFailed, this, [this](const QString& sentence) { showNote(sentence, Warning); });
    connect(engine, &Engine::stopFinished, this,
            [this, engine](const Task& task, const StopProgress& outcome, const QString& devices) {
                const QString note = (outcome.shortcomings() << devices).join(u' ').trimmed();
                const SummaryPtr run = engine->snapshot(Engine::idOf(task));
                if (!note.isEmpty()) // Another run's page may be in view by now.
                    showNote(run ? tr("%1: %2").arg(run->shownName(), note) : note,
                             outcome.shortcomings().isEmpty() ? Note : Warning);
            });
}

void MessageBanner::showNote(const QString& sentence, Level level) {
    m_problem.reset();
    m_isPlainNote = level == Note;
    forgetDismissed();
    setLines(level, {sentence});
}

void MessageBanner::hidePlainNote() {
    if (m_isPlainNote)
        showNote({});
}

void MessageBanner::showProblem(const Problem& problem) {
    showNote(describe(problem), Warning);
    m_problem = problem;
    emit problemShown(describe(problem));
}

void MessageBanner::retranslate() {
    Banner::retranslate();
    setLines(Warning, {m_problem && isVisible() ? describe(*m_problem) : QString()});
}

} // namespace tw

#include "shell/message_banner.h"

namespace tw {

MessageBanner::MessageBanner(const Engine* engine) {
    setObjectName(u"notice"_s);
    connect(engine, &Engine::problemArose, this, &MessageBanner::showProblem);
    connect(engine, &Engine::noticeFailed, this, [this](const QString& sentence) { showNote(sentence, Warning); });
    connect(engine, &Engine::stopFinished, this,
            [this](const Task& /*task*/, const StopProgress& outcome, const QString& devices) {
                if (const QString note = (outcome.shortcomings() << devices).join(u' ').trimmed(); !note.isEmpty())
                    showNote(note);
            });
}

void MessageBanner::showNote(const QString& sentence, Level level) {
    m_problem.reset();
    forgetDismissed();
    setLines(level, {sentence});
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

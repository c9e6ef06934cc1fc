#include "shell/banners.h"

#include "engine/notices/notice_detector.h"

#include <QDateTime>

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

NewsBanner::NewsBanner(QWidget* window, const Engine* engine, Selection* selection, PreferenceStore* preferences)
    : m_engine(engine), m_preferences(preferences), m_sinceMs(preferences->values.lookedMs) {
    setObjectName(u"news"_s);
    window->installEventFilter(this);
    m_check.setSingleShot(true);
    connect(selection, &Selection::updated, this, &NewsBanner::checkSoon);
    connect(&m_check, &QTimer::timeout, this, [this] {
        if (!m_engine->hasReadAll())
            return;
        m_isDue = false;
        m_preferences->values.lookedMs = QDateTime::currentMSecsSinceEpoch();
        showNews();
    });
    connect(preferences, &PreferenceStore::aboutToSave, this, [this] {
        if (isActiveWindow() && !m_isDue)
            m_preferences->values.lookedMs = QDateTime::currentMSecsSinceEpoch();
    });
    connect(this, &Banner::actionClicked, this, [this, selection] { chooseNext(selection); });
}

void NewsBanner::checkSoon() {
    constexpr int kCheckMs = 100; // A check looks at every run, so a burst of updates shares one.
    if (m_isDue && !m_check.isActive())
        m_check.start(kCheckMs);
}

void NewsBanner::showNews() { setLines(Note, {newsSince(m_sinceMs, m_engine->snapshots().values())}, tr("Show next")); }

void NewsBanner::chooseNext(Selection* selection) const {
    RunIds ids;
    for (const auto& [id, run] : m_engine->snapshots().asKeyValueRange()) {
        if (isNews(m_sinceMs, *run))
            ids.insert(run->state() == State::Failed || run->state() == State::Stalled ? 0 : ids.size(), id);
    }
    if (!ids.isEmpty())
        selection->choose(ids[(ids.indexOf(selection->id()) + 1) % ids.size()]);
}

void NewsBanner::retranslate() {
    Banner::retranslate();
    if (isVisible())
        showNews();
}

bool NewsBanner::eventFilter(QObject* /*window*/, QEvent* event) {
    constexpr qint64 kAwayMs = 15LL * 60 * 1000;
    if (event->type() != QEvent::ActivationChange || m_isDue)
        return false;
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const qint64 beforeMs = std::exchange(m_preferences->values.lookedMs, nowMs);
    if (isActiveWindow() && nowMs - beforeMs > kAwayMs) {
        m_sinceMs = beforeMs;
        m_isDue = true;
        checkSoon();
    }
    return false;
}

} // namespace tw

#include "engine/watching/watch_sync.h"

#include "base/executor.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QUuid>

namespace tw {

struct WatchSync::Files {
    Files(const QString& folder, RuleStore ruleStore) : store(folder), programs(folder), rules(std::move(ruleStore)) {}

    [[nodiscard]] Round exchange(const QList<WatchStore::Edit>& edits) {
        Round round;
        const std::optional<Problem> notEntered = self ? programs.enter(*self) : std::nullopt;
        round.hasEdits = store.update(edits);
        round.state = store.state();
        // Listed after the state is read, so that whoever has a claim in it and is missing here has really gone.
        round.programs = programs.read();
        round.isActing = programs.settleWhoActs(round.programs);
        round.isAskedToEnd = programs.isAskedToEnd();
        const RuleStore::Loaded loaded = rules.load();
        round.rules = loaded.rules;
        for (const std::optional<Problem>& problem : {store.problem() ? store.problem() : notEntered, loaded.problem}) {
            if (problem && self)
                round.problems += *problem;
        }
        return round;
    }

    WatchStore store;
    ProgramList programs;
    RuleStore rules;
    std::optional<WatchingProgram> self;
};

WatchSync::WatchSync(const QString& folder, RuleStore rules, const std::optional<WatchingProgram>& self,
                     QObject* parent)
    : QObject(parent), m_folder(folder), m_files(std::make_shared<Files>(folder, std::move(rules))) {
    m_timer.callOnTimeout(this, &WatchSync::sync);
    m_timer.start(std::chrono::seconds(1));
    if (self) {
        m_self = {self->kind,
                  QUuid::createUuid().toString(QUuid::Id128),
                  QCoreApplication::applicationPid(),
                  QDateTime::currentMSecsSinceEpoch(),
                  self->under,
                  self->stopOn};
        m_files->self = m_self;
        m_unsaved += [startedMs = m_self.startedMs](WatchState& state) {
            state.sinceMs = state.sinceMs > 0 ? state.sinceMs : startedMs;
        };
    }
    sync();
}

WatchSync::~WatchSync() {
    executor().submit(
        nullptr,
        [files = m_files, edits = m_unsaved, earlier = m_roundEnd] {
            if (earlier.valid())
                earlier.wait();
            const bool isSaved = files->store.update(edits);
            files->programs.leave();
            return isSaved;
        },
        [](bool /*isSaved*/) {}, Executor::Essential);
}

bool WatchSync::isRunning(const QString& programId) const {
    return std::ranges::count(programs(), programId, &WatchingProgram::id) > 0;
}

void WatchSync::edit(const WatchStore::Edit& change) {
    m_unsaved += change;
    if (m_unsaved.size() == 1) // Later, so that the edits of one moment are saved together.
        QMetaObject::invokeMethod(this, &WatchSync::sync, Qt::QueuedConnection);
}

void WatchSync::sync() {
    if (std::exchange(m_isSyncing, true))
        return;
    const QList<WatchStore::Edit> edits = std::exchange(m_unsaved, {});
    m_editsInFlight = edits.size();
    auto end = std::make_shared<std::promise<void>>(); // Its destruction with the work makes the future ready.
    m_roundEnd = end->get_future().share();
    executor().submit(
        this, [end = std::move(end), files = m_files, edits] { return files->exchange(edits); },
        [this, edits](const Round& round) { take(round, edits); },
        edits.isEmpty() ? Executor::Ordinary : Executor::Essential);
}

void WatchSync::take(const Round& round, const QList<WatchStore::Edit>& edits) {
    const Round before = std::exchange(m_latest, round);
    m_editsInFlight = 0;
    m_isLoaded = true;
    if (!round.hasEdits)
        m_unsaved = edits + m_unsaved;
    for (const Problem& problem : round.problems) {
        if (!before.problems.contains(problem))
            emit problemArose(problem);
    }
    if (round.rules != before.rules)
        emit rulesChanged();
    emit synced();
    if (round.isAskedToEnd)
        emit askedToEnd();
    m_isSyncing = false;
    if (!m_unsaved.isEmpty())
        sync();
}

} // namespace tw

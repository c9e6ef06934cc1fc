#include "engine/history/kept_runs.h"

#include "base/executor.h"
#include "engine/history/run_copy.h"

namespace tw {
namespace {

constexpr std::chrono::seconds kSummaryPause(10);

/// Curves are saved whole, so those of a live run are saved less often as they grow: about a kilobyte a second.
std::chrono::milliseconds pauseAfterDetails(qint64 bytes) {
    return std::clamp<std::chrono::milliseconds>(std::chrono::milliseconds(bytes), kSummaryPause,
                                                 std::chrono::minutes(10));
}

QString stampOf(const RunSummary& run) {
    return u"%1 %2 %3 %4"_s.arg(run.runNumber)
        .arg(run.step.value_or(0))
        .arg(run.updatedMs.value_or(0))
        .arg(run.lastSignMs);
}

} // namespace

KeptRuns::KeptRuns(QString hostName, HistoryStore store) : m_hostName(std::move(hostName)), m_store(std::move(store)) {
    m_timer.callOnTimeout(this, &KeptRuns::sync);
}

KeptRuns::~KeptRuns() {
    m_detailsDue.clear();
    if (m_unsaved.isEmpty())
        return;
    executor().submit(
        nullptr,
        [store = m_store, host = m_hostName, due = takeDue(), earlier = m_syncEnd] {
            if (earlier.valid())
                earlier.wait(); // The newer reading must be the one that stays.
            return exchange(store, host, due, {});
        },
        [](const Exchange& /*done*/) {}, Executor::Essential);
}

void KeptRuns::keep(const QString& key, const DetailPtr& run, bool isReadInFull) {
    m_unsaved.insert(key, {run, isReadInFull});
    if (!run || !isLive(run->state())) { // Saved soon, which also gives its memory back.
        m_detailsDue.remove(key);
        m_saveDue = Deadline();
    }
    if (!m_timer.isActive())
        m_timer.start(std::chrono::seconds(1));
}

void KeptRuns::forget(const QString& key) { keep(key, nullptr, false); }

void KeptRuns::noteLinkChange() {
    m_loaded.clear();
    m_detailsDue.clear();
    m_saveDue = Deadline();
    sync();
}

SummaryPtr KeptRuns::lastKnown(const QString& key, const SummaryPtr& reading, bool wantsCurves) {
    SummaryPtr whole = !reading || reading->isLoaded() ? reading : reading->lastLoaded;
    if (whole && (!wantsCurves || detailOf(whole)))
        return whole;
    const Loaded stored = m_loaded.value(key);
    if (!m_loaded.contains(key) || (wantsCurves && !stored.wantedCurves)) {
        m_wanted[key] |= wantsCurves;
        QMetaObject::invokeMethod(this, &KeptRuns::sync, Qt::QueuedConnection);
    }
    const DetailPtr curves = detailOf(stored.run);
    if (!curves || !whole)
        return stored.run && !whole ? stored.run : reading;
    auto joined = std::make_shared<RunDetail>(*curves);
    static_cast<RunSummary&>(*joined) = *whole;
    return joined;
}

QMap<QString, KeptRuns::Unsaved> KeptRuns::takeDue() {
    QMap<QString, Unsaved> due;
    for (const auto& [key, unsaved] : m_unsaved.asKeyValueRange()) {
        unsaved.savesDetails = m_detailsDue.value(key).hasExpired();
        if (!std::exchange(unsaved.isSummarySaved, true) || unsaved.savesDetails)
            due.insert(key, unsaved);
    }
    m_unsaved.removeIf([](const QMap<QString, Unsaved>::iterator& each) { return each->savesDetails; });
    return due;
}

void KeptRuns::sync() {
    if (m_isSyncing)
        return;
    const QMap<QString, Unsaved> due = m_saveDue.hasExpired() ? takeDue() : QMap<QString, Unsaved>();
    if (!due.isEmpty())
        m_saveDue.setRemainingTime(kSummaryPause);
    if (due.isEmpty() && m_wanted.isEmpty()) {
        if (m_unsaved.isEmpty())
            m_timer.stop();
        return;
    }
    m_isSyncing = true;
    auto end = std::make_shared<std::promise<void>>(); // Its destruction with the work makes the future ready.
    m_syncEnd = end->get_future().share();
    executor().submit(
        this,
        [end = std::move(end), store = m_store, host = m_hostName, due, wanted = m_wanted] {
            return exchange(store, host, due, wanted);
        },
        [this, due](const Exchange& done) { take(done, due); }, Executor::Essential);
}

KeptRuns::Exchange KeptRuns::exchange(const HistoryStore& store, const QString& host, const QMap<QString, Unsaved>& due,
                                      const QMap<QString, bool>& wanted) {
    Exchange done;
    QList<RunCopy> copies;
    for (const auto& [key, unsaved] : due.asKeyValueRange()) {
        RunCopy& copy = copies.emplaceBack(RunCopy{{host, key}});
        if (!unsaved.run)
            continue;
        copy.summary = packSummary(*unsaved.run);
        if (unsaved.savesDetails) {
            copy.details = packDetails(*unsaved.run);
            copy.stamp = stampOf(*unsaved.run);
            copy.isReadInFull = unsaved.isReadInFull;
            done.detailBytes.insert(key, copy.details.size());
        }
    }
    const auto problem = copies.isEmpty() ? std::nullopt : store.keep(copies);
    done.isSaved = !problem || problem->kind != Problem::NotWritten;
    for (const auto& [key, wantsCurves] : wanted.asKeyValueRange()) {
        const RunCopy copy = store.copyOf({host, key}, wantsCurves);
        done.loaded.insert(key, {unpackRun(copy.summary, copy.details), wantsCurves});
    }
    return done;
}

void KeptRuns::take(const Exchange& done, const QMap<QString, Unsaved>& due) {
    m_isSyncing = false;
    for (const auto& [key, bytes] : done.detailBytes.asKeyValueRange()) {
        if (const DetailPtr newer = m_unsaved.value(key, due[key]).run; newer && isLive(newer->state()))
            m_detailsDue.insert(key, Deadline(pauseAfterDetails(bytes)));
    }
    if (!done.isSaved) { // They wait until the disk may have room.
        for (const auto& [key, unsaved] : due.asKeyValueRange()) {
            const Unsaved newest = m_unsaved.value(key, unsaved);
            m_unsaved.insert(key, {newest.run, newest.isReadInFull});
        }
        m_saveDue.setRemainingTime(std::chrono::minutes(1));
    }
    for (const auto& [key, stored] : done.loaded.asKeyValueRange()) {
        m_loaded.insert(key, stored);
        if (m_wanted.value(key) == stored.wantedCurves)
            m_wanted.remove(key);
        emit loaded(key);
    }
    sync();
}

} // namespace tw

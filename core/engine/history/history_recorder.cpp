#include "engine/history/history_recorder.h"

#include "engine/device_watch.h"

#include <QRandomGenerator>

namespace tw {
namespace {

constexpr std::chrono::seconds kSavePause(3);
constexpr std::chrono::seconds kPauseAfterFailedSave(30);
constexpr std::chrono::seconds kFileCopiesPause(15);
constexpr std::chrono::hours kCheckPause(24);
/// A longer time between two samples is a gap.
constexpr qint64 kLongestSampleGapMs = 35'000;
/// While the disk is full, this many samples wait in memory. Then recording pauses.
constexpr qsizetype kMostUnsavedSamples = 20'000;

} // namespace

HistoryRecorder::HistoryRecorder(Engine* engine, HistoryStore store, std::shared_ptr<FileCopies> files)
    : QObject(engine), m_engine(engine), m_store(std::move(store)), m_files(std::move(files)) {
    m_timer.callOnTimeout(this, &HistoryRecorder::tick);
    m_timer.start(std::chrono::seconds(1));
    connect(engine, &Engine::devicesChanged, this, &HistoryRecorder::tick);
}

HistoryRecorder::~HistoryRecorder() {
    saveFiles(Executor::Essential);
    if (!m_unsaved.isEmpty())
        executor().submit(
            nullptr, [store = m_store, unsaved = m_unsaved] { return store.add(unsaved); },
            [](const std::optional<Problem>& /*problem*/) {}, Executor::Essential);
}

void HistoryRecorder::tick() {
    std::map<QString, QList<Task>> tasksByHost;
    QList<ProcessId> ids;
    for (const Task& task : m_engine->isActing() ? m_engine->tasks() : QList<Task>()) {
        if (task.isOwn && !task.isDemo && !task.processes.isEmpty()) {
            tasksByHost[task.hostName] += task;
            ids += task.id;
        }
    }
    std::erase_if(m_hosts, [&](const auto& entry) { return !tasksByHost.contains(entry.first); });
    std::erase_if(m_current, [&](const auto& entry) { return !ids.contains(entry.first); });
    for (const auto& [name, tasks] : tasksByHost) {
        if (const HostPtr host = m_engine->host(name);
            host && !host->outage() && m_unsaved.size() < kMostUnsavedSamples)
            sampleIfDue(host, tasks);
    }
    save();
    if (m_filesDue.hasExpired() && !m_engine->hosts().isEmpty())
        saveFiles(Executor::Ordinary);
    if (m_checkDue.hasExpired() && m_engine->isActing()) {
        m_checkDue.setRemainingTime(kCheckPause);
        executor().submit(
            this, [store = m_store] { return store.check(); }, std::bind_front(&HistoryRecorder::report, this));
    }
}

void HistoryRecorder::sampleIfDue(const HostPtr& host, const QList<Task>& tasks) {
    const HostDevices devices = m_engine->devices().value(host->name());
    Sampled& sampled = m_hosts[host->name()];
    if (!sampled.sampler)
        sampled.sampler = std::make_shared<UsageSampler>(host);
    const bool hasNewDevices = !devices.devices.isEmpty() && devices.readMs != sampled.devicesReadMs;
    if (sampled.isInFlight || !(hasNewDevices || sampled.due.hasExpired()))
        return;
    // On a host with devices, each of their readings calls for a sample. The deadline serves when the driver hangs.
    sampled.due.setRemainingTime(samplePauseOf(*host) * (hasNewDevices ? 2 : 1) - std::chrono::milliseconds(500));
    sampled.devicesReadMs = devices.readMs;
    sampled.isInFlight = true;
    executor().submit(
        this,
        [sampler = sampled.sampler, tasks, read = hasNewDevices ? devices.devices : QList<Device>()] {
            return sampler->sample(tasks, read);
        },
        [this, tasks, name = host->name(), sampler = sampled.sampler](const QMap<ProcessId, UsageSample>& samples) {
            const auto found = m_hosts.find(name);
            if (found == m_hosts.end() || found->second.sampler != sampler)
                return;
            found->second.isInFlight = false;
            for (const Task& task : tasks) {
                if (samples.contains(task.id))
                    record(task, samples[task.id]);
            }
            save();
        });
}

void HistoryRecorder::record(const Task& task, UsageSample sample) {
    SummaryPtr run = m_engine->snapshot(Engine::idOf(task));
    if (run && !run->isLoaded())
        run = run->lastLoaded;
    // Its run has not been read since the task began, or since the host came back.
    if (!run || !run->task || run->task->id != task.id || run->outage)
        return;
    sample.step = run->step;
    Recording next{0, task.hostName, recordedNameOf(task), run->runDir, run->logFile, run->runNumber, {sample}};
    const Recording before = m_current[task.id];
    const UsageSample last = before.samples.value(0);
    // A task's folder may become known, or turn out to be another. If the steps start again too, it trains a new run.
    const bool isNewRun = (next.folder != before.folder || next.runNumber != before.runNumber) && last.step > 0 &&
                          sample.step < last.step;
    const bool goesOn = !isNewRun && sample.timeMs >= last.timeMs && sample.timeMs - last.timeMs <= kLongestSampleGapMs;
    next.id = goesOn ? before.id : QRandomGenerator::global()->bounded(qint64(1) << 47);
    m_unsaved += m_current[task.id] = next;
}

void HistoryRecorder::save() {
    if (m_unsaved.isEmpty() || !m_saveDue.hasExpired() || std::exchange(m_isSaving, true))
        return;
    m_saveDue.setRemainingTime(kSavePause);
    const Recordings saved = std::exchange(m_unsaved, {});
    executor().submit(
        this, [store = m_store, saved] { return store.add(saved); },
        [this, saved](const std::optional<Problem>& problem) {
            m_isSaving = false;
            report(problem);
            if (problem && problem->kind == Problem::NotWritten) {
                m_unsaved = saved + m_unsaved;
                m_saveDue.setRemainingTime(kPauseAfterFailedSave);
            }
        },
        Executor::Essential);
}

void HistoryRecorder::saveFiles(Executor::Kind kind) {
    m_filesDue.setRemainingTime(kFileCopiesPause);
    executor().submit(
        this,
        [store = m_store, files = m_files] {
            files->setLimit(store.limitBytes() / 2);
            files->save();
            return true;
        },
        [](bool /*isDone*/) {}, kind);
}

void HistoryRecorder::report(const std::optional<Problem>& problem) {
    if (problem && std::exchange(m_reported, problem->kind) != problem->kind)
        emit m_engine->problemArose(*problem);
}

} // namespace tw

#pragma once

#include "base/clock.h"
#include "base/executor.h"
#include "engine/engine.h"
#include "engine/history/history_store.h"
#include "hosts/devices/usage_sampler.h"
#include "hosts/remote/file_copies.h"

#include <QTimer>

#include <map>

namespace tw {

/// Records what the user's tasks use, while the engine is the one that acts. It takes the devices' figures from
/// Engine::devices(), and so never waits for a driver. It also saves the copies of remote files from time to time.
class HistoryRecorder : public QObject {
    Q_OBJECT
public:
    HistoryRecorder(Engine* engine, HistoryStore store, std::shared_ptr<FileCopies> files);
    /// Hands what is unsaved to the executor as essential work.
    ~HistoryRecorder() override;
    Q_DISABLE_COPY_MOVE(HistoryRecorder)

private:
    struct Sampled {
        std::shared_ptr<UsageSampler> sampler;
        Deadline due = {};
        bool isInFlight = false;
        qint64 devicesReadMs = 0; ///< Of the reading that the last sample used.
    };

    void tick();
    void sampleIfDue(const HostPtr& host, const QList<Task>& tasks);
    void record(const Task& task, UsageSample sample);
    void save();
    void saveFiles(Executor::Kind kind);
    void report(const std::optional<Problem>& problem);

    Engine* m_engine;
    HistoryStore m_store;
    std::shared_ptr<FileCopies> m_files;
    std::map<QString, Sampled> m_hosts;
    std::map<ProcessId, Recording> m_current; ///< Each with only its latest sample.
    Recordings m_unsaved;
    bool m_isSaving = false;
    std::optional<Problem::Kind> m_reported;
    Deadline m_saveDue;
    Deadline m_filesDue;
    Deadline m_checkDue{std::chrono::minutes(1)};
    QTimer m_timer{this};
};

} // namespace tw

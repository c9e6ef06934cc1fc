#include "engine/machine_watch.h"

#include <QElapsedTimer>

namespace tw {
namespace {

constexpr int kSamplePauseMs = 1000;

std::optional<ProcessId> taskIdOf(const SampleSubject& subject) {
    return subject.task ? std::optional(subject.task->id) : std::nullopt;
}

} // namespace

void MachineWatch::setRun(const SummaryPtr& run) {
    const auto before = std::pair(taskIdOf(m_subject), m_subject.folder);
    if (const HostPtr host = run ? m_engine->host(run->hostName) : nullptr; std::exchange(m_host, host) != host)
        dropSampler();
    if (!m_host)
        return;
    m_subject = {run->task, sampledFolderOf(*run)};
    if (!m_sampler) {
        m_sampler = std::make_shared<MachineSampler>(m_host, MachineSampler::kUsualTimeout,
                                                     m_devices ? m_devices->readerOf(m_host->name()) : nullptr);
        m_pause = std::make_unique<QTimer>(this);
        m_pause->setSingleShot(true);
        m_pause->callOnTimeout(this, &MachineWatch::sample);
        sample();
    } else if (m_pause->isActive() && before != std::pair(taskIdOf(m_subject), m_subject.folder)) {
        m_pause->start(0);
    }
}

void MachineWatch::dropSampler() {
    m_pause.reset();
    if (m_sampler) // Closing a driver can block.
        (void)executor().submit([sampler = std::move(m_sampler)] { return sampler != nullptr; });
}

void MachineWatch::sample() {
    QElapsedTimer spent;
    spent.start();
    m_subject.tasks = m_engine->tasks();
    executor().submit(
        m_pause.get(), [sampler = m_sampler, subject = m_subject] { return sampler->sample(subject); },
        [this, spent](const MachineSamplePtr& sample) {
            // A slow tool, such as npu-smi, is never kept running back to back.
            const int pauseMs = kSamplePauseMs + int(qMin<qint64>(spent.elapsed(), kSamplePauseMs));
            m_pause->start(sample->task == taskIdOf(m_subject) ? pauseMs : 0);
            emit m_engine->machineSampled(sample);
        });
}

} // namespace tw

#pragma once

#include "support/sandbox.h"
#include "support/system.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QThread>

namespace tw::test {

/// This machine with stand-ins for its drivers: a test never reaches a real device.
class FakeDeviceHost : public OverridableHost {
public:
    [[nodiscard]] QFunctionPointer driverFunction(const QString& /*library*/, const char* name) const override {
        return hasNvml && !missingFunctions.contains(name)
                   ? LocalHost::driverFunction(TEST_PROGRAMS "/fake_nvml/libnvidia-ml.so.1", name)
                   : nullptr;
    }
    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override {
        ++commandCount;
        return LocalHost::run(QStringList{programs + '/' + command.first()} + command.mid(1), timeout);
    }
    [[nodiscard]] std::optional<HostMemory> memory() const override {
        ++samples;
        samplesOnGuiThread += QThread::currentThread() == m_guiThread ? 1 : 0;
        return LocalProcessTable::memory();
    }

    QString programs;
    bool hasNvml = false;
    QByteArrayList missingFunctions;
    mutable std::atomic<int> commandCount = 0;
    mutable std::atomic<int> samples = 0;
    mutable std::atomic<int> samplesOnGuiThread = 0;

private:
    const QThread* m_guiThread = QThread::currentThread();
};

/// A machine that has no accelerator until it is given some.
class DeviceSandbox : public Sandbox {
public:
    DeviceSandbox() {
        machine->programs = path("bin");
        setVariable("FAKE_NVML", path("nvml.json"));
    }

    /// See fake_nvml.cpp.
    void setNvml(const QJsonObject& scene) const {
        QSaveFile file(path("nvml.json"));
        if (!file.open(QIODevice::WriteOnly) || file.write(QJsonDocument(scene).toJson()) < 0 || !file.commit())
            qFatal("Cannot write the scene");
        if (!machine->hasNvml)
            machine->hasNvml = true;
    }
    void setGpus(const QJsonArray& gpus) const { setNvml({{"gpus", gpus}}); }
    void setNpuSmi(const QByteArray& output, int exitCode = 0) const {
        const QByteArray script = "#!/bin/sh\n[ \"$*\" = info ] || exit 9\ncat <<'END'\n" + output + "\nEND\nexit " +
                                  QByteArray::number(exitCode);
        QFile::setPermissions(write("bin/npu-smi", script), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
    [[nodiscard]] int nvmlUsers() const {
        return reinterpret_cast<int (*)()>(machine->driverFunction("libnvidia-ml.so.1", "fakeNvmlUsers"))();
    }

    const std::shared_ptr<FakeDeviceHost> machine = std::make_shared<FakeDeviceHost>();
};

/// Above any pid that Linux gives out, as a pid from outside a container may be.
constexpr qint64 kForeignPid = 5'000'000;

/// A GPU on which each of the processes has 30 GiB.
inline QJsonObject gpuHeldBy(const QList<qint64>& pids, int load = 100, int watts = 500) {
    QJsonArray processes;
    for (const qint64 pid : pids)
        processes.append(QJsonArray{pid, 30720});
    return {{"load", load}, {"used", 30720 * pids.size()}, {"watts", watts}, {"celsius", 60}, {"processes", processes}};
}
inline QJsonObject idleGpu() { return gpuHeldBy({}, 0, 70); }

/// The pids of a stand-in job's ranks, in the order of their numbers.
inline QList<qint64> rankPids(const Task& task) {
    QMap<int, qint64> pids;
    for (const Process& process : task.processes) {
        if (const QString rank = LocalHost().processes()->inspect(process).environment.value("RANK");
            !process.isFork && !process.argv.contains("--multiprocessing-fork") && !rank.isEmpty())
            pids[rank.toInt()] = process.id.pid;
    }
    return pids.values();
}

} // namespace tw::test

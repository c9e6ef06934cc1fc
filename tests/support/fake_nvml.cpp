// A stand-in for NVIDIA's libnvidia-ml.so.1, with the signatures from its API reference. FAKE_NVML names a JSON file
// that describes the GPUs and is read at each call. Without it, there are eight idle GPUs.
//
//   {"init": 18, "gpus": [{"load": 97, "used": 61000, "watts": 540, "celsius": 66, "processes": [[PID, MiB]]}]}
//
// "init" is the error code that initialisation returns. A GPU's "handle" is the error from opening it, and "error" is
// the error from all its other calls. "graphics" lists the graphics processes. "entry_bytes" is the size of a process's
// entry: 24, or 32 as in the 535 drivers before 535.98. A figure that is left out is reported as not supported, and -1
// MiB means unknown. While "hangs" is true, counting the GPUs blocks.
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <utility>

struct Utilization {
    unsigned int gpu, memory;
};
struct Memory {
    unsigned long long total, free, used;
};
struct MemoryV2 {
    unsigned int version;
    unsigned long long total, reserved, free, used;
};
struct ProcessInfo {
    unsigned int pid;
    unsigned long long usedGpuMemory;
    unsigned int gpuInstanceId, computeInstanceId;
    unsigned long long usedGpuCcProtectedMemory;
};

namespace {

enum Code : quint8 { Success, Uninitialized, InvalidArgument, NotSupported, InsufficientSize = 7, WrongVersion = 25 };
constexpr unsigned long long kMebibyte = 1ULL << 20;
constexpr unsigned long long kTotal = 81920 * kMebibyte;
constexpr unsigned long long kReserved = 512 * kMebibyte;

std::atomic<int> users = 0;
std::array<char, 64> handles; ///< A handle is the address of one of these.

QJsonObject scene() {
    QFile file(qEnvironmentVariable("FAKE_NVML"));
    if (!file.fileName().isEmpty() && file.open(QIODevice::ReadOnly))
        return QJsonDocument::fromJson(file.readAll()).object();
    QJsonArray gpus;
    for (int index = 0; index < 8; ++index)
        gpus += QJsonObject{{"load", 0}, {"used", 0}, {"watts", 70 + index}, {"celsius", 31}};
    return {{"gpus", gpus}};
}

/// Calls `use` with the GPU's value for `key`, or returns the error that the JSON file calls for.
template <typename Use>
int query(const char* device, const char* key, Use use) {
    if (users == 0)
        return Uninitialized;
    const QJsonObject gpu = scene().value("gpus").toArray().at(device - handles.data()).toObject();
    if (gpu.contains("error"))
        return gpu["error"].toInt();
    if (key && !gpu.contains(key))
        return NotSupported;
    use(key ? gpu[key] : QJsonValue(gpu));
    return Success;
}

int listProcesses(const char* device, const char* kind, unsigned int* count, char* infos, size_t entryBytes) {
    QJsonArray all;
    if (const int code = query(device, nullptr, [&](const QJsonValue& gpu) { all = gpu[kind].toArray(); }))
        return code;
    if (std::exchange(*count, unsigned(all.size())) < all.size())
        return InsufficientSize;
    for (const QJsonValue entry : std::as_const(all)) {
        const ProcessInfo info{unsigned(entry[0].toInt()), entry[1].toInt() < 0 ? ~0ULL : entry[1].toInt() * kMebibyte,
                               ~0U, ~0U, 0};
        std::memcpy(std::exchange(infos, infos + entryBytes), &info, entryBytes);
    }
    return Success;
}

} // namespace

extern "C" {

/// Not part of NVML: the number of initialisations that have not been shut down.
int fakeNvmlUsers() { return users; }

int nvmlInit_v2() {
    const int code = scene().value("init").toInt();
    users += code == Success ? 1 : 0;
    return code;
}
int nvmlShutdown() {
    --users;
    return Success;
}
int nvmlDeviceGetCount_v2(unsigned int* count) {
    while (scene().value("hangs").toBool())
        QThread::msleep(10);
    *count = unsigned(scene().value("gpus").toArray().size());
    return users > 0 ? Success : Uninitialized;
}
int nvmlDeviceGetHandleByIndex_v2(unsigned int index, char** device) {
    const QJsonArray gpus = scene().value("gpus").toArray();
    if (index >= gpus.size() || index >= handles.size())
        return InvalidArgument;
    *device = &handles[index];
    return gpus[index]["handle"].toInt();
}
int nvmlDeviceGetName(char* device, char* name, unsigned int length) {
    return query(device, nullptr, [&](const QJsonValue&) { qstrncpy(name, "NVIDIA H100 80GB HBM3", length); });
}
int nvmlDeviceGetUUID(char* device, char* uuid, unsigned int length) {
    return query(device, nullptr, [&](const QJsonValue&) {
        std::snprintf(uuid, length, "GPU-%02dc0ffee-1111-2222-3333-444444444444", int(device - handles.data()));
    });
}
int nvmlDeviceGetUtilizationRates(char* device, Utilization* rates) {
    return query(device, "load", [&](const QJsonValue& load) { *rates = {unsigned(load.toInt()), 13}; });
}
int nvmlDeviceGetMemoryInfo(char* device, Memory* memory) {
    return query(device, "used", [&](const QJsonValue& mebibytes) {
        const unsigned long long used = mebibytes.toInt() * kMebibyte + kReserved;
        *memory = {kTotal, kTotal - used, used};
    });
}
int nvmlDeviceGetMemoryInfo_v2(char* device, MemoryV2* memory) {
    if (memory->version != (sizeof(MemoryV2) | 2U << 24))
        return WrongVersion;
    return query(device, "used", [&](const QJsonValue& mebibytes) {
        const unsigned long long used = mebibytes.toInt() * kMebibyte;
        *memory = {memory->version, kTotal, kReserved, kTotal - kReserved - used, used};
    });
}
int nvmlDeviceGetTemperature(char* device, unsigned int sensor, unsigned int* degrees) {
    return sensor != 0 ? InvalidArgument
                       : query(device, "celsius", [&](const QJsonValue& value) { *degrees = value.toInt(); });
}
int nvmlDeviceGetPowerUsage(char* device, unsigned int* milliwatts) {
    return query(device, "watts", [&](const QJsonValue& watts) { *milliwatts = 1000 * watts.toInt(); });
}
int nvmlDeviceGetEnforcedPowerLimit(char* device, unsigned int* milliwatts) {
    return query(device, "watts", [&](const QJsonValue&) { *milliwatts = 700'000; });
}
int nvmlDeviceGetComputeRunningProcesses(char* device, unsigned int* count, char* infos) {
    return listProcesses(device, "processes", count, infos, 16);
}
int nvmlDeviceGetComputeRunningProcesses_v2(char* device, unsigned int* count, char* infos) {
    return listProcesses(device, "processes", count, infos, 24);
}
int nvmlDeviceGetComputeRunningProcesses_v3(char* device, unsigned int* count, char* infos) {
    return listProcesses(device, "processes", count, infos, scene().value("entry_bytes").toInt(24));
}
int nvmlDeviceGetGraphicsRunningProcesses_v3(char* device, unsigned int* count, char* infos) {
    return listProcesses(device, "graphics", count, infos, scene().value("entry_bytes").toInt(24));
}
// Trainwatch only checks whether these exist. The first came with the 535 drivers, and the second with 535.98.
int nvmlDeviceGetConfComputeMemSizeInfo() { return NotSupported; }
int nvmlDeviceGetRunningProcessDetailList() { return NotSupported; }

} // extern "C"

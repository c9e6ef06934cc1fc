#include "hosts/devices/vendors.h"

#include "model/program.h"

#ifdef Q_OS_WIN
#include "platform/windows/nvml_path.h"
#endif

#include <array>
#include <cstring>
#include <map>

namespace tw {
namespace nvml {
namespace {

// NVML's binary interface. A name without its version suffix would be the oldest one, with other structures.
enum Code : quint8 {
    Success = 0,
    NoPermission = 4,
    InsufficientSize = 7,
    DriverNotLoaded = 9,
    FunctionNotFound = 13,
    GpuIsLost = 15,
    VersionMismatch = 18,
};
using Handle = void*;
struct Utilization {
    unsigned gpu = 0;
    unsigned memory = 0;
};
struct Memory {
    quint64 total = 0;
    quint64 free = 0;
    quint64 used = 0; ///< With the driver's reserve.
};
struct MemoryV2 {
    unsigned version = 0x02000028;
    quint64 total = 0;
    quint64 reserved = 0;
    quint64 free = 0;
    quint64 used = 0;
};
/// How each entry of a list of processes begins. What follows depends on the driver.
struct ProcessInfo {
    unsigned pid;
    quint64 bytes;
};
static_assert(sizeof(MemoryV2) == 40 && sizeof(ProcessInfo) == 16);
constexpr size_t kLargestProcessEntry = 32;
constexpr quint64 kUnknownBytes = ~quint64(0);
constexpr unsigned kCoreSensor = 0;
constexpr unsigned kTextSize = 96;

QString libraryName() {
#ifdef Q_OS_WIN
    return platform::nvmlPath();
#else
    return u"libnvidia-ml.so.1"_s;
#endif
}

DriverTrouble troubleOf(int code) {
    switch (code) {
    case DriverNotLoaded:
        return {DriverTrouble::NotLoaded};
    case VersionMismatch:
        return {DriverTrouble::Mismatch};
    case NoPermission:
        return {DriverTrouble::Denied};
    default:
        return {DriverTrouble::NvmlFailed, QString::number(code)};
    }
}

class Library {
public:
    explicit Library(HostPtr host) : m_host(std::move(host)) {}
    ~Library() {
        if (m_isStarted)
            call("nvmlShutdown");
    }
    Q_DISABLE_COPY_MOVE(Library)

    DeviceReport read() {
        if (!find("nvmlInit_v2"))
            return {};
        int code = m_isStarted ? Success : call("nvmlInit_v2");
        m_isStarted = code == Success;
        unsigned count = 0;
        if (m_isStarted)
            code = call("nvmlDeviceGetCount_v2", &count);
        if (code != Success)
            return {.troubles = {troubleOf(code)}};
        DeviceReport report;
        for (unsigned index = 0; index < count; ++index)
            report.devices += readDevice(index);
        return report;
    }

private:
    QFunctionPointer find(const QByteArray& name) {
        const auto [entry, isNew] = m_functions.try_emplace(name);
        if (isNew)
            entry->second = m_host->commands()->driverFunction(libraryName(), name.constData());
        return entry->second;
    }

    /// The types of the arguments must be exactly those of the function's parameters.
    template <typename... Arguments>
    int call(const QByteArray& name, Arguments... arguments) {
        const QFunctionPointer function = find(name);
        return function ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : FunctionNotFound;
    }

    QString text(const char* name, Handle handle) {
        std::array<char, kTextSize + 1> buffer{};
        return call(name, handle, buffer.data(), kTextSize) == Success ? QString::fromUtf8(buffer.data()) : QString();
    }

    std::optional<double> watts(const char* name, Handle handle) {
        unsigned milliwatts = 0;
        return call(name, handle, &milliwatts) == Success ? std::optional(milliwatts / 1000.0) : std::nullopt;
    }

    /// The newest version of a function that lists processes, and the size of its entries.
    std::pair<QByteArray, size_t> processList(const QByteArray& name) {
        // The 535 drivers before 535.98 have a longer entry under the same name. Only their other functions tell.
        const bool isEarly535 =
            find("nvmlDeviceGetConfComputeMemSizeInfo") && !find("nvmlDeviceGetRunningProcessDetailList");
        if (find(name + "_v3"))
            return {name + "_v3", isEarly535 ? kLargestProcessEntry : 24};
        if (find(name + "_v2"))
            return {name + "_v2", 24};
        return {name, sizeof(ProcessInfo)};
    }

    QList<Device::Holder> holders(const QByteArray& function, Handle handle) {
        const auto [name, entrySize] = processList(function);
        std::vector<char> entries;
        unsigned count = 0;
        int code = InsufficientSize;
        for (int attempt = 0; attempt < 4 && code == InsufficientSize; ++attempt) {
            count = 2 * count + 16; // More may start between two calls.
            entries.resize(count * kLargestProcessEntry);
            code = call(name, handle, &count, static_cast<void*>(entries.data()));
        }
        QList<Device::Holder> found;
        for (size_t index = 0; code == Success && index < count; ++index) {
            ProcessInfo info{};
            std::memcpy(&info, &entries[index * entrySize], sizeof(info));
            found += {info.pid, info.bytes == kUnknownBytes ? std::nullopt : std::optional(qint64(info.bytes))};
        }
        return found;
    }

    /// The programs that draw, if they explain the memory in use. A display server's few MiB hold no GPU.
    QList<Device::Holder> graphicsHolders(const Device& device, Handle handle) {
        if (!device.isOccupied())
            return {};
        const QList<Device::Holder> drawing = holders("nvmlDeviceGetGraphicsRunningProcesses", handle);
        Device rest = device;
        for (const Device::Holder& holder : drawing)
            rest.usedBytes = rest.usedBytes.value_or(0) - holder.bytes.value_or(0);
        return rest.isOccupied() ? QList<Device::Holder>() : drawing;
    }

    /// Under Windows' display driver model, no process's memory is known, and every program with a window is listed
    /// as computing too. Of those that draw, only Python may be a job.
    void leaveOutDesktop(Device& device, Handle handle) {
        const QList<Device::Holder> drawing = holders("nvmlDeviceGetGraphicsRunningProcesses", handle);
        device.drawsDesktop = std::ranges::any_of(drawing, [](const Device::Holder& each) { return !each.bytes; });
        device.holders.removeIf([&](const Device::Holder& holder) {
            return !holder.bytes && std::ranges::count(drawing, holder.pid, &Device::Holder::pid) > 0 &&
                   !isPythonName(m_host->processes()->process(holder.pid).value_or(Process()).argv.value(0));
        });
    }

    Device readDevice(unsigned index) {
        Device device{.kind = Device::Nvidia, .number = int(index)};
        Handle handle = nullptr;
        Memory memory;
        const int opened = call("nvmlDeviceGetHandleByIndex_v2", index, &handle);
        const int measured = opened == Success ? call("nvmlDeviceGetMemoryInfo", handle, &memory) : opened;
        device.isLost = opened != Success || measured == GpuIsLost;
        if (const QString uuid = device.isLost ? QString() : text("nvmlDeviceGetUUID", handle); !uuid.isEmpty())
            m_uuids[index] = uuid;
        device.key = m_uuids.value(index, u"gpu/%1"_s.arg(index));
        if (device.isLost)
            return device;

        device.model = text("nvmlDeviceGetName", handle);
        if (MemoryV2 exact; call("nvmlDeviceGetMemoryInfo_v2", handle, &exact) == Success)
            memory.used = exact.used; // As nvidia-smi shows it.
        if (measured == Success) {
            device.usedBytes = qint64(memory.used);
            device.totalBytes = qint64(memory.total);
        }
        if (Utilization rates; call("nvmlDeviceGetUtilizationRates", handle, &rates) == Success)
            device.loadPercent = rates.gpu;
        if (unsigned degrees = 0; call("nvmlDeviceGetTemperature", handle, kCoreSensor, &degrees) == Success)
            device.celsius = degrees;
        device.watts = watts("nvmlDeviceGetPowerUsage", handle);
        device.limitWatts = watts("nvmlDeviceGetEnforcedPowerLimit", handle);
        device.holders = holders("nvmlDeviceGetComputeRunningProcesses", handle);
        if (m_host->processes()->isWindows())
            leaveOutDesktop(device, handle);
        if (device.holders.isEmpty())
            device.holders = graphicsHolders(device, handle);
        return device;
    }

    HostPtr m_host;
    std::map<QByteArray, QFunctionPointer> m_functions;
    QMap<unsigned, QString> m_uuids; ///< A GPU that is lost no longer tells its own.
    bool m_isStarted = false;
};

} // namespace
} // namespace nvml

std::function<DeviceReport()> nvmlReader(HostPtr host) {
    return [library = std::make_shared<nvml::Library>(std::move(host))] { return library->read(); };
}

} // namespace tw

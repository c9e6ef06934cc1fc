#pragma once

#include "hosts/host.h"

namespace tw {

/// A GPU or an NPU at one moment. A figure that its driver does not give is absent.
struct Device {
    enum Kind : quint8 { Nvidia, Ascend };
    struct Holder {
        qint64 pid = 0; ///< In the machine's pid namespace, so it matches no process inside a container.
        std::optional<qint64> bytes;
    };

    Kind kind = Nvidia;
    int number = 0; ///< As the vendor's tool shows it.
    QString key;    ///< The same at each reading: the UUID where there is one.
    QString model;
    bool isLost = false; ///< This device does not answer, though others may.
    QString health;      ///< The driver's health status. Empty if that is "OK".
    std::optional<double> loadPercent;
    std::optional<qint64> usedBytes;
    std::optional<qint64> totalBytes;
    std::optional<double> watts;
    std::optional<double> limitWatts;
    std::optional<double> celsius;
    QList<Holder> holders;

    /// True if more memory is in use than its driver keeps for itself.
    [[nodiscard]] bool isOccupied() const;
};

/// Why a vendor's devices cannot be read, though its software is installed.
struct DriverTrouble {
    enum Kind : quint8 { NotLoaded, Mismatch, Denied, NvmlFailed, NvidiaSmiFailed, NpuSmiFailed, NoAnswer };

    Kind kind = NoAnswer;
    QString detail = {}; ///< NVML's code, or the first line from the vendor's tool.

    bool operator==(const DriverTrouble&) const = default;
};

/// Empty on a machine with no accelerator.
struct DeviceReport {
    QList<Device> devices;
    QList<DriverTrouble> troubles;
};

/// Reads accelerators, for one thread at a time. Reading and destroying may both block indefinitely.
class DeviceSource {
public:
    DeviceSource() = default;
    virtual ~DeviceSource() = default;
    Q_DISABLE_COPY_MOVE(DeviceSource)

    [[nodiscard]] virtual DeviceReport read() = 0;
};

/// The devices of every vendor. Nothing is touched before the first reading.
[[nodiscard]] std::unique_ptr<DeviceSource> openDevices(const HostPtr& host);

[[nodiscard]] QString describe(const DriverTrouble& trouble);
/// `GPU 2`, or `GPUs 0-3, 6`. The devices are of one kind.
[[nodiscard]] QString nameDevices(const QList<Device>& devices);
/// `812 MiB`, `61.2 GiB`, `1.8 TiB`
[[nodiscard]] QString formatMemory(qint64 bytes);

} // namespace tw

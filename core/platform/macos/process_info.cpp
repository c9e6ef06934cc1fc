#include "platform/macos/process_info.h"

#include "base/literals.h"
#include "platform/posix/descriptor.h"

#include <QFile>

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <vector>

#include <fcntl.h>
#include <libproc.h>
#include <mach/mach.h>
#include <mach/mach_time.h>
#include <sys/event.h>
#include <sys/sysctl.h>

namespace tw::platform {
namespace {

template <typename Info>
std::optional<Info> askProcess(qint64 pid, int flavour, quint64 argument = 0) {
    Info info{};
    const int size = sizeof(info);
    return ::proc_pidinfo(int(pid), flavour, argument, &info, size) == size ? std::optional(info) : std::nullopt;
}

template <typename Info>
std::optional<Info> askDescriptor(qint64 pid, int descriptor, int flavour) {
    Info info{};
    const int size = sizeof(info);
    return ::proc_pidfdinfo(int(pid), descriptor, flavour, &info, size) == size ? std::optional(info) : std::nullopt;
}

/// `fill` takes a buffer and its size, and returns how many bytes it has filled. A full buffer may have been too short.
template <typename Item>
std::vector<Item> askList(const std::function<int(void*, int)>& fill) {
    for (std::vector<Item> items(256);; items.resize(4 * items.size())) {
        const size_t count = size_t(std::max(0, fill(items.data(), int(items.size() * sizeof(Item))))) / sizeof(Item);
        if (count < items.size()) {
            items.resize(count);
            return items;
        }
    }
}

template <typename Item>
std::vector<Item> askProcessList(qint64 pid, int flavour) {
    return askList<Item>([&](void* buffer, int size) { return ::proc_pidinfo(int(pid), flavour, 0, buffer, size); });
}

bool isForWriting(const proc_fileinfo& file) { return (file.fi_openflags & FWRITE) != 0; }

} // namespace

QList<qint64> allPids() {
    std::vector<pid_t> pids =
        askList<pid_t>([](void* buffer, int size) { return ::proc_listpids(PROC_ALL_PIDS, 0, buffer, size); });
    std::erase(pids, 0);
    std::ranges::sort(pids);
    return {pids.begin(), pids.end()};
}

std::optional<ProcessEntry> processEntry(qint64 pid) {
    std::array name{CTL_KERN, KERN_PROC, KERN_PROC_PID, int(pid)};
    kinfo_proc info{};
    size_t size = sizeof(info);
    // For a pid that is not in use, the call succeeds and gives no bytes.
    if (pid <= 0 || ::sysctl(name.data(), u_int(name.size()), &info, &size, nullptr, 0) != 0 || size != sizeof(info) ||
        info.kp_proc.p_stat == SZOMB)
        return std::nullopt;
    const extern_proc& process = info.kp_proc;
    return ProcessEntry{.startMicroseconds =
                            quint64(process.p_starttime.tv_sec) * 1'000'000 + quint64(process.p_starttime.tv_usec),
                        .parent = info.kp_eproc.e_ppid,
                        .userId = info.kp_eproc.e_pcred.p_ruid,
                        .group = info.kp_eproc.e_pgid,
                        .foregroundGroup = info.kp_eproc.e_tpgid,
                        .isFork = (process.p_flag & P_EXEC) == 0,
                        .isSuspended = process.p_stat == SSTOP,
                        .handlesPoliteSignal = (process.p_sigcatch & sigmask(SIGTERM)) != 0,
                        .handlesInterrupt = (process.p_sigcatch & sigmask(SIGINT)) != 0,
                        .name = QFile::decodeName(process.p_comm)};
}

QByteArray argumentArea(qint64 pid) {
    std::array name{CTL_KERN, KERN_PROCARGS2, int(pid)};
    size_t size = 0;
    if (::sysctl(name.data(), u_int(name.size()), nullptr, &size, nullptr, 0) != 0)
        return {};
    QByteArray area(qsizetype(size), '\0');
    if (::sysctl(name.data(), u_int(name.size()), area.data(), &size, nullptr, 0) != 0)
        return {};
    area.truncate(qsizetype(size));
    return area;
}

QString executableOf(qint64 pid) {
    std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
    return ::proc_pidpath(int(pid), path.data(), uint32_t(path.size())) > 0 ? QFile::decodeName(path.data())
                                                                            : QString();
}

QString workingFolderOf(qint64 pid) {
    const auto folders = askProcess<proc_vnodepathinfo>(pid, PROC_PIDVNODEPATHINFO);
    return folders ? QFile::decodeName(folders->pvi_cdir.vip_path) : QString();
}

QString descriptorTarget(qint64 pid, int descriptor) {
    if (const auto file = askDescriptor<vnode_fdinfowithpath>(pid, descriptor, PROC_PIDFDVNODEPATHINFO))
        return QFile::decodeName(file->pvip.vip_path);
    if (const auto ends = askDescriptor<pipe_fdinfo>(pid, descriptor, PROC_PIDFDPIPEINFO)) {
        // Each end has a handle of its own. That of the reading end names the pipe, for as long as that end is open.
        const bool namesPeer = isForWriting(ends->pfi) && ends->pipeinfo.pipe_peerhandle != 0;
        return u"pipe:%1"_s.arg(namesPeer ? ends->pipeinfo.pipe_peerhandle : ends->pipeinfo.pipe_handle);
    }
    const auto end = askDescriptor<socket_fdinfo>(pid, descriptor, PROC_PIDFDSOCKETINFO);
    return end ? u"socket:%1"_s.arg(end->psi.soi_so) : QString();
}

QStringList filesWrittenBy(qint64 pid) {
    QStringList files;
    for (const proc_fdinfo& each : askProcessList<proc_fdinfo>(pid, PROC_PIDLISTFDS)) {
        if (each.proc_fdtype != PROX_FDTYPE_VNODE)
            continue;
        const auto file = askDescriptor<vnode_fdinfowithpath>(pid, each.proc_fd, PROC_PIDFDVNODEPATHINFO);
        if (file && isForWriting(file->pfi) && file->pvip.vip_path[0] == '/')
            files += QFile::decodeName(file->pvip.vip_path);
    }
    return files;
}

bool hasMapped(qint64 pid, const QStringList& texts) {
    quint64 address = 0; // The call describes the region that holds the address, or else the next one.
    while (const auto region = askProcess<proc_regionwithpathinfo>(pid, PROC_PIDREGIONPATHINFO, address)) {
        const QString path = QString::fromUtf8(region->prp_vip.vip_path, -1);
        if (std::ranges::any_of(texts, [&](const QString& text) { return path.contains(text); }))
            return true;
        const quint64 end = region->prp_prinfo.pri_address + region->prp_prinfo.pri_size;
        if (end <= address)
            break;
        address = end;
    }
    return false;
}

QStringList threadNamesOf(qint64 pid) {
    QStringList names;
    for (const quint64 handle : askProcessList<quint64>(pid, PROC_PIDLISTTHREADS)) {
        if (const auto thread = askProcess<proc_threadinfo>(pid, PROC_PIDTHREADINFO, handle))
            names += QString::fromUtf8(thread->pth_name, -1);
    }
    return names;
}

std::optional<ProcessUsage> resourcesUsedBy(qint64 pid) {
    rusage_info_v2 used{};
    mach_timebase_info_data_t tick{}; // The times are in Mach's ticks, which last 125/3 ns on Apple's processors.
    if (::proc_pid_rusage(int(pid), RUSAGE_INFO_V2, reinterpret_cast<rusage_info_t*>(&used)) != 0 ||
        ::mach_timebase_info(&tick) != KERN_SUCCESS)
        return std::nullopt;
    return ProcessUsage{.cpuSeconds = double(used.ri_user_time + used.ri_system_time) * tick.numer / tick.denom / 1e9,
                        .residentBytes = qint64(used.ri_phys_footprint)};
}

std::function<std::optional<int>()> watchWaitStatus(qint64 pid) {
    const auto queue = std::make_shared<Descriptor>(::kqueue()); // No child inherits such a descriptor.
    const struct kevent wish {
        .ident = uintptr_t(pid), .filter = EVFILT_PROC, .flags = EV_ADD, .fflags = NOTE_EXIT | NOTE_EXITSTATUS
    };
    ::kevent(queue->number(), &wish, 1, nullptr, 0, nullptr); // If this fails, no event ever comes.
    // The event is given only once, so its status is kept.
    return [queue, status = std::make_shared<std::optional<int>>()] {
        const timespec noWait{};
        if (struct kevent event{}; ::kevent(queue->number(), nullptr, 0, &event, 1, &noWait) == 1)
            *status = int(event.data & 0xFFFF);
        return *status;
    };
}

std::optional<MemoryUse> memoryUse() {
    static const host_t host = ::mach_host_self();
    qint64 total = 0;
    size_t size = sizeof(total);
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    if (::sysctlbyname("hw.memsize", &total, &size, nullptr, 0) != 0 ||
        ::host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) != KERN_SUCCESS)
        return std::nullopt;
    const qint64 used =
        qint64(pages.internal_page_count) - pages.purgeable_count + pages.wire_count + pages.compressor_page_count;
    return MemoryUse{total, std::clamp<qint64>(used * qint64(vm_kernel_page_size), 0, total)};
}

} // namespace tw::platform

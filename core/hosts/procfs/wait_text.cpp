#include "hosts/procfs/wait_text.h"

#include "base/literals.h"
#include "hosts/procfs/proc_text.h"

#include <QSet>

#include <algorithm>

namespace tw::proc {
namespace {

/// The names differ between kernels, and compilers add endings such as `.constprop.0`.
KernelWait waitOfChannel(const QByteArray& channel) {
    static const QList<std::pair<QByteArray, KernelWait>> parts{{"nanosleep", KernelWait::Timer},
                                                                {"do_select", KernelWait::Timer},
                                                                {"futex", KernelWait::Lock},
                                                                {"pipe_", KernelWait::Pipe},
                                                                {"do_sys_poll", KernelWait::Poll},
                                                                {"do_poll", KernelWait::Poll},
                                                                {"epoll_wait", KernelWait::Poll},
                                                                {"ep_poll", KernelWait::Poll},
                                                                {"sk_wait", KernelWait::Network},
                                                                {"inet_", KernelWait::Network},
                                                                {"tcp_", KernelWait::Network},
                                                                {"do_wait", KernelWait::Child},
                                                                {"folio_wait", KernelWait::Disk},
                                                                {"on_page", KernelWait::Disk},
                                                                {"io_schedule", KernelWait::Disk},
                                                                {"rpc_wait", KernelWait::Disk},
                                                                {"request_wait_answer", KernelWait::Disk}};
    const auto found = std::ranges::find_if(parts, [&](const auto& part) { return channel.contains(part.first); });
    return found == parts.end() ? KernelWait::Unknown : found->second;
}

bool isAcceleratorFile(const QByteArray& path) {
    static const QByteArrayList ordinary = "null zero full random urandom tty pts/ ptmx console shm/"_ba.split(' ');
    return path.startsWith("/dev/") &&
           std::ranges::none_of(ordinary, [&](const QByteArray& name) { return path.sliced(5).startsWith(name); });
}

/// An IPv6 socket shows an IPv4 address with a prefix, which the other end's socket may lack.
QString withoutMappedPrefix(const QByteArray& address) {
    const QByteArray prefix = "0000000000000000FFFF0000";
    return QString::fromLatin1(address.startsWith(prefix) ? address.sliced(prefix.size()) : address);
}

} // namespace

std::optional<ProcessCounters> parseCounters(const QByteArray& stat, const QByteArray& wchan, const QByteArray& io,
                                             quint64 startTicks, qint64 ticksPerSecond) {
    const std::optional<Stat> parsed = parseStat(stat);
    if (!parsed || parsed->startTicks != startTicks)
        return std::nullopt;
    const qsizetype nameStart = stat.indexOf('(') + 1;
    const qsizetype nameEnd = stat.lastIndexOf(')');
    ProcessCounters counters;
    counters.name = QString::fromUtf8(stat.mid(nameStart, nameEnd - nameStart));
    counters.cpuSeconds = parsed->cpuTicks / double(ticksPerSecond);
    if (const QList<QByteArray> words = io.simplified().split(' '); words.size() > 3 && words[0] == "rchar:")
        counters.transferredBytes = qint64(words[1].toULongLong() + words[3].toULongLong());
    counters.wait = parsed->activity == ProcessUsage::Suspended     ? KernelWait::Suspended
                    : parsed->activity == ProcessUsage::InDiskSleep ? KernelWait::Disk
                    : stat.mid(nameEnd + 2, 1) == "R"               ? KernelWait::Running
                                                                    : waitOfChannel(wchan);
    if (counters.wait != KernelWait::Running && wchan.trimmed() != "0")
        counters.waitChannel = QString::fromLatin1(wchan.trimmed());
    return counters;
}

QString wakeSourcesScript() {
    return uR"(cd "/proc/$1" && ls -ln fd/ >/dev/null 2>&1 && [ -r net/tcp ] || exit; )"
           uR"(grep -h '' task/*/wchan 2>/dev/null | sed 's/^/wait /'; )"
           uR"(QUOTING_STYLE=literal ls -ln fd/ 2>/dev/null | sed -n 's/^l[^>]* -> /open /p'; )"
           uR"(cat net/tcp net/tcp6 2>/dev/null | awk '$4 == "01" || $4 == "02" { print "tcp", $10, $2, $3 }'; echo end)"_s;
}

std::optional<WakeSources> parseWakeSources(const QByteArray& output) {
    if (!output.endsWith("\nend\n"))
        return std::nullopt;
    WakeSources sources;
    QSet<QByteArray> openFiles;
    for (const QByteArray& line : output.split('\n')) {
        const QList<QByteArray> words = line.split(' ');
        if (words[0] == "wait") {
            sources.threadWaits += waitOfChannel(words.value(1));
        } else if (words[0] == "open") {
            openFiles += words.value(1);
            sources.holdsDevice = sources.holdsDevice || isAcceleratorFile(words.value(1));
        } else if (words[0] == "tcp" && words.size() == 4 && openFiles.contains("socket:[" + words[1] + ']')) {
            sources.connections.emplaceBack(withoutMappedPrefix(words[2]), withoutMappedPrefix(words[3]));
        }
    }
    return sources.threadWaits.isEmpty() ? std::nullopt : std::optional(sources);
}

MemoryGroups parseMemoryGroups(const QByteArray& cgroup) {
    constexpr qsizetype kDeepestGroup = 16;
    MemoryGroups groups;
    QString path;
    for (const QString& line : QString::fromUtf8(cgroup).split(u'\n')) {
        const bool isOfVersion1 = line.section(u':', 1, 1).split(u',').contains("memory"_L1);
        if (isOfVersion1 || (!groups.isVersion1 && line.startsWith("0::"_L1)))
            path = line.section(u':', 2);
        groups.isVersion1 = groups.isVersion1 || isOfVersion1;
    }
    groups.folders += groups.isVersion1 ? u"/sys/fs/cgroup/memory"_s : u"/sys/fs/cgroup"_s;
    // A group outside of our own namespace shows as `/../name`, and cannot be read.
    if (const QStringList names = path.split(u'/', Qt::SkipEmptyParts); !names.contains(".."_L1)) {
        for (const QString& name : names.mid(0, kDeepestGroup))
            groups.folders += QString(groups.folders.last() + u'/' + name);
    }
    return groups;
}

} // namespace tw::proc

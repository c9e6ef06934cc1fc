#include "hosts/procfs/proc_text.h"

#include "base/paths.h"

namespace tw::proc {
namespace {

// Positions in /proc/PID/stat, counted from the field after the name.
constexpr int kStateField = 0;
constexpr int kParentField = 1;
constexpr int kGroupField = 2;
constexpr int kForegroundField = 5;
constexpr int kFlagsField = 6;
constexpr int kUserTimeField = 11;
constexpr int kSystemTimeField = 12;
constexpr int kThreadsField = 17;
constexpr int kStartField = 19;
constexpr int kResidentField = 21;
constexpr int kWaitStatusField = 49;
constexpr quint64 kForkedWithoutExec = 0x40;
constexpr quint64 kKernelThread = 0x200000;

/// The kernel writes blanks and backslashes as three octal digits.
QString unescapeMountField(QByteArray field) {
    for (qsizetype at = field.indexOf('\\'); at >= 0; at = field.indexOf('\\', at + 1))
        field.replace(at, 4, QByteArray(1, char(field.mid(at + 1, 3).toInt(nullptr, 8))));
    return QString::fromUtf8(field);
}

} // namespace

QString pathOf(qint64 pid, const QString& name) { return "/proc/"_L1 + QString::number(pid) + u'/' + name; }

std::optional<Stat> parseStat(const QByteArray& stat) {
    const QList<QByteArray> fields = stat.mid(stat.lastIndexOf(')') + 2).split(' '); // The name may hold anything.
    if (fields.size() <= kResidentField)
        return std::nullopt;
    const QByteArray& state = fields[kStateField];
    const quint64 flags = fields[kFlagsField].toULongLong();
    // A process whose main thread has ended shows as a zombie while its other threads still run.
    const bool isDead = (state == "Z" || state == "X") && fields[kThreadsField].toInt() <= 1;
    if (isDead || (flags & kKernelThread) != 0)
        return std::nullopt;
    return Stat{.startTicks = fields[kStartField].toULongLong(),
                .parent = fields[kParentField].toLongLong(),
                .group = fields[kGroupField].toLongLong(),
                .foregroundGroup = fields[kForegroundField].toLongLong(),
                .isFork = (flags & kForkedWithoutExec) != 0,
                .activity = state == "T" || state == "t" ? ProcessUsage::Suspended
                            : state == "D"               ? ProcessUsage::InDiskSleep
                                                         : ProcessUsage::Normal,
                .cpuTicks = fields[kUserTimeField].toDouble() + fields[kSystemTimeField].toDouble(),
                .residentPages = fields[kResidentField].toLongLong()};
}

std::optional<int> waitStatusOfZombie(const QByteArray& stat, quint64 startTicks) {
    const QList<QByteArray> fields = stat.mid(stat.lastIndexOf(')') + 2).trimmed().split(' ');
    const bool isZombie = fields.size() > kWaitStatusField && fields[kStateField] == "Z" &&
                          fields[kThreadsField].toInt() <= 1 && fields[kStartField].toULongLong() == startTicks;
    return isZombie ? std::optional(fields[kWaitStatusField].toInt()) : std::nullopt;
}

std::optional<qint64> writtenBytesIn(const QByteArray& io) {
    const QList<QByteArray> words = io.simplified().split(' ');
    const qsizetype name = words.indexOf("wchar:");
    return name < 0 ? std::nullopt : std::optional(words.value(name + 1).toLongLong());
}

QList<QByteArray> statusLine(const QByteArray& status, const QByteArray& name) {
    const qsizetype start = status.indexOf('\n' + name + ":\t");
    if (start < 0)
        return {};
    const qsizetype from = start + name.size() + 3;
    return status.mid(from, status.indexOf('\n', from) - from).split('\t');
}

QStringList splitAtNul(const QByteArray& bytes) {
    return bytes.isEmpty()
               ? QStringList()
               : QString::fromUtf8(QByteArrayView(bytes).chopped(bytes.endsWith('\0') ? 1 : 0)).split(QChar::Null);
}

QString insideRoot(const QString& target, const QString& root) {
    return isWithin(target, root) ? rebase(target, root, {}) : target;
}

QList<Mount> parseMounts(const QByteArray& mountInfo) {
    QList<Mount> mounts;
    for (const QByteArray& line : mountInfo.split('\n')) {
        if (const auto fields = line.split(' '); fields.size() > 4)
            mounts +=
                Mount{QString::fromLatin1(fields[2]), unescapeMountField(fields[3]), unescapeMountField(fields[4])};
    }
    return mounts;
}

QStringList translatePath(const QString& path, const QList<Mount>& theirs, const QList<Mount>& ours) {
    QStringList places;
    // Later mounts cover earlier ones, so they are the likelier source.
    for (auto source = theirs.crbegin(); source != theirs.crend(); ++source) {
        if (!isWithin(path, source->point))
            continue;
        const QString onDevice = rebase(path, source->point, source->root);
        for (const Mount& mount : ours) {
            if (mount.device == source->device && isWithin(onDevice, mount.root))
                places += rebase(onDevice, mount.root, mount.point);
        }
    }
    return places;
}

} // namespace tw::proc

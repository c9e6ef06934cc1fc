#include "platform/linux/proc_fs.h"

#include "base/threads.h"
#include "platform/posix/descriptor.h"

#include <QFile>
#include <QSysInfo>

#include <array>
#include <atomic>
#include <climits>
#include <ctime>

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>

namespace tw::platform {

QList<qint64> listNumbers(const QString& folder) {
    QList<qint64> numbers;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(QFile::encodeName(folder).constData()), ::closedir);
    while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
        if (const qint64 number = QByteArrayView(entry->d_name).toLongLong(); number > 0)
            numbers += number;
    }
    return numbers;
}

bool isOpenForWriting(const QString& link) {
    struct stat status {};
    return ::lstat(QFile::encodeName(link).constData(), &status) == 0 && (status.st_mode & S_IWUSR) != 0;
}

QByteArray readProcFile(const QString& path) {
    const Descriptor file(::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC));
    QByteArray bytes;
    std::array<char, 8192> buffer; // NOLINT(*-member-init): filled by read
    for (ssize_t count = 0; file && (count = ::read(file.number(), buffer.data(), buffer.size())) > 0;)
        bytes.append(buffer.data(), count);
    return bytes;
}

QString readLink(const QString& path) {
    std::array<char, PATH_MAX + 1> target{};
    const ssize_t length = ::readlink(QFile::encodeName(path).constData(), target.data(), PATH_MAX);
    return length > 0 ? QFile::decodeName(target.data()) : QString();
}

std::optional<QString> machineNameIn(const QString& namespaceFile) {
    std::optional<QString> name;
    // Joining a namespace affects only the thread that does it, and this thread ends before the next statement.
    (void)tryStartThread([&] {
        const Descriptor space(::open(QFile::encodeName(namespaceFile).constData(), O_RDONLY | O_CLOEXEC));
        if (space && ::setns(space.number(), CLONE_NEWUTS) == 0)
            name = QSysInfo::machineHostName();
    });
    return name;
}

qint64 bootTimeMs() {
    const auto millis = [](clockid_t clock) {
        timespec now{};
        ::clock_gettime(clock, &now);
        return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    };
    // Follows a change of the clock, but not the jitter between the two readings: start times must stay the same.
    static std::atomic<qint64> known = 0;
    if (const qint64 measured = millis(CLOCK_REALTIME) - millis(CLOCK_BOOTTIME); qAbs(measured - known) > 500)
        known = measured;
    return known;
}

qint64 ticksPerSecond() { return ::sysconf(_SC_CLK_TCK); }

qint64 pageBytes() { return ::sysconf(_SC_PAGESIZE); }

} // namespace tw::platform

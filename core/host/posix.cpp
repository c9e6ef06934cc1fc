#include "host/posix.h"

#include "text/encoding.h"
#include "text/paths.h"

#include <array>
#include <cerrno>
#include <climits>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace tw::posix {
namespace {

constexpr char16_t kEscapeBase = 0xDC00;

} // namespace

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::close(m_number);
}

QString fromNative(std::string_view name) {
    if (isUtf8(name))
        return fromUtf8(name);
    QString text;
    while (!name.empty()) {
        size_t length = 1;
        while (length <= 4 && !isUtf8(name.substr(0, length)))
            ++length;
        text += length <= 4 ? fromUtf8(name.substr(0, length)) : QString(QChar(kEscapeBase + quint8(name[0])));
        name.remove_prefix(length <= 4 ? length : 1);
    }
    return text;
}

QByteArray toNative(const QString& name) {
    QByteArray bytes;
    qsizetype copied = 0;
    for (qsizetype i = 0; i < name.size(); ++i) {
        if (name[i].isLowSurrogate() && (i == 0 || !name[i - 1].isHighSurrogate())) {
            bytes += QStringView(name).sliced(copied, i - copied).toUtf8() + char(name[i].unicode() - kEscapeBase);
            copied = i + 1;
        }
    }
    return bytes + QStringView(name).sliced(copied).toUtf8();
}

Problem problemFromErrno(const QString& path) {
    const int code = errno;
    if (code == ENOENT || code == ENOTDIR)
        return {Problem::Missing, path};
    if (code == EACCES || code == EPERM)
        return {Problem::Denied, path};
    return {Problem::InputOutput, path, QString::fromStdString(std::generic_category().message(code))};
}

QString procPath(qint64 pid, const QString& name) { return "/proc/"_L1 + QString::number(pid) + u'/' + name; }

QByteArray readProcFile(const QString& path) {
    const Descriptor file(::open(toNative(path).constData(), O_RDONLY | O_CLOEXEC));
    QByteArray bytes;
    std::array<char, 8192> buffer; // NOLINT(*-member-init): filled by read
    for (ssize_t count = 0; file && (count = ::read(file.number(), buffer.data(), buffer.size())) > 0;)
        bytes.append(buffer.data(), count);
    return bytes;
}

QString readLink(const QString& path) {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t length = ::readlink(toNative(path).constData(), buffer.data(), buffer.size());
    return length > 0 ? fromNative({buffer.data(), size_t(length)}) : QString();
}

QString readLinkInside(qint64 pid, const QString& name) {
    const QString target = readLink(procPath(pid, name));
    const QString root = readLink(procPath(pid, u"root"_s));
    return isWithin(target, root) ? rebase(target, root, {}) : target;
}

} // namespace tw::posix

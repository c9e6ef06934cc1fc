#pragma once

#include "text/problem.h"

// Small wrappers that the parts of LocalHost share. Not for use outside core/host.
namespace tw::posix {

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    ~Descriptor();
    Q_DISABLE_COPY_MOVE(Descriptor)

    explicit operator bool() const { return m_number >= 0; }
    [[nodiscard]] int number() const { return m_number; }

private:
    int m_number;
};

/// File names are bytes. Those that are not UTF-8 travel as lone surrogates, so such files can still be opened.
[[nodiscard]] QString fromNative(std::string_view name);
[[nodiscard]] QByteArray toNative(const QString& name);

[[nodiscard]] Problem problemFromErrno(const QString& path);

[[nodiscard]] QString procPath(qint64 pid, const QString& name);
/// A file of /proc, whose size is not known beforehand. Empty if it cannot be read.
[[nodiscard]] QByteArray readProcFile(const QString& path);
/// Empty if the path is no link.
[[nodiscard]] QString readLink(const QString& path);
/// The target of a link under /proc/PID, as that process names it: without the folder that is its root.
[[nodiscard]] QString readLinkInside(qint64 pid, const QString& name);

} // namespace tw::posix

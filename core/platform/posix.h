#pragma once

#include "base/problem.h"
#include <QStringList>

// Small wrappers that the hosts share. Not for use outside core/host.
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

/// A file of /proc, whose size is not known beforehand. Empty if it cannot be read.
[[nodiscard]] QByteArray readProcFile(const QString& path);
/// Empty if the path is no link.
[[nodiscard]] QString readLink(const QString& path);

struct Spawning {
    int input = -1; ///< Else /dev/null.
    int output = -1;
    int errors = -1;
    short flags = 0;
    QStringList variables = {}; ///< `NAME=value`, over our own.
};
/// The child's pid, or zero if it cannot be started. errno then says why.
[[nodiscard]] int spawn(const QStringList& command, const Spawning& how);
/// Collects a child that has been told to end. It may be stuck in a driver, so this does not wait long.
void reap(int pid);

} // namespace tw::posix

#pragma once

#include <QtGlobal>

#include <unistd.h>

namespace tw::platform {

/// Owns a file descriptor. A negative number stands for a failure to open one.
class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    ~Descriptor() {
        if (m_number >= 0)
            ::close(m_number);
    }
    Q_DISABLE_COPY_MOVE(Descriptor)

    explicit operator bool() const { return m_number >= 0; }
    [[nodiscard]] int number() const { return m_number; }

private:
    int m_number;
};

} // namespace tw::platform

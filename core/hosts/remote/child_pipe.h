#pragma once

#include "platform/posix.h"

#include <QStringList>

#include <chrono>
#include <memory>

namespace tw {

/// A child program, such as ssh, that is spoken to through its standard input and output. Use it from one thread.
/// Not QProcess, which cannot be woken from another thread and turns SIGPIPE off for the whole program.
class ChildPipe {
public:
    /// `variables` are `NAME=value`, beside our own. A detached child has no terminal to ask on.
    ChildPipe(const QStringList& command, const QStringList& variables, bool isDetached);
    /// Ends the child.
    ~ChildPipe();
    Q_DISABLE_COPY_MOVE(ChildPipe)

    [[nodiscard]] bool hasStarted() const { return m_pid > 0; }
    void send(const QByteArray& bytes) { m_unsent += bytes; }
    /// Sends what it can, and waits until there is output, `wake` can be read, or the time is up. The bytes are valid
    /// until the next call. Nothing once the child has closed its output.
    [[nodiscard]] std::optional<QByteArrayView> exchange(int wake, std::chrono::milliseconds wait);
    /// The end of what it wrote to its standard error.
    [[nodiscard]] QString stderrText();
    [[nodiscard]] bool hasComplained(const char* words) const { return m_stderrText.contains(words); }
    /// Removes each `text` from the complaints, and counts them.
    [[nodiscard]] qsizetype takeComplaints(const QByteArray& text);

private:
    bool readComplaints();

    int m_pid = 0;
    std::unique_ptr<posix::Descriptor> m_stream;
    std::unique_ptr<posix::Descriptor> m_errors;
    QByteArray m_unsent;
    QByteArray m_buffer{256 * kKiB, Qt::Uninitialized};
    QByteArray m_stderrText;
};

} // namespace tw

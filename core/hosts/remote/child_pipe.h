#pragma once

#include <QEventLoop>
#include <QProcess>
#include <QTimer>

#include <optional>

namespace tw {

/// A child program, such as ssh, that is spoken to through its standard input and output.
/// It belongs to the thread that made it, and runs that thread's event loop while it waits.
class ChildPipe {
public:
    static constexpr std::chrono::milliseconds kLongestWait{500};

    /// `variables` are added to our environment. A detached child has no terminal on which to ask the user.
    ChildPipe(const QStringList& command, const QProcessEnvironment& variables, bool isDetached);
    /// Ends the child.
    ~ChildPipe();
    Q_DISABLE_COPY_MOVE(ChildPipe)

    [[nodiscard]] bool isRunning() const { return m_process.state() == QProcess::Running; }
    /// Queues `input`, and waits for output, for wake() or for kLongestWait. Nothing once the child has ended.
    [[nodiscard]] std::optional<QByteArray> exchange(const QByteArray& input);
    /// Makes the current or the next exchange() return at once. Any thread may call this.
    void wake() { m_loop.wakeUp(); }
    /// The end of what the child has written to its standard error.
    [[nodiscard]] const QByteArray& stderrText() const { return m_stderrText; }
    /// Nothing while the child runs, or if it never did.
    [[nodiscard]] std::optional<int> exitCode() const {
        return isRunning() || m_process.error() == QProcess::FailedToStart ? std::nullopt
                                                                           : std::optional(m_process.exitCode());
    }

private:
    QEventLoop m_loop; ///< Made first, because it gives the thread the event dispatcher that the others need.
    QTimer m_waitLimit;
    QProcess m_process;
    QByteArray m_stderrText;
};

} // namespace tw

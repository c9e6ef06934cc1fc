#include "hosts/remote/child_pipe.h"

#include "base/literals.h"
#include "hosts/remote/connecting_program.h"
#include "platform/processes.h"

#include <QCoreApplication>

namespace tw {

ChildPipe::ChildPipe(const QStringList& command, const QProcessEnvironment& variables, bool isDetached) {
    if (isDetached)
        platform::startInOwnSession(m_process);
    platform::prepareForLargeOutput(m_process);
    startConnectingProgram(m_process, command, variables);
    m_process.waitForStarted();
    m_waitLimit.start(kLongestWait);
}

ChildPipe::~ChildPipe() {
    for (const Signal signal : {Signal::Polite, Signal::Force}) {
        platform::signalChild(m_process, signal); // The session of a detached child holds its password dialog.
        m_process.waitForFinished(1000);
    }
}

std::optional<QByteArray> ChildPipe::exchange(const QByteArray& input) {
    constexpr qsizetype kKeptErrorBytes = 2 * kKiB;
    if (!isRunning())
        return std::nullopt;
    if (!input.isEmpty())
        m_process.write(input);
    m_loop.processEvents(QEventLoop::WaitForMoreEvents);
    // On Windows, output is announced by a posted event, which ends the wait but is delivered only by the next one.
    QCoreApplication::sendPostedEvents();
    m_stderrText = m_stderrText.append(m_process.readAllStandardError()).right(kKeptErrorBytes);
    return m_process.readAllStandardOutput();
}

} // namespace tw

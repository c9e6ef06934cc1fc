#include "platform/this_program.h"

#include "base/literals.h"

#include <QProcess>

namespace tw {

// A program that Finder or launchd starts has only the system's folders on its PATH. tmux, py-spy, TensorBoard and
// the proxy commands of ssh are usually in those of Homebrew or MacPorts. Docker's installer uses /usr/local/bin.
void prepareProgram() {
    QByteArrayList folders = qgetenv("PATH").split(':');
    for (const char* folder : {"/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin", "/opt/podman/bin"}) {
        if (!folders.contains(folder))
            folders += folder;
    }
    folders.removeAll(QByteArray()); // An empty entry stands for the current folder.
    qputenv("PATH", folders.join(':'));
}

void fitThreadsToMemoryLimit() {} // A thread's stack takes only 512 KiB here.

bool hasDisplay() {
    return qEnvironmentVariableIsEmpty("SSH_CONNECTION") || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

// macOS sends a child no signal when its parent ends. So a shell waits for the end of a pipe that only this program
// holds, and then sends one. The shell is ended together with the child, before the pid can pass to another process.
void endWithThisProgram(QProcess& child) {
    auto* shell = new QProcess(&child);
    QObject::connect(&child, &QProcess::started, shell, [shell, &child] {
        shell->start(u"/bin/sh"_s, {u"-c"_s, u"read -r line; kill %1"_s.arg(child.processId())});
    });
    QObject::connect(&child, &QProcess::finished, shell, [shell] {
        shell->kill();
        shell->waitForFinished();
        shell->deleteLater();
    });
}

} // namespace tw

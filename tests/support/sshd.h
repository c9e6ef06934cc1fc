#pragma once

#include "hosts/remote/remote_host.h"

#include <QProcess>
#include <QTemporaryDir>

namespace tw::test {

/// A real sshd on loopback with keys of its own and a chatty login. While it lives, any alias leads to it.
/// Programs in bin() come first on the PATH there and here. The machine's other jobs are not seen through it.
class Sshd {
public:
    /// `loginShell` runs the command that ssh sends.
    explicit Sshd(const QString& loginShell = "sh");
    ~Sshd();
    Q_DISABLE_COPY_MOVE(Sshd)

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }
    [[nodiscard]] static std::shared_ptr<RemoteHost> connect(const QString& askpassProgram = {});
    void addProgram(const QString& name, const QByteArray& script) const;
    /// Puts lines at the top of the client's configuration.
    void configureClient(const QString& lines) const;
    /// Kills the latest ssh.
    void cut() const;
    /// While it is down, ssh fails as it does without a network.
    void setDown(bool isDown) const;
    [[nodiscard]] int logins() const;
    [[nodiscard]] int attempts() const;

private:
    QTemporaryDir m_folder;
    QByteArray m_pathBefore = qgetenv("PATH");
    QProcess m_server;
};

/// Writes a shell script that can be run.
void writeProgram(const QString& path, const QByteArray& script);

} // namespace tw::test

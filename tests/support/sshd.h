#pragma once

#include "hosts/remote/remote_host.h"

#include <QProcess>
#include <QTemporaryDir>

namespace tw::test {

/// A real sshd on loopback, with its own keys and a login that prints extra text. While this object exists, every host
/// alias leads to it. Programs from addProgram() come first on the PATH on both sides. Other jobs on this machine are
/// not visible through it.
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
    /// Kills the most recent ssh client, to simulate a lost connection.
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

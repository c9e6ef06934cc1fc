#include "support/sshd.h"

#include "base/shell.h"
#include "support/sandbox.h"

#include <QStandardPaths>
#include <QTcpServer>
#include <QTest>

namespace tw::test {
namespace {

void writeText(const QString& path, const QString& text) {
    QFile file(path);
    if (file.open(QIODevice::WriteOnly))
        file.write(text.toUtf8());
}

quint16 freePort() {
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace

void writeProgram(const QString& path, const QByteArray& script) {
    QDir().mkpath(parentOf(path));
    writeText(path, "#!/bin/sh\n" + script + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

Sshd::Sshd(const QString& loginShell) {
    const QString home = m_folder.path();
    const QString port = QString::number(freePort());
    for (const char* key : {"host", "user"})
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", path(key)});
    writeText(path("known"), "[127.0.0.1]:" + port + ' ' + readFile(path("host.pub")));
    writeText(path("server"), uR"(ListenAddress 127.0.0.1:%2
HostKey %1/host
AuthorizedKeysFile %1/user.pub
PidFile %1/pid
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
UsePAM no
ForceCommand printf 'Welcome'; echo 'Quota: 93%' >&2; HOME=%1 SLURM_CONF=/dev/null PATH=%1/bin:$PATH exec %3 -c "$SSH_ORIGINAL_COMMAND"
)"_s.arg(home, port, loginShell));
    writeText(path("client"), uR"(HostName 127.0.0.1
Port %2
IdentityFile %1/user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile %1/known
)"_s.arg(home, port));
    writeProgram(path("ssh"), uR"(echo $$ >>%1/clients
[ -e %1/down ] && echo 'ssh: connect to host box port 22: Network is unreachable' >&2 && exit 255
exec ssh -F %1/client "$@")"_s.arg(home)
                                  .toUtf8());
    // The remote shell passes the folders of /proc to awk. This wrapper keeps only this test and the processes that it
    // started, which are recognised by an environment variable.
    addProgram("awk", uR"(case $1 in *'"/stat"'*)
{ echo /proc/%1; sed 's|$|/environ|' | xargs grep -lsaF -e %2 | sed 's|/environ$||'; } | %3 "$@" ;;
*) exec %3 "$@" ;; esac)"_s
                          .arg(QString::number(QCoreApplication::applicationPid()),
                               shellQuote("XDG_CONFIG_HOME=" + qEnvironmentVariable("XDG_CONFIG_HOME")),
                               QStandardPaths::findExecutable("awk"))
                          .toUtf8());
    qputenv("TRAINWATCH_SSH", path("ssh").toUtf8());
    qputenv("PATH", path("bin").toUtf8() + ':' + m_pathBefore);
    QDir().mkpath("/run/sshd"); // Only root's sshd needs it, and only root can make it.
    m_server.start("/usr/sbin/sshd", {"-D", "-f", path("server"), "-E", path("log")});
    if (!QTest::qWaitFor([this] { return QFile::exists(path("pid")); }, 30'000))
        qFatal("sshd did not start: %s", readFile(path("log")).constData());
}

Sshd::~Sshd() {
    qputenv("TRAINWATCH_SSH", "false");
    qputenv("PATH", m_pathBefore);
    m_server.terminate();
    m_server.waitForFinished();
}

std::shared_ptr<RemoteHost> Sshd::connect(const QString& askpassProgram) {
    return std::make_shared<RemoteHost>(HostSpec{"box"}, askpassProgram);
}

void Sshd::addProgram(const QString& name, const QByteArray& script) const {
    writeProgram(path("bin/" + name), script);
}

void Sshd::configureClient(const QString& lines) const {
    writeText(path("client"), lines + "\nHost *\n" + readFile(path("client")));
}

void Sshd::cut() const {
    const LocalHost here;
    const auto client = here.processes()->process(readFile(path("clients")).trimmed().split('\n').last().toLongLong());
    if (client && client->argv.contains(path("client")))
        (void)here.processes()->signal(client->id, Signal::Force);
}

void Sshd::setDown(bool isDown) const {
    if (isDown) {
        writeText(path("down"), {});
        cut();
    } else {
        QFile::remove(path("down"));
    }
}

int Sshd::logins() const { return int(readFile(path("log")).count("Accepted publickey")); }

int Sshd::attempts() const { return int(readFile(path("clients")).count('\n')); }

} // namespace tw::test

#include "model/host_spec.h"

#include "base/literals.h"

#include <QRegularExpression>
#include <QUrl>

namespace tw {

QString wslProgram() {
    const QString program = qEnvironmentVariable(kWslVariable);
    return program.isEmpty() ? u"wsl.exe"_s : program;
}

std::optional<HostSpec> HostSpec::parse(const QString& name) {
    static const QRegularExpression wsl(uR"(\Awsl/(\w[\w.-]*)\z)"_s);
    if (const auto match = wsl.match(name); match.hasMatch())
        return HostSpec{.distribution = match.captured(1)};
    static const QRegularExpression form(
        uR"(\A(?:(\w[\w.@+%-]*)|(?:(\w[\w.@+%-]*)/)?(docker|podman)/([A-Za-z\d][A-Za-z\d_.-]*))\z)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    const auto match = form.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    return HostSpec{match.captured(1) + match.captured(2), match.captured(3), match.captured(4)};
}

QString HostSpec::name() const {
    if (!distribution.isEmpty())
        return "wsl/"_L1 + distribution;
    QStringList parts{ssh, engine, container};
    parts.removeAll(QString());
    return parts.join(u'/');
}

QStringList HostSpec::command(const QString& mark, bool mayAsk, bool isVerbose) const {
    const QString script = u"echo; echo %1; exec sh"_s.arg(mark);
    if (!distribution.isEmpty()) // For the variable, see `wsl_sessions` in far_side.sh.
        return {wslProgram(), u"-d"_s, distribution, u"--exec"_s, u"env"_s, u"TRAINWATCH_IN_WSL=1"_s,
                u"sh"_s,      u"-c"_s, script};
    const QStringList enter = engine.isEmpty() ? QStringList() : QStringList{engine, u"exec"_s, u"-i"_s, container};
    if (ssh.isEmpty())
        return enter + QStringList{u"sh"_s, u"-c"_s, script};
    const QString program = qEnvironmentVariable("TRAINWATCH_SSH");
    QStringList words{program.isEmpty() ? u"ssh"_s : program, u"-T"_s, u"-x"_s};
    // Overrides some of the user's ssh configuration. Port forwardings would take the ports from the user's terminal,
    // and a RemoteCommand would replace ours. We use a shared connection but never offer one, because terminals that
    // joined it would be cut off when we quit. We detect a refused login by ssh's message, which a quieter LogLevel
    // would hide.
    for (const auto option :
         {"ConnectTimeout=20"_L1, "ServerAliveInterval=5"_L1, "ServerAliveCountMax=3"_L1, "ClearAllForwardings=yes"_L1,
          "RemoteCommand=none"_L1, "ControlMaster=no"_L1, "LogLevel=INFO"_L1})
        words << u"-o"_s << option;
    if (kIsOnWindows) // ssh.exe cannot share a connection, and fails if a configuration from elsewhere asks it to.
        words << u"-o"_s << u"ControlPath=none"_s;
    if (!mayAsk)
        words << u"-o"_s << u"BatchMode=yes"_s;
    if (isVerbose) // ssh passes -v on to the ssh for a jump host, but not the -o options.
        words << u"-v"_s;
    // The login shell reads this, so it must mean the same to sh, csh and fish.
    const QString shell = u"sh -c '%1'"_s.arg(script);
    return words << u"--"_s << ssh << (enter + QStringList{shell}).join(u' ');
}

QString dashboardName(const QString& typed) {
    constexpr int kDashboardPort = 8265;
    const bool isBare = !typed.contains("://"_L1);
    QUrl url(isBare ? QString("http://"_L1 + typed.trimmed()) : typed.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty() ||
        (url.scheme() != "http"_L1 && url.scheme() != "https"_L1))
        return {};
    if (isBare)
        url.setPort(url.port(kDashboardPort));
    if (url.path() == u'/')
        url.setPath({});
    return url.toString(QUrl::RemoveQuery | QUrl::RemoveFragment | QUrl::StripTrailingSlash);
}

} // namespace tw

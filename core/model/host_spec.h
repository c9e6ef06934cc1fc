#pragma once

#include <QStringList>

#include <optional>

namespace tw {

#ifdef Q_OS_WIN
constexpr bool kIsOnWindows = true;
#else
constexpr bool kIsOnWindows = false;
#endif

constexpr auto kWslVariable = "TRAINWATCH_WSL";
/// The program that kWslVariable names, or else wsl.exe.
[[nodiscard]] QString wslProgram();

/// How to reach a remote shell, parsed from the user's name for it: `gpu1`, `me@gpu1`, `docker/NAME`,
/// `gpu1/podman/NAME` or `wsl/NAME`.
struct HostSpec {
    QString ssh = {};    ///< Empty for a container on this machine.
    QString engine = {}; ///< Empty without a container.
    QString container = {};
    QString distribution = {}; ///< Of WSL. The other fields are then empty.

    /// Refuses a name that ssh or a container engine could take for an option, or that a shell would interpret.
    [[nodiscard]] static std::optional<HostSpec> parse(const QString& name);
    [[nodiscard]] QString name() const;
    /// The command that starts a shell on the host. The shell prints `mark` on a line and then reads commands. Without
    /// `mayAsk`, a login that needs the user's input fails. With `isVerbose`, the ssh for a jump host reports why it
    /// fails even if it is configured to be quiet.
    [[nodiscard]] QStringList command(const QString& mark, bool mayAsk, bool isVerbose = false) const;
};

[[nodiscard]] inline bool isWslHost(const QString& name) {
    return !HostSpec::parse(name).value_or(HostSpec()).distribution.isEmpty();
}

/// Normalises an address: `head` becomes `http://head:8265`. Empty if the text is not an HTTP address.
[[nodiscard]] QString dashboardName(const QString& typed);
[[nodiscard]] inline bool isDashboard(const QString& name) { return name.contains(u"://"); }

} // namespace tw

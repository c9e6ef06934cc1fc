#include "hosts/remote/wsl.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "hosts/remote/connecting_program.h"
#include "model/host_spec.h"
#include "platform/processes.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>
#include <QStringDecoder>

#include <algorithm>
#include <mutex>

namespace tw::wsl {
namespace {

bool isForUsers(const QString& name) {
    return isWslHost("wsl/"_L1 + name) && !name.startsWith("docker-desktop"_L1) &&
           !name.startsWith("rancher-desktop"_L1) && !name.startsWith("podman-machine"_L1);
}

QStringList askForRunning() {
    constexpr int kLongestAnswerMs = 15'000;
    // Without a distribution, wsl.exe may be only a stub that offers to install WSL.
    if (qEnvironmentVariableIsEmpty(kWslVariable) && installedDistributions().isEmpty())
        return {};
    QProcess list;
    platform::startInOwnSession(list);
    list.setStandardInputFile(QProcess::nullDevice());
    startConnectingProgram(list, {wslProgram(), u"--list"_s, u"--running"_s, u"--quiet"_s}, {});
    if (!list.waitForFinished(kLongestAnswerMs)) {
        platform::signalChild(list, Signal::Force);
        list.waitForFinished(1000);
        return {};
    }
    return list.exitCode() == 0 ? parseList(list.readAllStandardOutput()) : QStringList();
}

} // namespace

bool isPossible() { return kIsOnWindows || !qEnvironmentVariableIsEmpty(kWslVariable); }

QStringList installedDistributions() {
    if (!kIsOnWindows)
        return {};
    // Opening a key that is missing would create it, so this starts from one that always exists.
    QSettings registry(uR"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion)"_s, QSettings::NativeFormat);
    registry.beginGroup(u"Lxss"_s);
    QStringList names;
    for (const QString& id : registry.childGroups()) {
        if (const QString name = registry.value(QString(id + "/DistributionName"_L1)).toString(); isForUsers(name))
            names += name;
    }
    return names;
}

QStringList runningDistributions(std::chrono::milliseconds age) {
    struct Answer {
        std::mutex mutex;
        std::optional<std::chrono::milliseconds> time;
        QStringList names;
    };
    static Answer& latest = *new Answer; // Never destroyed, because a thread may be asking while the program ends.
    const std::scoped_lock lock(latest.mutex);
    if (!latest.time || Clock::now() - *latest.time >= age || Clock::now() < *latest.time) {
        latest.time = Clock::now();
        latest.names = askForRunning();
    }
    return latest.names;
}

bool wouldWake(const QString& path) {
    const auto share = path.startsWith("//"_L1) && isPossible() ? parseSharePath(path, {}) : std::nullopt;
    return share &&
           !runningDistributions(std::chrono::seconds(1)).contains(share->host.section(u'/', 1), Qt::CaseInsensitive);
}

std::optional<std::chrono::milliseconds> idleTimeout() {
    QFile config(QDir::home().filePath(u".wslconfig"_s));
    return parseIdleTimeout(config.open(QIODevice::ReadOnly) ? decodeText(view(config.read(kMiB))) : QString());
}

std::optional<HostPath> parseSharePath(const QString& path, const QStringList& installed) {
    static const QRegularExpression share(uR"(\A//(?:\?/UNC/)?wsl(?:\$|\.localhost)/(\w[\w.-]*)(?:/(.*))?\z)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    const auto match = share.match(QString(path).replace(u'\\', u'/'));
    if (!match.hasMatch())
        return std::nullopt;
    const QString typed = match.captured(1);
    const auto known = std::ranges::find_if(
        installed, [&](const QString& name) { return name.compare(typed, Qt::CaseInsensitive) == 0; });
    return HostPath{HostSpec{.distribution = known == installed.end() ? typed : *known}.name(),
                    u'/' + match.captured(2)};
}

QString decodeOutput(const QByteArray& bytes) {
    return bytes.contains('\0') ? QString(QStringDecoder(QStringDecoder::Utf16LE).decode(bytes))
                                : QString::fromUtf8(bytes);
}

QStringList parseList(const QByteArray& output) {
    static const QRegularExpression lineEnd(u"[\r\n]+"_s);
    QStringList names = decodeOutput(output).split(lineEnd);
    names.removeIf([](const QString& name) { return !isForUsers(name); });
    return names;
}

std::optional<std::chrono::milliseconds> parseIdleTimeout(const QString& config) {
    static const QRegularExpression setting(
        uR"(^[ \t]*\[general\](?:(?!^[ \t]*\[)[\s\S])*?^[ \t]*instanceIdleTimeout[ \t]*=[ \t]*"?(-?\d{1,10}))"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    const auto match = setting.match(config);
    const std::chrono::milliseconds timeout(match.hasMatch() ? match.capturedView(1).toLongLong() : 15'000);
    return timeout.count() < 0 ? std::nullopt : std::optional(timeout);
}

} // namespace tw::wsl

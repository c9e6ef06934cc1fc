#include "support/registry.h"

#include <QFileInfo>

namespace tw::test {
namespace {

QMap<QString, Factory>& registry() {
    static QMap<QString, Factory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, const Factory& make) noexcept {
    registry().insert(QFileInfo(QString::fromUtf8(file)).baseName(), make);
    return true;
}

void isolate(const QString& home) {
    for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        setVariable(name, home);
    if (kIsWindows) // So that no test reaches a real distribution.
        qputenv("TRAINWATCH_WSL", "false");
    for (const char* name : {"MAX_LOG_LINES", "LANGUAGE", "DBUS_SESSION_BUS_ADDRESS", "RANK", "NPROC_PER_NODE", "TMUX"})
        qunsetenv(name);
    for (const char* name : {"TRAINWATCH_WEBHOOK", "TRAINWATCH_WEBHOOK_SECRET", "TRAINWATCH_WEBHOOK_SERVICE"})
        qunsetenv(name);                // Or the tests' failed runs would be posted to the developer's chat.
    qputenv("SLURM_CONF", "/dev/null"); // So that no test reaches a real cluster.
    qputenv("TRAINWATCH_SSH", "false");
    qputenv("TRAINWATCH_NO_DESKTOP", "1");
#ifdef Q_OS_WIN
    qputenv("TRAINWATCH_LOGIN_PLACE", R"(Software\Trainwatch tests)");
#else
    qputenv("TRAINWATCH_LOGIN_PLACE", home.toUtf8() + "/autostart");
#endif
    qunsetenv("RAY_AUTH_TOKEN");
    qputenv("RAY_AUTH_TOKEN_PATH", "/dev/null"); // Or a mock would get the developer's token.
    qunsetenv("SLURM_JOB_ID");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20 max_success=200");
}

int runRegistered(int argc, char** argv) {
    const Factory make = registry().value(argc > 1 ? QString::fromUtf8(argv[1]) : QString());
    if (!make) {
        qWarning("Name one of: %s", qPrintable(registry().keys().join(u' ')));
        return 2;
    }
    return QTest::qExec(make().get(), argc - 1, argv + 1);
}

} // namespace tw::test

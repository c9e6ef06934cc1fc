#include "support/registry.h"
#include "support/sandbox.h"

#include <QScopeGuard>

#include <future>

#include <sys/ptrace.h>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

class StuckToolTest : public QObject {
    Q_OBJECT
private slots:
    void aToolThatSurvivesBeingKilledHoldsNoThreadAndIsNotStartedAgain() {
        const Sandbox sandbox;
        const QString pids = sandbox.path("pids");
        const QStringList tool{"sh", "-c", R"([ -e "$0" ] && exit; echo $$ >"$0"; exec sleep 60)", pids};
        auto first = std::async(std::launch::async, [&] { return sandbox.host->run(tool, 3s); });
        QTRY_VERIFY(readFile(pids).endsWith('\n'));
        // Traced like this, a process that is killed stops just before it ends, as if it were blocked in a driver.
        const pid_t pid = readFile(pids).trimmed().toInt();
        if (::ptrace(PTRACE_SEIZE, pid, nullptr, long(PTRACE_O_TRACEEXIT)) != 0)
            QSKIP("This system allows no tracing.");
        auto letGo = qScopeGuard([pid] { ::ptrace(PTRACE_DETACH, pid, nullptr, nullptr); });
        QCOMPARE(first.wait_for(20s), std::future_status::ready);
        QCOMPARE(first.get().outcome, CommandResult::TimedOut);
        QCOMPARE(sandbox.host->run(tool, 30s).outcome, CommandResult::TimedOut);
        QCOMPARE(sandbox.host->run({"true"}, 30s).outcome, CommandResult::Succeeded);

        letGo.dismiss();
        QCOMPARE(::ptrace(PTRACE_DETACH, pid, nullptr, nullptr), 0);
        QTRY_COMPARE(sandbox.host->run(tool, 30s).outcome, CommandResult::Succeeded);
        QVERIFY(!QFile::exists(u"/proc/%1"_s.arg(pid)));
    }
};

REGISTER_TEST(StuckToolTest);

} // namespace
} // namespace tw::test

#include "stuck_tool_test.moc"

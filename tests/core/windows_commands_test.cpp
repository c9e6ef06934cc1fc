// What Windows' command lines and exit codes mean. All of it is pure, and runs on every system.
#include "base/lists.h"
#include "discovery/python_jobs.h"
#include "formats/console/log_decoder.h"
#include "hosts/local/windows_commands.h"
#include "model/exit_meaning.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QRegularExpression>
#include <QTest>

#include <rapidcheck.h>

namespace tw::test {
namespace {

/// Each line is `PARENT COMMAND`, and its pid is its place from 1 on.
QList<Process> windowsTreeOf(const QStringList& lines) {
    QList<Process> processes;
    for (const QString& line : lines) {
        processes += Process{.id = {processes.size() + 1, quint64(processes.size())},
                             .parent = line.section(' ', 0, 0).toInt(),
                             .argv = windows::argvOf(line.section(' ', 1))};
    }
    return processes;
}

QString pidsOfTree(const JobTree& tree) {
    return mapped(tree.processes, [](const Process& each) { return QString::number(each.id.pid); }).join(' ');
}

struct HostWithoutDetails : OverridableHost {
    [[nodiscard]] ProcessDetails inspect(const Process& /*process*/) const override { return {}; }
};

class WindowsCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void splitsAsTheCRuntimeDoes() {
        const QList<std::pair<QString, QStringList>> cases{
            {"", {}},
            {"python  a\tb ", {"python", "a", "b"}},
            {"\"C:\\my env\\\"python.exe \"\" x", {R"(C:\my env\python.exe)", "", "x"}},
            {R"(p a\\b d"e f"g)", {"p", R"(a\\b)", "de fg"}},
            {"p a\\\\\\\"b \"c\\\\\" d", {"p", "a\\\"b", R"(c\)", "d"}},
            {"p \"out\\\" --lr 1", {"p", "out\" --lr 1"}},
            {"p a\"b\"\" c d", {"p", "ab\" c d"}}};
        for (const auto& [line, words] : cases)
            QCOMPARE(windows::splitCommandLine(line), words);
    }

    void splittingUndoesQuoting() {
        QVERIFY(rc::check([] {
            const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a \t\\\"")));
            QStringList words{"p"};
            QString line = "p";
            for (const std::string& each : *rc::gen::container<std::vector<std::string>>(text)) {
                words += QString::fromStdString(each);
                static const QRegularExpression beforeQuote("(\\\\+)(?=\"|\\z)");
                line += " \"" + QString(words.last()).replace(beforeQuote, R"(\1\1)").replace('"', "\\\"") + '"';
            }
            RC_ASSERT(windows::splitCommandLine(line) == words);
        }));
    }

    void readsVariablesInAnyCase() {
        const QString block =
            QStringList{"=C:=C:\\w", "Path=a=b", "cuda_visible_devices=1", "", "OLD=1"}.join(QChar(0));
        QCOMPARE(windows::parseEnvironment(block),
                 (QMap<QString, QString>{{"PATH", "a=b"}, {"CUDA_VISIBLE_DEVICES", "1"}}));
    }

    void knowsWhatACommandRuns() {
        const QList<std::pair<QString, QString>> cases{
            {R"(PYTHON.EXE src\train.py)", "src/train.py"},
            {R"(C:\e\pythonw.exe -u .\a.py)", "./a.py"},
            {"py -V:Anaconda/3.9 -m a.b", "a/b.py"},
            {R"(C:\e\python.exe "C:\e\Scripts\Swift.exe" sft)", "C:/e/Scripts/swift"},
            {R"(python C:\e\Scripts\torchrun-script.py)", "C:/e/Scripts/torchrun"},
            {"python my-script.py", "my-script.py"}};
        for (const auto& [line, path] : cases)
            QCOMPARE(programOf(windows::argvOf(line)).value_or(Program()).path, path);
    }

    void shimsAndWorkersArePartOfOneJob_data() {
        QTest::addColumn<QStringList>("tree");
        QTest::addColumn<QStringList>("jobs");
        const QString worker = R"(python.exe -c "from multiprocessing.spawn import spawn_main" --multiprocessing-fork)";
        QTest::newRow("pip's command in a virtual environment")
            << QStringList{"0 cmd.exe",
                           "1 swift sft --lr 1",
                           R"(2 v\Scripts\python.exe v\Scripts\swift.exe sft --lr 1)",
                           R"(3 C:\p\python.exe v\Scripts\swift.exe sft --lr 1)",
                           R"(4 python.exe C:\v\swift\cli\sft.py --lr 1)",
                           "5 " + worker}
            << QStringList{"2 3 4 5 6"};
        QTest::newRow("conda's command, twice from a batch file")
            << QStringList{"0 cmd /c all.bat", "1 llamafactory-cli train a.yaml", "1 llamafactory-cli train a.yaml",
                           R"(2 python.exe C:\e\Scripts\llamafactory-cli-script.py train a.yaml)",
                           R"(3 python.exe C:\e\Scripts\llamafactory-cli-script.py train a.yaml)"}
            << QStringList{"2 4", "3 5"};
        QTest::newRow("py") << QStringList{"0 pwsh", "1 py -3.11 a.py", "2 python.exe a.py", "3 " + worker}
                            << QStringList{"2 3 4"};
        QTest::newRow("uv") << QStringList{"0 uv run a.py", R"(1 .venv\Scripts\python.exe a.py)", "2 python.exe a.py"}
                            << QStringList{"2 3"};
        QTest::newRow("accelerate") << QStringList{"0 accelerate launch a.py",
                                                   R"(1 python.exe C:\e\Scripts\accelerate.exe launch a.py)",
                                                   "2 python.exe a.py"}
                                    << QStringList{"2 3"};
        QTest::newRow("a kernel") << QStringList{R"(0 v\Scripts\python.exe -m ipykernel_launcher -f k.json)",
                                                 "1 python.exe -m ipykernel_launcher -f k.json"}
                                  << QStringList{"1 2"};
    }
    void shimsAndWorkersArePartOfOneJob() {
        QFETCH(QStringList, tree);
        QFETCH(QStringList, jobs);
        const QList<Process> everyone = windowsTreeOf(tree);
        QStringList found = mapped(findJobTrees(everyone, [](const Process&) { return ProcessDetails(); }), pidsOfTree);
        for (const PythonJob& job :
             found.isEmpty() ? PythonJobGrouper().group(HostWithoutDetails(), everyone, {}) : QList<PythonJob>())
            found += pidsOfTree(job.tree);
        QCOMPARE(found, jobs);
    }

    void aChildWithALowerPidMayStartInItsParentsTick() {
        const QList<Process> everyone{{.id = {4, 7}, .parent = 8, .argv = {"python", "a.py"}},
                                      {.id = {8, 7}, .argv = {"py", "a.py"}}};
        QCOMPARE(
            mapped(mapped(PythonJobGrouper().group(HostWithoutDetails(), everyone, {}), &PythonJob::tree), pidsOfTree),
            QStringList{"8 4"});
    }

    void knowsWhoLeavesCtrlCToItsChild() {
        const auto leaves = [](const QString& line, bool isPiped = false) {
            return windows::leavesCtrlCToChild(windows::argvOf(line), {"python", "a.py"}, isPiped);
        };
        for (const char* line : {R"("C:\Windows\System32\cmd.exe")", R"(cmd.exe /K C:\conda\activate.bat)",
                                 R"(cmd /d /C "python a.py > a.log 2>&1")", "pwsh -NoLogo -ExecutionPolicy Bypass",
                                 "powershell.exe -noexit -command \". x.ps1\"", "uv run a.py"})
            QVERIFY2(leaves(line), line);
        for (const char* line : {"cmd /c all.bat", "cmd /q/c all", R"(cmd /c "python a.py && python b.py")",
                                 "powershell -File all.ps1", "pwsh all.ps1", "python sweep.py", "bash.exe"})
            QVERIFY2(!leaves(line), line);
        QVERIFY(!leaves("powershell", true));
    }

    void aPieceOfPowerShellsLogIsReadWhereverItIsCut() {
        const QString text = u"\uFEFFstep 1\r\n损失 2\r\nend\r\n"_s;
        const QByteArray log(reinterpret_cast<const char*>(text.utf16()), 2 * text.size());
        for (qsizetype from = 0; from < 16; ++from)
            QVERIFY(logPieceAsUtf8(log.sliced(from)).contains("\n损失 2"));
        QCOMPARE(logPieceAsUtf8("plain\r\n"), "plain\r\n");
    }

    void namesExitCodes() {
        const auto onWindows = [](quint32 code) { return ProcessExit{.code = int(code), .isOfWindows = true}; };
        QCOMPARE(meaningOf(onWindows(0)).kind, ExitMeaning::Success);
        QCOMPARE(meaningOf(onWindows(0xC000013A)).kind, ExitMeaning::Interrupted);
        QCOMPARE(meaningOf(onWindows(kWindowsForcedExit)).kind, ExitMeaning::Killed);
        QCOMPARE(meaningOf(onWindows(130)).kind, ExitMeaning::Failure);
        QCOMPARE(meaningOf({.code = 130}).kind, ExitMeaning::Interrupted);
        QCOMPARE(meaningOf(onWindows(139)).signature, "");
        const QMap<quint32, QString> causes{{0xC0000005, "segfault"}, {0xC00000FD, "stack_overflow"},
                                            {0xC0000017, "host_oom"}, {0xC000012D, "paging_file"},
                                            {0xC0000135, "dll"},      {0xC0000006, "storage"}};
        for (const auto& [code, name] : causes.asKeyValueRange()) {
            QCOMPARE(meaningOf(onWindows(code)).signature, name);
            QVERIFY(signatureNamed(name));
        }
        QCOMPARE(describe(onWindows(0xC0000005)),
                 "Its process exited with status 0xC0000005 (STATUS_ACCESS_VIOLATION).");
        QCOMPARE(describe(onWindows(0xFFFFFFFF)), "Its process exited with status -1.");
    }
};

REGISTER_TEST(WindowsCommandsTest);

} // namespace
} // namespace tw::test

#include "windows_commands_test.moc"

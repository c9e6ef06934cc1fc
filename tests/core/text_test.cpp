#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/problem.h"
#include "base/shell.h"
#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QProcess>

namespace tw::test {
namespace {

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void quotesSoThatAShellReadsTheSameWords() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const QStringList words{"plain", "", "a b", "it's", "$(x) `y` \\ \"z\" *", "~", "a\nb", "训练;#"};
        QProcess shell;
        shell.start("sh", {"-c", "printf '%s|' " + shellJoin(words)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(QString::fromUtf8(shell.readAll()), words.join('|') + '|');
    }
    void strayBytesInALogAreNoByteOrderMark() {
        const Sandbox sandbox;
        const QString log = sandbox.write("run.log", "one\n\xFF\xFE damaged\nthree\n");
        QVERIFY(runCommandLine({"log", log}).output.endsWith(" damaged\nthree\n"));
    }
    void anUnfinishedLastWordIsShownAfterAByteOrderMark() {
        const Sandbox sandbox;
        QCOMPARE(runCommandLine({"log", sandbox.write("run.log", "\xEF\xBB\xBFone\r\nlast")}).output, "one\nlast\n");
    }
    void aBarInGbkKeepsItsWordsAndItsLength() {
        const Sandbox sandbox;
        const QString log = sandbox.write(
            "run.log", "\xB1\xA3\xB4\xE6:  25%|\xA8\x80\xA8\x80\xA8\x84       | 5/20 [00:02<00:06,  2.50it/s]\n");
        QCOMPARE(runCommandLine({"log", log}).output, "保存:  25%|###       | 5/20 [00:02<00:06,  2.50it/s]\n");
    }
    void decodesCommonEncodings() {
        QCOMPARE(decodeText("\xB1\xA3\xB4\xE6 ok"), u"保存 ok");
        QCOMPARE(decodeText("caf\xE9 cr\xE8me"), u"café crème");
        QCOMPARE(decodeText("保存模型\xFF"), u"保存模型\uFFFD");
        QCOMPARE(decodeText("[INFO:swift] \xB1\xA3\xB4\xE6 /data/output"), u"[INFO:swift] 保存 /data/output");
        QCOMPARE(decodeText("/home/josé"), u"/home/josé"); // uchardet alone takes this UTF-8 for Latin-1.
        QCOMPARE(decodeText(std::string_view("\xFE\xFF\0{\0}", 6)), u"{}");
        QCOMPARE(fileToUtf8("\xEF\xBB\xBF{}"), "{}");
        QCOMPARE(fileToUtf8(std::string_view("\xFF\xFE{\0}\0", 6)), "{}");
    }
    void formatsForPeople() {
        QCOMPARE(formatValue(0.41234), "0.412");
        QCOMPARE(formatValue(-262.4), u"−262");
        QCOMPARE(formatValue(3.5e-6), "3.5e-6");
        QCOMPARE(formatValue(100), "100");
        QCOMPARE(formatSteady(0.56), "0.560");
        QCOMPARE(formatDuration(8040), "2 h 14 min");
        QCOMPARE(formatSpeed(16.8), "16.8 s/step");
        QCOMPARE(formatSpeed(0.08), "12.5 steps/s");
    }
    void keepsAPathAsItIs() {
        QCOMPARE(describe({Problem::InputOutput, "/a/%2", "broken"}), "/a/%2: broken.");
        for (int kind = 0; kind <= Problem::RayDriver; ++kind) {
            const QString plain = describe({Problem::Kind(kind), "/a/x", "detail", 5, 7});
            QCOMPARE(describe({Problem::Kind(kind), "/a/%1%2", "detail", 5, 7}),
                     QString(plain).replace("/a/x", "/a/%1%2"));
        }
        QVERIFY(!isWithin("/out/lr1e-5-long", "/out/lr1e-5"));
        QVERIFY(isWithin("/out", "/"));
    }
};

REGISTER_TEST(TextTest);

} // namespace
} // namespace tw::test

#include "text_test.moc"

#include "base/powershell.h"
#include "formats/console/powershell_text.h"
#include "model/arguments.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QStringEncoder>

namespace tw::test {
namespace {

/// The record of a console that is 60 cells wide.
const QByteArray kRecordBody = "+ python train.py *> train.log\n+ ~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n"
                               "    + CategoryInfo          : NotSpecified: (a warning of  \n"
                               "   some length:String) [], RemoteException\n"
                               "    + FullyQualifiedErrorId : NativeCommandError\n \n";
const QByteArray kEnglishRecord = "At line:1 char:1\n" + kRecordBody;
const QByteArray kChineseRecord = "所在位置 行:1 字符: 1\n" + kRecordBody;

class PowerShellTest : public QObject {
    Q_OBJECT
private slots:
    void givesBackWhatWasPrinted_data() {
        QTest::addColumn<QByteArray>("written");
        QTest::addColumn<QByteArray>("printed");
        const auto row = [](const char* name, const QByteArray& written, const QByteArray& printed) {
            QTest::newRow(name) << written << printed;
        };
        const auto unchanged = [&](const char* name, const QByteArray& text) { row(name, text, text); };
        row("first line", "out\npython : Traceback (most recent call last):\n" + kEnglishRecord + "  File \"a\"\n",
            "out\nTraceback (most recent call last):\n  File \"a\"\n");
        row("a bar begins with an empty line", "python.exe : \n" + kEnglishRecord + "x\n", "x\n");
        row("wrapped first line",
            "other : a warning of some length that goes on and on until \nit ends\n" + kEnglishRecord,
            "a warning of some length that goes on and on until it ends\n");
        row("an unknown program's short line", "other : hi\n" + kEnglishRecord + "x\n", "other : hi\nx\n");
        const QByteArray start = "python : \n" + kEnglishRecord;
        row("wrapped at words", start + "torch.OutOfMemoryError: CUDA out of memory. Tried to \nallocate 2 GiB\nnext\n",
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB\nnext\n");
        const QByteArray full(59, 'p');
        row("a word longer than a line", start + full + "\nq.py\n", full + "q.py\n");
        row("wrapped anywhere in Chinese",
            "python : \n" + kChineseRecord + "KeyError: 通义千问" + full.left(41) + "\n x\n",
            "KeyError: 通义千问" + full.left(41) + " x\n");
        const QByteArray figures = "step 1 loss 0.5 " + full.left(42) + " \nstep 2 loss 0.4\nshort \nline\n";
        row("stdout is not wrapped", start + figures, figures);
        unchanged("no record", "loss : 0.3\npython : 3.11\ntorch : 2.1\nAt last\n" + full + "\nq\nunfinished line");
        unchanged("an error of PowerShell's own",
                  "python : not recognized\nAt line:1 char:1\n+ python\n+ ~~~~~~\n    + CategoryInfo          : x\n"
                  "    + FullyQualifiedErrorId : CommandNotFoundException\n \n");
        unchanged("a long line", "python : " + QByteArray(5000, 'x') + "\nend\n");
    }
    void givesBackWhatWasPrinted() {
        QFETCH(QByteArray, written);
        QFETCH(QByteArray, printed);
        written.replace('\n', "\r\n");
        printed.replace('\n', "\r\n");
        for (const qsizetype size : {qsizetype(1), qsizetype(7), written.size()}) {
            PowerShellText text;
            std::string given;
            for (qsizetype at = 0; at < written.size(); at += size)
                given += text.feed(view(written.mid(at, size)));
            QCOMPARE(toBytes(given), printed);
        }
    }
    void givesTheSameWhereverItIsCut() {
        const QByteArrayList pieces{
            "python : ",           "At ", "\r",           "\n",           "\r\n",        " ", "通", QByteArray(58, 'x'),
            QByteArray(2040, 'y'), "+ ",  kEnglishRecord, kChineseRecord, "\xEF\xBB\xBF"};
        QVERIFY(rc::check([&](const std::vector<quint8>& picks, quint8 cut) {
            std::string written;
            for (const quint8 pick : picks)
                written += view(pieces[pick % pieces.size()]);
            PowerShellText text;
            std::string given;
            for (size_t at = 0; at < written.size(); at += cut + 1U)
                given += text.feed(std::string_view(written).substr(at, cut + 1U));
            RC_ASSERT(given == PowerShellText().feed(written));
        }));
    }
    void namesTheCauseOfARedirectedCrash() {
        const QByteArray text = "{'loss': 1.5, 'learning_rate': 0.1, 'epoch': 0.1}\n"
                                "python : Traceback (most recent call last):\n" +
                                kEnglishRecord +
                                "  File \"C:\\a.py\", line 1, in f\n"
                                "KeyError: 'the name of a column that this data set does \nnot have'\n";
        const Sandbox sandbox;
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf8}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)
                                         .encode(QString::fromUtf8(text).replace('\n', "\r\n"));
            const DetailPtr run = sandbox.load({}, sandbox.write(u"%1.log"_s.arg(int(encoding)), bytes));
            QVERIFY(run->loss == 1.5);
            QCOMPARE(run->findings.value(0).cause.text,
                     "KeyError: 'the name of a column that this data set does not have'");
        }
    }
    void quotesEachWord_data() {
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("line");
        const auto row = [](const QString& word, const QString& line) {
            QTest::newRow(qPrintable(line)) << word << line;
        };
        const QString escaping = "& { $PSNativeCommandArgumentPassing = 'Legacy'; & py %1 }";
        row(R"(--out=C:\runs\a)", R"(& py --out=C:\runs\a)");
        row("-Xa.b", "& py '-Xa.b'");
        row("0,1", "& py '0,1'");
        row("--", "& py '--'");
        row("$(calc); `a & @b", "& py '$(calc); `a & @b'");
        row("it's ’", "& py 'it''s ’’'");
        row("", escaping.arg(R"('""')"));
        row(R"({"a b": 1})", escaping.arg(R"('"{""a b"": 1}"')"));
        row(R"(my run\)", escaping.arg(R"('"my run\\"')"));
    }
    void quotesEachWord() {
        QFETCH(const QString, word);
        QTEST((PowerShellCall{.command = {"py", word}}.line()), "line");
    }
    void choosesTheShellByTheJobsFolder() {
        StartCommand start{
            .command = {"python", "a b.py"}, .environment = {{"A", "0,1"}}, .workingFolder = "C:/my runs"};
        QCOMPARE(start.shellLine(),
                 R"(Set-Location -LiteralPath 'C:\my runs' -ErrorAction Stop; $env:A = '0,1'; & python 'a b.py')");
        start.workingFolder = "/my runs";
        QCOMPARE(start.shellLine(), "cd '/my runs' && A=0,1 python 'a b.py'");
    }
};

REGISTER_TEST(PowerShellTest);

} // namespace
} // namespace tw::test

#include "powershell_test.moc"

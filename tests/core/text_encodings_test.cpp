#include "base/documents.h"
#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QProcess>
#include <QStringEncoder>

namespace tw::test {
namespace {

QByteArray savedAs(const QString& form, const QString& text) {
    if (form == "bom")
        return "\xEF\xBB\xBF" + text.toUtf8();
    if (form == "crlf")
        return text.toUtf8().replace('\n', "\r\n");
    if (form == "powershell")
        return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
            .encode(QString(text).replace('\n', "\r\n"));
    if (form == "gbk")
        return text.toUtf8().replace("通义千问", "\xCD\xA8\xD2\xE5\xC7\xA7\xCE\xCA");
    return form == "blank lines" ? '\n' + text.toUtf8().replace('\n', "\n\n") : text.toUtf8();
}

class TextEncodingsTest : public QObject {
    Q_OBJECT
private slots:
    void everyEncodingReadsLikeUtf8_data() {
        QTest::addColumn<QString>("form");
        for (const char* form : {"clean", "bom", "crlf", "powershell", "gbk", "blank lines"})
            QTest::newRow(form) << form;
    }
    void everyEncodingReadsLikeUtf8() {
        QFETCH(const QString, form);
        const Sandbox sandbox;
        const auto save = [&](const QString& name, const QString& text) {
            return sandbox.write(name, savedAs(form, text));
        };
        save("run/args.json", "{\n \"swift_version\": \"4\",\n \"model\": \"通义千问\"\n}\n");
        const QString row = "{\"note\": \"通义千问\", \"loss\": 1.%1, \"global_step/max_steps\": \"%1/9\"}\n";
        save("run/logging.jsonl", row.arg(4) + row.arg(5) + row.arg(6).left(30)); // The last is half written.
        const DetailPtr run = sandbox.load(sandbox.path("run"));
        QVERIFY(run->step == 5);
        QVERIFY(run->loss == 1.5);
        QVERIFY(run->problems.isEmpty());
        QCOMPARE(run->model, "通义千问");

        const DetailPtr log = sandbox.load(
            {},
            save(
                "a.log",
                "{'loss': 1.5, 'learning_rate': 0.1, 'epoch': 0.1}\nTraceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: '通义千问'\n{'loss': 1"));
        QVERIFY(log->loss == 1.5);
        QCOMPARE(log->findings.value(0).cause.text, "KeyError: '通义千问'");

        const auto yaml = readDocument(*sandbox.host, save("a.yaml", "model: 通义千问\nmax_steps: 9\n"));
        QCOMPARE(yaml.valueOr({}), (QVariantMap{{"model", "通义千问"}, {"max_steps", 9}}));
    }
    void theLocaleChangesNoFigure() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        const auto outputUnder = [&](const QString& locale) {
            const QStringList variables{"LOCPATH=" + sandbox.path(), "LC_ALL=" + locale};
            return QByteArray(runCommandLine({"status", folder, "--json", "--lang", "en"}, variables).output +
                              runCommandLine({"scalars", folder, "--csv"}, variables).output);
        };
        const QByteArray plain = outputUnder("C.UTF-8");
        QVERIFY(plain.contains("0.4578833"));
        QVERIFY(plain.contains("训练"));
        QCOMPARE(outputUnder("C"), plain);
        for (const QString locale : {"de_DE.UTF-8", "zh_CN.UTF-8"}) {
            if (kIsLinux)
                QCOMPARE(QProcess::execute("localedef", {"-i", locale.left(5), "-f", "UTF-8", sandbox.path(locale)}),
                         0);
            QCOMPARE(outputUnder(locale), plain);
        }
    }
};

REGISTER_TEST(TextEncodingsTest);

} // namespace
} // namespace tw::test

#include "text_encodings_test.moc"

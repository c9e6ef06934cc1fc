#include "base/documents.h"
#include "support/command_line_run.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QProcess>

namespace tw::test {
namespace {

constexpr auto kRow = "{\"loss\": 1.5, \"global_step/max_steps\": \"7/9\"}"
                      "\n";

/// What `status` prints with 2 GB of address space. Empty if it fails or takes long.
QString statusOf(const Sandbox& sandbox) {
    const CommandLineRun run =
        runCommandLineUnder(kIsSanitized ? ":" : "ulimit -v 2000000", {"status", sandbox.path("run")});
    return run.status == 0 ? QString::fromUtf8(run.output + run.errors) : QString();
}

QByteArray past(const QString& limit) {
    if (limit == "nesting")
        return "{\"a\": " + QByteArray(1000000, '[') + '\n';
    if (limit == "values")
        return "{\"a\": [" + QByteArray("{},").repeated(10000000) + "0]}\n";
    if (limit == "size")
        return QByteArray(65 * kMiB, ' ');
    if (limit == "expansion")
        return gzipped(QByteArray(8 * kMiB, 0)).repeated(3000);
    if (limit == "headers") // Each claims a megabyte.
        return encode::record(QByteArray(kMiB, 'x')).left(12).repeated(400'000);
    QByteArray tags;
    for (int tag = 0; tag < 51000; ++tag)
        tags += limit == "tags" ? encode::scalarRecord(1750000000, 7, QByteArray::number(tag), 1)
                                : "{\"global_step/max_steps\": \"7/9\", \"t" + QByteArray::number(tag) + "\": 1}\n";
    return tags;
}

class LimitsTest : public QObject {
    Q_OBJECT
private slots:
    void refusesClearlyAndShowsTheRest_data() {
        QTest::addColumn<QString>("words");
        for (const QString row :
             {"nesting args.json nested too deeply", "nesting logging.jsonl line 1",
              "values args.json 3,000,000 values", "values logging.jsonl line 1", "size args.json 64 MiB",
              "headers runs/events.out.tfevents.1.a.1.0 holds no valid", "expansion run.log expands to more",
              "expansion runs/events.out.tfevents.1.a.1.0 expands to more",
              "tags runs/events.out.tfevents.1.a.1.0 50000 tags", "keys logging.jsonl 50000 tags"})
            QTest::newRow(qPrintable(row.section(' ', 0, 1))) << row;
    }
    void refusesClearlyAndShowsTheRest() {
        QFETCH(const QString, words);
        const Sandbox sandbox;
        sandbox.write("run/args.json", "{\"swift_version\": \"4\"}");
        const QString file = sandbox.write("run/" + words.section(' ', 1, 1), past(words.section(' ', 0, 0)));
        sandbox.append("run/logging.jsonl", kRow);
        const QString status = statusOf(sandbox);
        QVERIFY2(status.contains(shownPath(file)), qPrintable(status.left(2000)));
        QVERIFY2(status.contains(words.section(' ', 2)), qPrintable(status.left(2000)));
        QVERIFY2(status.contains(QRegularExpression("7 ?/ ?9")), qPrintable(status.left(2000)));
    }
    void aliasesCannotMultiplyALongText() {
        QByteArray yaml = "a: &a " + QByteArray(100'000, 'x') + "\nb: &b [" + QByteArray("*a, ").repeated(500) + "]\n";
        QVERIFY(parseYamlMap(view(yaml.left(100'007) + "b: [*a, *a]\n")));
        const auto refused = parseYamlMap(view(yaml += "c: [" + QByteArray("*b, ").repeated(500) + "]\n"));
        QVERIFY(!refused);
        QVERIFY(refused.problem().detail.contains("too many values"));
    }
    void oddFilesWithARunsNamesNeverHang_data() {
        QTest::addColumn<QString>("target");
        QTest::newRow("pipe") << "";
        QTest::newRow("device") << "/dev/zero";
        QTest::newRow("loop") << "%1";
        QTest::newRow("parent") << "..";
    }
    void oddFilesWithARunsNamesNeverHang() {
        SKIP_ON_WINDOWS("A folder there holds no pipes or devices, and making links takes a privilege.");
        QFETCH(QString, target);
        const Sandbox sandbox;
        sandbox.write("run/args.json", "{\"swift_version\": \"4\"}");
        sandbox.write("run/logging.jsonl", kRow);
        for (
            const QString& name :
            u"run.log completions.jsonl trainer_state.json all_results.json runs/events.out.tfevents.1.a.1.0 runs/more checkpoint-1/model.safetensors checkpoint-1/model.safetensors.index.json checkpoint-1/trainer_state.json checkpoint-2"_s
                .split(' ')) {
            const QString path = sandbox.path("run/" + name);
            QVERIFY(QDir().mkpath(parentOf(path)));
            QVERIFY(target.isEmpty() ? QProcess::execute("mkfifo", {path}) == 0
                                     : QFile::link(QString(target).replace("%1", path), path));
        }
        QVERIFY(statusOf(sandbox).contains(QRegularExpression("7 ?/ ?9")));
    }
};

REGISTER_TEST(LimitsTest);

} // namespace
} // namespace tw::test

#include "limits_test.moc"

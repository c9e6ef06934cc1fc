#include "base/documents.h"
#include "base/json_writer.h"
#include "formats/rows/metric_rows.h"
#include "model/section.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "trainers/trainer.h"

namespace tw::test {
namespace {

const Trainer& swift() { return trainerNamed("ms-swift"); }

QString dumpRows(std::string_view bytes, size_t piece) {
    MetricRows rows(swift().profile().rows);
    for (size_t at = 0; at < bytes.size(); at += piece)
        rows.take(bytes.substr(at, piece));
    QString text;
    const Launches launches = rows.records({}).launches;
    for (const Launch& launch : launches) {
        for (const Section& section : launch.points)
            text += dump(section.curves);
    }
    return text + u"complete %1, bad %2"_s.arg(int(launches.back().progress.isCompletion))
                      .arg(rows.problemsOf({}).value(0).amount);
}

class TrainersTest : public QObject {
    Q_OBJECT
private slots:
    void recognisesOnlyRealJobs_data() {
        QTest::addColumn<QString>("type");
        const std::initializer_list<std::pair<const char*, const char*>> cases{
            {"/env/bin/python3.11 /env/bin/swift sft --model m", "sft"},
            {"python -u -X dev /lib/swift/cli/pt.py", "pt"},
            {"python -um swift.cli.main rlhf", "dpo"},
            {"python -m torch.distributed.run --nproc_per_node 2 swift/cli/rlhf.py --rlhf_type=kto", "kto"},
            {"python /bin/torchrun -m swift.cli.rlhf --rlhf_type cpo --loss_type simpo", "simpo"},
            {"python bin/swift sft --task_type seq_cls", "seq_cls"},
            {"python bin/swift web-ui", ""},
            {"python bin/swift infer --model sft", ""},
            {"grep swift sft", ""},
            {"vim /lib/swift/cli/sft.py", ""},
            {"sh -c x swift sft", ""},
            {"python -c x swift sft", ""},
            {"python -m pylint /lib/swift/cli/sft.py", ""},
            {"python myswift/cli/sft.py", ""},
            {"timeout 5 swift sft", ""}};
        for (const auto& [command, type] : cases)
            QTest::newRow(command) << type;
    }
    void recognisesOnlyRealJobs() {
        QFETCH(QString, type);
        const Program program = programOf(QString(QTest::currentDataTag()).split(' ')).value_or(Program());
        const auto invocation = swift().recognise(launchedBy(program).value_or(program));
        QCOMPARE(invocation ? swift().planOf(*invocation, parseFlags(invocation->arguments)).taskType : QString(),
                 type);
    }
    void parsesFlags() {
        const Flags flags = parseFlags({"--system", "be brief -- always", "--lr=1e-5", "--data-set", "a", "b", "--bf16",
                                        "--top_k", "-1", "--output_dir", "1e-5"});
        QCOMPARE(flags, (Flags{{"system", "be brief -- always"},
                               {"lr", 1e-5},
                               {"data_set", QVariantList{"a", "b"}},
                               {"bf16", true},
                               {"top_k", -1},
                               {"output_dir", "1e-5"}}));
    }
    void readsYaml_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("a: ~\nb:\nc: 'null'\nd: |\n  1\n") << "{`a`: null, `b`: null, `c`: `null`, `d`: `1\\n`}";
        QTest::newRow("a: &x {b: [1, 007]}\nc: *x") << "{`a`: {`b`: [1, `007`]}, `c`: {`b`: [1, `007`]}}";
        QTest::newRow("a: !!python/tuple [0.9]\nb: !!float '3'\n1: x") << "{`1`: `x`, `a`: [0.9], `b`: 3}";
        QTest::newRow("a: 1\na: 2\n---\nb: 3") << "{`a`: 2}";
        QTest::newRow("a: 1\nb: c: d") << "line 2: mapping values are not allowed in this context";
        QTest::newRow("# nothing") << "expected name: value";
    }
    void readsYaml() {
        QFETCH(QString, expected);
        const Result<QVariantMap> document = parseYamlMap(QTest::currentDataTag());
        QCOMPARE(document ? QString(jsonText(*document).replace('"', '`')) : document.problem().detail, expected);
    }
    void refusesDocumentsBeyondTheLimits() {
        QVERIFY(std::isnan(parseJsonObject(R"({"a": NaN})").valueOr({})["a"].toDouble()));
        QVERIFY(!parseJsonObject("{\"a\": " + std::string(100'000, '[')));
        QVERIFY(!parseYamlMap("a: " + std::string(100'000, '[')));
        QVERIFY(!parseYamlMap("a: &x [*x]"));
        std::string aliases = "k0: &k0 [1, 1, 1, 1]\n";
        for (int level = 1; level < 30; ++level)
            aliases += u"k%1: &k%1 [*k%2, *k%2, *k%2, *k%2]\n"_s.arg(level).arg(level - 1).toStdString();
        QVERIFY(!parseYamlMap(aliases));
        QCOMPARE(parseYamlMap("lr: 1e-4\nname: '12'\nflag: True").valueOr({}),
                 (QVariantMap{{"lr", 1e-4}, {"name", "12"}, {"flag", true}}));
    }
    void anyBytesAreParsedOrRefused() {
        QVERIFY(rc::check([](const std::string& bytes) {
            for (const auto& document : {parseJsonObject(bytes), parseYamlMap(bytes)})
                RC_ASSERT(bool(document) || !document.problem().detail.isEmpty());
        }));
    }
    void readsRowsAsPeopleSaveThem() {
        const QString rows =
            u"{\"loss\": 2, \"global_step/max_steps\": \"1/9\"}\n\nbroken\n{\"loss\": null, \"eval_loss\": NaN, \"global_step\": 2}"_s;
        const QString expected = "eval/loss = 2:NaN | \ntrain/loss = 1:2 | \ncomplete 0, bad 1";
        for (const QString& text : {rows, QString(rows).replace("\n", "\r\n"), QString(rows).replace('\n', '\r'),
                                    QString(rows).replace(": 2,", ": \"2\","), QString(QChar(0xFEFF) + rows)})
            QCOMPARE(dumpRows(view(text.toUtf8()), 1000), expected);
    }
    void cutsMakeNoDifferenceToRows() {
        const Sandbox sandbox;
        const QByteArray bytes = readFile(sandbox.copyRun("swift-sft-terminal") + "/logging.jsonl");
        const QString whole = dumpRows(view(bytes), size_t(bytes.size()));
        QVERIFY(whole.endsWith("complete 1, bad 0"));
        QVERIFY(rc::check([&](quint8 piece) { RC_ASSERT(dumpRows(view(bytes), piece + 20U) == whole); }));
    }
};

REGISTER_TEST(TrainersTest);

} // namespace
} // namespace tw::test

#include "trainers_test.moc"

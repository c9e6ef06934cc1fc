#include "base/json_writer.h"
#include "formats/pickle/torch_archive.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QtEndian>

namespace tw::test {
namespace {

QByteArray recordedPickleFile(const char* name) { return readFile(dataPath(u"fuzz/pickles/"_s + name)); }

QByteArray pickledText(const QByteArray& text) {
    const auto length = qToLittleEndian(quint32(text.size()));
    return 'X' + QByteArray(reinterpret_cast<const char*>(&length), sizeof length) + text;
}

/// A dict that has the value under the key `a`.
QByteArray pickleAround(const QByteArray& value) { return "\x80\x02}" + pickledText("a") + value + "s."; }

/// The fields as JSON, or the cause of the refusal.
QString readingOfPickle(const QByteArray& bytes) {
    const Result<PickledObject> object = parsePickle(view(bytes));
    return object ? QString::fromUtf8(jsonText(object->fields)).remove(' ') : object.problem().detail;
}

constexpr auto kStateAtStep4 = R"({"global_step": 4, "max_steps": 9, "log_history": [{"step": 4, "loss": 0.5}]})";

class PickleTest : public QObject {
    Q_OBJECT
private slots:
    void readsRecordedArguments() {
        const Result<PickledObject> object = parseTorchArchive(view(recordedPickleFile("training_args.bin")));
        QVERIFY(object);
        QCOMPARE(object->className, "trl.trainer.sft_config.SFTConfig");
        QCOMPARE(object->fields["learning_rate"].toDouble(), 2e-3);
        QCOMPARE(object->fields["max_steps"].toInt(), 400);
        QCOMPARE(object->fields["local_rank"].toInt(), -1);
        QCOMPARE(object->fields["lr_scheduler_type"], "linear");
        QCOMPARE(object->fields["eval_strategy"], "steps");
        QCOMPARE(object->fields["accelerator_config"].toMap()["even_batches"], true);
        QVERIFY(object->fields.contains("run_name") && object->fields["run_name"].isNull());
    }

    void readsValues_data() {
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("json");
        const auto row = [](const char* name, const QByteArray& value, const char* json) {
            QTest::newRow(name) << value << QString(json);
        };
        row("a long integer", "\x8a\x05\x01\x01\x01\x01\x01", "4311810305");
        row("a negative long integer", "\x8a\x01\xfe", "-2");
        row("a tuple", "K\x01\x88N\x87", "[1,true,null]");
        row("a class", "ctorch\nbfloat16\n", R"("torch.bfloat16")");
        row("an enum by value", "cm\nKind\n" + pickledText("linear") + "\x85R", R"("linear")");
        row("an enum by name", "c__builtin__\ngetattr\ncm\nKind\n" + pickledText("LINEAR") + "\x86R", R"("linear")");
        row("a path", "cpathlib\nPosixPath\n" + pickledText("/") + pickledText("o") + "\x86R", R"("/o")");
        row("an ordered dict", "ccollections\nOrderedDict\n)R" + pickledText("b") + "K\x02s", R"({"b":2})");
        row("a call stays its argument", "cmath\nsqrt\nK\x09\x85R", "9");
        row("a shared list",
            "]q\x01K\x07"
            "ah\x01\x86",
            "[[7],[7]]");
        row("a list in itself",
            "]q\x01h\x01"
            "a",
            "[null]");
    }
    void readsValues() {
        QFETCH(QByteArray, value);
        QFETCH(QString, json);
        QCOMPARE(readingOfPickle(pickleAround(value)), QString("{\"a\":" + json + '}'));
    }

    void refusesWithACause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("another protocol") << QByteArray("\x80\x05}.") << "a protocol other than 2";
        QTest::newRow("an unknown instruction") << pickleAround("?") << "an unknown instruction at byte 10";
        QTest::newRow("no object") << QByteArray("\x80\x02K\x01.") << "no object with fields";
        QTest::newRow("a lost reference") << pickleAround("h\x05") << "an unknown reference";
        QTest::newRow("deep") << pickleAround('N' + QByteArray(kMaxPickleDepth, '\x85')) << "nested too deeply";
        QTest::newRow("long") << pickleAround(QByteArray(kMaxPickleValues, 'N')) << "too many values";
        QTest::newRow("doubled 25 times")
            << pickleAround('N' + QByteArray("q\x01h\x01\x86").repeated(25)) << "too many values";
    }
    void refusesWithACause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        QVERIFY2(readingOfPickle(bytes).contains(cause), qPrintable(readingOfPickle(bytes)));
    }

    void anyTextsAndIntegersComeBack() {
        QVERIFY(rc::check([](const std::map<quint16, std::pair<qint32, std::vector<quint8>>>& entries) {
            QByteArray bytes = "\x80\x02}(";
            QVariantMap expected;
            for (const auto& [key, entry] : entries) {
                QString text;
                for (const quint8 letter : entry.second)
                    text += QChar(letter * 31);
                const qint32 number = qToLittleEndian(entry.first);
                bytes += pickledText(QByteArray::number(key)) + 'J' +
                         QByteArray(reinterpret_cast<const char*>(&number), sizeof number) +
                         pickledText(text.toUtf8()) + '\x86';
                expected[QString::number(key)] = QVariantList{qint64(entry.first), text};
            }
            RC_ASSERT(parsePickle(view(bytes + "u.")).valueOr({"refused", {{"", 0}}}).fields == expected);
        }));
    }
    void aCutPickleIsRefused() {
        const QByteArray whole = recordedPickleFile("data.pkl");
        QVERIFY(parsePickle(view(whole)));
        QVERIFY(rc::check([&] {
            const auto length = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, size_t(whole.size())));
            RC_ASSERT(!parsePickle(view(whole).substr(0, length)));
        }));
    }
    void aDamagedArchiveNeverGivesOtherSettings() {
        const QByteArray whole = recordedPickleFile("training_args.bin");
        const QVariantMap fields = parseTorchArchive(view(whole)).valueOr({}).fields;
        QVERIFY(rc::check([&](char byte) {
            QByteArray damaged = whole;
            damaged[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, whole.size()))] = byte;
            RC_ASSERT(parseTorchArchive(view(damaged)).valueOr({{}, fields}).fields == fields);
        }));
    }

    void aRunWithNoLoggerHasItsSettings() {
        const Sandbox sandbox;
        sandbox.write("run/training_args.bin", recordedPickleFile("with_token.bin")); // Left by an earlier job.
        sandbox.write("run/checkpoint-4/trainer_state.json", kStateAtStep4);
        sandbox.write("run/checkpoint-4/training_args.bin", recordedPickleFile("training_args.bin"));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->argument("learning_rate").toDouble(), 2e-3);
        QCOMPARE(run->taskType, "sft");
        QCOMPARE(run->hasValidationSet, true);
        QVERIFY(!run->argument("_n_gpu").isValid());
    }
    void theHubTokenIsMasked() {
        const Sandbox sandbox;
        sandbox.write("run/trainer_state.json", kStateAtStep4);
        sandbox.write("run/training_args.bin", recordedPickleFile("with_token.bin"));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->argument("hub_token"), "***");
        QCOMPARE(run->argument("learning_rate").toDouble(), 0.5);
    }
    void aDamagedFileIsNamedAndTheCurveStays() {
        const Sandbox sandbox;
        sandbox.write("run/trainer_state.json", kStateAtStep4);
        const QString file = sandbox.write("run/training_args.bin", recordedPickleFile("training_args.bin").left(999));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(describe(run->problems.value(0)),
                 QString(shownPath(file) + " cannot be parsed: it is no whole zip archive"));
        QCOMPARE(run->loss, 0.5);
    }
};

REGISTER_TEST(PickleTest);

} // namespace
} // namespace tw::test

#include "pickle_test.moc"

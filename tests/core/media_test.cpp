#include "analysis/plots/histogram_bars.h"
#include "base/csv.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "formats/common/media_decoding.h"
#include "formats/events/event_file.h"
#include "formats/wandb/wandb_file.h"
#include "support/command_line_run.h"
#include "support/logger_files.h"
#include "support/media_files.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/test_clock.h"

#include <QDirIterator>

namespace tw::test {
namespace {

using encode::field;

QByteArray imageRecord(qint64 step, quint32 width, double seconds = 1750000000, const QByteArray& tag = "i") {
    return valueRecord(seconds, step, tag, legacyImageValue(pngHeader(width, 1)));
}

QByteArray pluginOf(const QByteArray& name) { return field(9, field(1, field(1, name))); }

template <typename Kind>
QString mediaInFile(const QByteArray& file, size_t piece = 1 << 30) {
    Kind parser;
    (void)parsedInPieces(parser, view(file), piece);
    return describeMedia(OneFile(file), parser.records({"/run/FILE"}).launches.at(0).media).join('\n');
}

class MediaTest : public QObject {
    Q_OBJECT
private slots:
    // Written by PyTorch's SummaryWriter, W&B 0.32.0, SwanLab 0.10.7, MLflow 3.19.0 and Trackio 0.47.0.
    void readsWhatTheRealLibrariesWrite_data() {
        QTest::addColumn<QString>("run");
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("events") << "events"
                                << QStringList{"constant@2 0.5 [5] 0.5", "sample@1 4x2 png", "sample@2 4x2 png",
                                               "weights@1 -1 [1] 0 [2] 1 [1] 2", "weights@2 -2 [1] 0 [2] 2 [1] 4"};
        QTest::newRow("wandb") << "wandb"
                               << QStringList{"batch@10 3x5 jpeg red 3x5 jpeg blue",
                                              "batch@20 3x5 jpeg red 3x5 jpeg blue",
                                              "completions@10 step,prompt,completion,reward 10,2+2?,4,1 10,3*3?,6,0.5",
                                              "completions@20 step,prompt,completion,reward 20,2+2?,4,1 20,3*3?,6,0.5",
                                              "eval.sample@10 4x2 png <b>one",
                                              "eval.sample@20 4x2 png <b>one",
                                              "weights@10 -1 [1] 0 [2] 1 [1] 2",
                                              "weights@20 -1 [1] 0 [2] 1 [1] 2"};
        QTest::newRow("swanlab") << "swanlab"
                                 << QStringList{"answers@1 prompt,reward 2+2?,1 3*3?,0.5",
                                                "answers@2 prompt,reward 2+2?,1 3*3?,0.5",
                                                "said@1 text,caption four,2+2",
                                                "said@2 text,caption four,2+2",
                                                "sample@1 4x2 png one",
                                                "sample@2 4x2 png one",
                                                "weights@1 -1 [1] 0 [2] 1 [1] 2",
                                                "weights@2 -1 [1] 0 [2] 1 [1] 2"};
        QTest::newRow("mlflow") << "mlflow"
                                << QStringList{"answers.json@0 prompt,reward 2+2?,0.5 2+2?,1", "eval/sample@1 4x2 png",
                                               "eval/sample@2 4x2 png", "plots/matrix.png@0 3x5 png"};
        QTest::newRow("trackio") << "trackio/media.db#c5be849560a7497fb14db701afdd0697"
                                 << QStringList{"completions@10 prompt,completion,reward 2+2?,4,1",
                                                "completions@20 prompt,completion,reward 2+2?,4,1",
                                                "sample@10 4x2 png one",
                                                "sample@20 4x2 png one",
                                                "weights@10 -1 [1] 0 [2] 1 [1] 2",
                                                "weights@20 -1 [1] 0 [2] 1 [1] 2"};
    }
    void readsWhatTheRealLibrariesWrite() {
        QFETCH(const QString, run);
        QFETCH(const QStringList, expected);
        const Sandbox sandbox;
        const DetailPtr read = sandbox.load(dataPath("media/" + run));
        QCOMPARE(describeMedia(*sandbox.host, read->media), expected);
        QVERIFY(read->problems.isEmpty());
    }

    void readsEventValues_data() {
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("expected");
        const auto tensor = [](const QByteArray& type, const QByteArray& body) {
            return field(8, '\x08' + type + body);
        };
        const QByteArray sizes = field(8, "2") + field(8, "1");
        QTest::newRow("outer buckets") << legacyHistogramValue(1, 2.5, {0, 2, 1e308}, {0, 3, 4}) << "1 [3] 2 [4] 2.5";
        QTest::newRow("tensor histogram")
            << tensor("\x02", field(4, packedDoubles({0, 1, 5, 1, 2, 6}))) + pluginOf("histograms") << "0 [5] 1 [6] 2";
        QTest::newRow("tensor images") << tensor("\x07",
                                                 sizes + field(8, pngHeader(2, 1)) + field(8, pngHeader(3, 4))) +
                                              pluginOf("images")
                                       << "2x1 png 3x4 png";
        QTest::newRow("gif") << legacyImageValue(QByteArray("GIF89a\x05\0\x07\0", 10) + QByteArray(20, 'x'))
                             << "5x7 gif";
        QTest::newRow("NaN") << legacyHistogramValue(qQNaN(), 1, {1}, {1})
                             << "FILE: what was logged at step 1 is malformed.";
        QTest::newRow("buckets") << legacyHistogramValue(0, 1, QList<double>(10'001, 1), QList<double>(10'001, 1))
                                 << "FILE: the histogram of step 1 has more than 10,000 buckets, so it is not read.";
        QTest::newRow("pixels") << legacyImageValue(pngHeader(100'000, 100'000))
                                << "FILE: an image is left out, since step 1 would have more than 32,000,000 pixels.";
        QTest::newRow("svg") << legacyImageValue("<svg xmlns='http://www.w3.org/2000/svg'/>")
                             << "FILE: an image of step 1 is not a readable PNG, JPEG, GIF or BMP.";
    }
    void readsEventValues() {
        QFETCH(const QByteArray, value);
        QFETCH(const QString, expected);
        QCOMPARE(mediaInFile<EventFile>(valueRecord(1, 1, "t", value)), "t@1 " + expected);
    }
    void aTensorsKindMayComeOnlyOnce() {
        const QByteArray tensor = field(8, "\x08\x02" + field(6, packedDoubles({0, 1, 5})));
        QCOMPARE(mediaInFile<EventFile>(valueRecord(1, 1, "t", tensor + pluginOf("histograms")) +
                                        valueRecord(2, 2, "t", tensor)),
                 "t@1 0 [5] 1\nt@2 0 [5] 1");
    }
    void aCompressedFileSaysWhyItsMediaAreNotShown() {
        QCOMPARE(mediaInFile<EventFile>(gzipped(imageRecord(1, 1))),
                 "i@1 FILE is compressed. Unpack it to see its histograms and images.");
    }

    void findsEachItemWhereverTheFileIsCut() {
        QVERIFY(rc::check([](const std::vector<quint16>& paddings, quint16 piece) {
            QByteArray events = encode::versionRecord(1);
            QByteArrayList rows{wandbStart(1)};
            QStringList expected;
            for (const quint16 padding : std::span(paddings).first(qMin<size_t>(paddings.size(), 8))) {
                const QByteArray step = QByteArray::number(rows.size());
                const QByteArray filler = '"' + QByteArray(padding, 'x') + '"';
                events += valueRecord(1, rows.size(), "h",
                                      legacyHistogramValue(0, 1, {1}, {padding + 1.0}) + field(7, filler));
                const QByteArray counts = '[' + QByteArray::number(padding + 1) + ']';
                // The value has the one form or the other, and often crosses the border of a block.
                rows += wandbRow(
                    "_step=" + step +
                    (padding % 2 == 0
                         ? " h|bins=[0,1] x=" + filler + R"( h|_type="histogram" h|values=)" + counts
                         : R"( h={"bins":[0,1],"x":)" + filler + R"(,"_type":"histogram","values":)" + counts + '}'));
                expected += u"h@%1 0 [%2] 1"_s.arg(step).arg(padding + 1);
            }
            RC_ASSERT(mediaInFile<EventFile>(events, piece + 500U) == expected.join('\n'));
            RC_ASSERT(mediaInFile<WandbFile>(blockFile(kWandbSignature, rows), piece + 500U) == expected.join('\n'));
        }));
    }
    void evenBucketsKeepTheCountAndTheRange() {
        QVERIFY(rc::check([](const std::vector<std::pair<quint8, quint8>>& buckets) {
            Histogram logged{{-3}};
            for (const auto& [width, count] : buckets) {
                logged.edges += logged.edges.last() + width % 8;
                logged.counts += count + 1;
            }
            RC_PRE(!buckets.empty());
            const Histogram even = withEvenBuckets(logged, 10);
            RC_ASSERT(even.counts.size() <= 10);
            RC_ASSERT(qFuzzyCompare(totalOf(even), totalOf(logged)));
            RC_ASSERT(even.edges.first() == -3 && even.edges.last() == logged.edges.last());
        }));
        QCOMPARE(withEvenBuckets({{0, 1, 4}, {2, 6}}, 2).counts, (QList<double>{4, 4}));
        QCOMPARE(quantileOf({{0, 1, 4}, {2, 6}}, 0.5), 2.0);
    }

    void aNamedPathStaysInsideTheRun_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"../../secret.png", "media/link.png", "media/folder/secret.png", R"(..\\..\\secret.png)", "ABSOLUTE"})
            QTest::newRow(name) << name;
    }
    void aNamedPathStaysInsideTheRun() {
        QFETCH(QString, name);
        SKIP_IF(!kCanMakeLinks && name.startsWith("media/"), "It needs symbolic links.");
        const Sandbox sandbox;
        const QString secret = sandbox.write("secret.png", pngHeader(1, 1));
        sandbox.write("run/files/media/own.png", pngHeader(2, 2));
        if (kCanMakeLinks) {
            QVERIFY(QFile::link(secret, sandbox.path("run/files/media/link.png")));
            QVERIFY(QFile::link(sandbox.path(), sandbox.path("run/files/media/folder")));
        }
        const QByteArray names = R"(["media\\own.png",)" + QByteArray(1, '"') +
                                 name.replace("ABSOLUTE", secret).replace(' ', "\\u0020").toUtf8() + "\"]";
        sandbox.write("run/run-a.wandb",
                      blockFile(kWandbSignature, {wandbRow(R"(i|_type="images/separated" i|filenames=)" + names)}));
        const MediaContent content =
            readMedia(*sandbox.host, {sandbox.load(sandbox.path("run"))->media.first().at(0)}).first();
        QCOMPARE(content.images.size(), 1);
        QCOMPARE(content.images[0].width, 2);
        QCOMPARE(content.problems.size(), 1);
        QCOMPARE(content.problems[0].kind, Problem::OutsideRun);
    }
    void aFileAboveTheLimitIsNotRead() {
        const Sandbox sandbox;
        QVERIFY(QFile::resize(sandbox.write("big.png", pngHeader(1, 1)), kMostMediaBytes + 1));
        QCOMPARE(describeContent(imagesInFiles(*sandbox.host, {{sandbox.path(), "big.png"}})),
                 "big.png is larger than the limit of 64 MiB, so it is not read.");
        QCOMPARE(sandbox.host->bytesRead.load(), 0);
    }
    void tablesKeepToTheirLimitsAndMaskSecrets() {
        const MediaContent tall = tableOfLists({"a"}, QVariantList(kMostTableRows + 1));
        QCOMPARE(tall.table.rows.size(), kMostTableRows);
        QCOMPARE(tall.problems.at(0).kind, Problem::TooManyRows);
        QCOMPARE(tableOfLists(QVariantList(kMostTableColumns + 1), {}).problems.at(0).kind, Problem::TooManyColumns);
        QCOMPARE(
            describeContent(tableOfJson(
                R"({"columns": ["a", "b", "c"], "data": [[[{"role": "user", "content": "hi"}], "api_key=abcdef123456", true, 4]]})")),
            "a,b,c user: hi,api_key=***,true");
        QCOMPARE(describeContent(tableOfLists({"hf_token"}, {QVariant(QVariantList{"k3Jx9QmZ72LpWv"})})),
                 "hf_token ***");
    }
    void savedTablesKeepTheirLinesAndNegativeAnswers() {
        QCOMPARE(csvRow({"def f():\n\treturn 1", "-3", "-3+A1"}, CsvText::WithLines),
                 "\"def f():\n\treturn 1\",-3,'-3+A1\n");
    }

    void followsALiveRunAndItsResume() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 30) + imageRecord(10, 1) + imageRecord(20, 1));
        RunReader reader(sandbox.host);
        const auto described = [&] {
            return describeMedia(*sandbox.host, reader.load(contextFor(sandbox.path("run")))->media).join(',');
        };
        QCOMPARE(described(), "i@10 1x1 png,i@20 1x1 png");
        sandbox.append(kEventFile, imageRecord(30, 1));
        QCOMPARE(described(), "i@10 1x1 png,i@20 1x1 png,i@30 1x1 png");
        const QString resumed = "run/events.out.tfevents.1750001000.far-node.42.0";
        sandbox.write(resumed, lossRecords(16, 19, 1, 1750001000));
        QCOMPARE(described(), "i@10 1x1 png");
        sandbox.append(resumed, imageRecord(20, 2, 1750001030));
        QCOMPARE(described(), "i@10 1x1 png,i@20 2x1 png");
    }
    void eachRunOfAFolderHasItsOwn() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 30) + imageRecord(30, 1));
        sandbox.write("run/events.out.tfevents.1750001000.far-node.42.0",
                      lossRecords(1, 10, 2, 1750001000) + imageRecord(10, 2, 1750001030));
        QCOMPARE(describeMedia(*sandbox.host, sandbox.load(sandbox.path("run"))->media), QStringList{"i@10 2x1 png"});
    }
    void findsVerlsDumpsAsTheyAreWritten() {
        const Sandbox sandbox;
        StoppedClock clock;
        const auto dump = [](int step) {
            return R"({"input": "2+2?", "output": "4", "gts": "4", "score": 1.0, "step": )" + QByteArray::number(step) +
                   "}\n";
        };
        sandbox.write(kEventFile, lossRecords(1, 3));
        sandbox.write("run/val_dumps/2.jsonl", dump(2) + R"({"input": )");
        RunContext context = contextFor(sandbox.path("run"));
        context.record.startedWith = {.flags = {{"trainer.rollout_data_dir", "elsewhere"}},
                                      .workingFolder = sandbox.path()};
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(context)->media.size(), 1);
        sandbox.write("elsewhere/10.jsonl", dump(10));
        sandbox.write("elsewhere/9.jsonl", dump(9));
        clock.advance(std::chrono::seconds(6));
        const Media media = reader.load(context)->media;
        QCOMPARE(describeMedia(*sandbox.host, media),
                 (QStringList{"rollout@9 input,output,gts,score,step 2+2?,4,4,1,9",
                              "rollout@10 input,output,gts,score,step 2+2?,4,4,1,10",
                              "val_dumps@2 input,output,gts,score,step 2+2?,4,4,1,2"}));
        QCOMPARE(describeContent(readNewestTables(*sandbox.host, media.first()).first),
                 "step,input,output,gts,score 9,2+2?,4,4,1 10,2+2?,4,4,1");
    }

    void theCommandPrintsJson() {
        const CommandLineRun run =
            runCommandLine({"media", dataPath("media/swanlab"), "--json", "--tag", "weights", "--tag", "answers"});
        const QVariantMap json = parseJsonObject(view(run.output)).valueOr({});
        QCOMPARE(jsonText(json["histograms"].toMap()["weights"].toList().value(1)),
                 R"({"counts": [1, 2, 1], "edges": [-1, 0, 1, 2], "file": null, "step": 2})");
        QCOMPARE(jsonText(json["tables"].toMap()["answers"].toList().value(0).toMap()["rows"]),
                 R"([["2+2?", 1], ["3*3?", 0.5]])");
        QCOMPARE(jsonText(json["images"]), "{}");
    }
    void savedNamesAreSafeWhateverTheTag() {
        const Sandbox sandbox;
        QByteArray records = lossRecords(1, 3);
        for (const QByteArray& tag :
             QByteArrayList{"../../up", "/abs", "..", "a/b", "a_b", "a_b", "-rf", "\x1B[2J", QByteArray(400, 'x')})
            records += imageRecord(1, quint32(records.size()), 1750000000, tag);
        sandbox.write(kEventFile, records);
        sandbox.write("out/-rf", "untouched");
        sandbox.write("out/_abs/step-1.png", "untouched");
        for (int time = 0; time < 2; ++time)
            QCOMPARE(runCommandLine({"media", sandbox.path("run"), "--save", sandbox.path("out")}).status, 0);
        QStringList saved;
        for (QDirIterator files(sandbox.path(), {"*.png"}, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            saved += QDir(sandbox.path("out")).relativeFilePath(files.next());
        saved.sort();
        QCOMPARE(saved, (QStringList{"_._.._up/step-1.png", "__/step-1.png", "__2J/step-1.png", "_abs/step-1-2.png",
                                     "_abs/step-1.png", "_rf/step-1.png", "a_b-2/step-1-2.png", "a_b-2/step-1.png",
                                     "a_b/step-1.png", QString(60, 'x') + "/step-1.png"}));
        QCOMPARE(readFile(sandbox.path("out/_abs/step-1.png")), "untouched");
        QCOMPARE(runCommandLine({"media", sandbox.path("run"), "--save", sandbox.path("run/out")}).status, 2);
        QCOMPARE(runCommandLine({"media", sandbox.path("run"), "--save", sandbox.path("out/-rf")}).status, 1);
    }
};

REGISTER_TEST(MediaTest);

} // namespace
} // namespace tw::test

#include "media_test.moc"

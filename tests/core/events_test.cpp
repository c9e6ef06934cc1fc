#include "base/documents.h"
#include "base/json_writer.h"
#include "formats/events/crc32c.h"
#include "formats/events/event.h"
#include "formats/events/event_contents.h"
#include "formats/events/merged_launch.h"
#include "formats/events/plain_scalar.h"
#include "formats/events/records.h"
#include "formats/events/short_records.h"
#include "model/event_name.h"
#include "model/section.h"
#include "runs/sources/two_stages.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/tensor_record.h"

#include <numeric>

namespace tw::test {
namespace {

QString dumpExpected(const QVariant& points) {
    QStringList parts;
    for (const QVariant& point : points.toList()) {
        const QVariant value = point.toList()[1];
        parts += point.toList()[0].toString() + ':' +
                 (isNumber(value) ? QString::fromStdString(exactNumber(value.toDouble())) : value.toString());
    }
    return parts.join(' ');
}

std::vector<std::string> scanInPieces(std::string_view file, size_t piece) {
    RecordScanner scanner;
    std::vector<std::string> payloads;
    while (scanner.position() + scanner.needed() <= qint64(file.size())) {
        for (const std::string_view payload :
             scanner.scan(file.substr(size_t(scanner.position()), qMax(piece, size_t(scanner.needed())))))
            payloads.emplace_back(payload);
    }
    return payloads;
}

class EventsTest : public QObject {
    Q_OBJECT
private slots:
    void checksumsMatchTheStandard() {
        QCOMPARE(PortableCrc::of("123456789"), 0xE3069283);
        QCOMPARE(maskCrc(0xE3069283), 0xC78AB0E5);
#ifdef __x86_64__
        if (HardwareCrc::isAvailable())
            QVERIFY(rc::check(
                [](const std::string& bytes) { RC_ASSERT(HardwareCrc::of(bytes) == PortableCrc::of(bytes)); }));
#endif
    }
    void theFastPathAgreesWithProtobuf() {
        QVERIFY(rc::check([](double seconds, qint64 step, const std::string& tag, float value, bool isTensor,
                             const std::vector<std::pair<quint8, char>>& changes) {
            const QByteArray record =
                (isTensor ? encode::tensorRecord : encode::scalarRecord)(seconds, step, toBytes(tag).left(90), value);
            QByteArray payload = record.mid(12, record.size() - 16);
            RC_ASSERT(tag.empty() || readPlainScalar(view(payload)).has_value());
            for (const auto& [place, byte] : changes) {
                if (const auto fast = readPlainScalar(view(payload))) {
                    const Event slow = decodeEvent(view(payload)).value_or(Event());
                    RC_ASSERT(slow.values.size() == 1U);
                    RC_ASSERT(slow.values[0].isSimple != fast->isTensor);
                    RC_ASSERT((slow.values[0].declared == EventValue::Scalar) == fast->isTensor);
                    RC_ASSERT(slow.values[0].tag == fast->tag);
                    RC_ASSERT(slow.step == fast->step);
                    RC_ASSERT(exactNumber(slow.seconds) == exactNumber(fast->seconds));
                    RC_ASSERT(exactNumber(slow.values[0].number.value_or(0)) == exactNumber(fast->value));
                }
                payload[place % payload.size()] = byte;
            }
        }));
    }
    void aRecordIsReadAlikeWhateverCameBeforeIt() {
        QVERIFY(rc::check([](quint8 tagSize, bool isTensor, quint8 shift) {
            const auto payloadAt = [&](qint64 step) {
                const auto record = isTensor ? encode::tensorRecord : encode::scalarRecord;
                return record(1, step, QByteArray(tagSize % 100 + 1, 't'), 1).mid(12).chopped(4);
            };
            const auto pointsOf = [](const QByteArrayList& payloads, bool isInOneGo) {
                EventContents contents;
                std::vector<std::string_view> views;
                for (const QByteArray& payload : payloads)
                    views.push_back(view(payload));
                if (!isInOneGo) // A record of another tag comes between, so that none is expected.
                    views.insert(views.end() - 1, view(payloads.first()));
                const size_t refused = contents.add(views).size();
                Curves curves = sectionsOf(contents.points()).back().curves;
                curves.remove("other");
                return std::pair(dump(curves), refused);
            };
            const qint64 step = qint64(1) << shift % 63;
            const QByteArray other = encode::scalarRecord(1, 1, "other", 1).mid(12).chopped(4);
            for (qsizetype place = 0; place < payloadAt(step).size(); ++place) {
                QByteArray changed = payloadAt(step);
                changed[place] = char(changed[place] ^ (1 << (shift + place) % 8));
                const QByteArrayList payloads{other, payloadAt(step), payloadAt(step), payloadAt(step), changed};
                RC_ASSERT(pointsOf(payloads, true) == pointsOf(payloads, false));
            }
        }));
    }
    void tagsThatDifferInOneByteStayApart() {
        for (int size = 1; size < 30; ++size) {
            for (int place = 0; place < size; ++place) {
                const QByteArray tag(size, 'a');
                QByteArray file = encode::scalarRecord(1, 1, tag, 1).repeated(4);
                file += encode::scalarRecord(1, 1, QByteArray(tag).replace(place, 1, "b"), 1);
                EventContents contents;
                QVERIFY(contents.add(RecordScanner().scan(view(file))).empty());
                QCOMPARE(contents.points().tracks().size(), 2U);
            }
        }
    }
    void damageCostsOnlyItsOwnRecord() {
        QVERIFY(rc::check([](std::vector<std::string> payloads, quint16 place, quint8 piece) {
            RC_PRE(!payloads.empty());
            const size_t victim = place % payloads.size();
            QByteArray file;
            for (size_t i = 0; i < payloads.size(); ++i) {
                QByteArray record = encode::record(toBytes(payloads[i]));
                if (i == victim)
                    record[place % record.size()] = char(record[place % record.size()] ^ 0x20);
                file += record;
            }
            payloads.erase(payloads.begin() + qint64(victim));
            RC_ASSERT(scanInPieces(view(file), piece) == payloads);
        }));
    }
    void shortRecordsOfEveryLengthAreCheckedInEveryByte() {
        const QByteArray after = encode::record(QByteArray(200, 'z'));
        for (qsizetype length = 0; length < 135; ++length) {
            QByteArray payload(length, 0);
            std::iota(payload.begin(), payload.end(), quint8(7 * length));
            const QByteArray file = encode::record(payload) + after;
            QCOMPARE(RecordScanner().scan(view(file)).front(), view(payload));
#ifdef __x86_64__
            std::vector<std::string_view> taken;
            if (length >= 20 && length < 128 && __builtin_cpu_supports("pclmul"))
                QCOMPARE(takeShortRecords(view(file), taken), size_t(length + 16));
#endif
            for (qsizetype place = 0; place < length + 16; ++place) {
                QByteArray damaged = file;
                damaged[place] = char(damaged[place] ^ (1 << (length + place) % 8));
                std::vector<std::string_view> none;
                QCOMPARE(takeShortRecords(view(damaged), none), 0U);
            }
        }
    }
    void twoStagesEachSeeEveryPieceInOrder() {
        for (const int count : {0, 1, 2, 3, 200}) {
            QByteArrayList expected;
            QByteArrayList seen;
            runInTwoStages([&](QByteArray& buffer) -> std::optional<std::function<void()>> {
                if (expected.size() == count)
                    return std::nullopt;
                expected += buffer.setNum(expected.size());
                return [&seen, &buffer] { seen += buffer; };
            });
            QCOMPARE(expected.size(), count);
            QCOMPARE(seen, expected);
        }
    }
    void aMergedLaunchAnswersAsItsLaunchDoes() {
        QVERIFY(rc::check([](const std::vector<std::array<quint8, 4>>& files) {
            const QStringList tags{"train/loss", "reward", "lr", "train/train_runtime", "eval/loss"};
            std::optional<MergedLaunch> merged;
            for (const auto& [tag, first, count, writer] : files) {
                SeriesWriter points;
                for (int step = first; step <= first + count % 4; ++step)
                    points.append(step, double(count), kNoTime);
                Launch file{.writers = {{0, writer % 2 == 0 ? "a" : "a.b", writer % 7}}};
                file.points.push_back({.curves = {{tags[tag % tags.size()], {points.series()}}}});
                file.points.front().isAfterTraining = tag % 7 == 0;
                merged ? merged->add(file) : void(merged.emplace(file));
                const Launch& launch = merged->launch();
                const EventWriterName process{0, first % 2 == 0 ? "a.b" : "a.c", count % 7};
                RC_ASSERT(merged->mainTag() == launch.mainTag());
                RC_ASSERT(dump(merged->line(tags[count % 2])) == dump(launch.line(tags[count % 2])));
                RC_ASSERT(merged->trainingEndPoint().value_or(Point()).step ==
                          launch.trainingEndPoint().value_or(Point()).step);
                RC_ASSERT(merged->isWrittenBy(process) == launch.isWrittenBy(process));
            }
        }));
    }
    void readsTheWritersFromNames() {
        QCOMPARE(parseEventName("events.out.tfevents.17.gpu-01.lab.42.0"), (EventWriterName{17, "gpu-01.lab", 42}));
        QCOMPARE(parseEventName("events.out.tfevents.17.gpu.42.0.v2"), (EventWriterName{17, "gpu", 42}));
        QCOMPARE(parseEventName("events.out.tfevents.17.gpu"), (EventWriterName{17, "gpu", {}}));
        QVERIFY((EventWriterName{1, "gpu-01.lab", 1}.isFrom("gpu-01")));
        QVERIFY((!EventWriterName{1, "gpu-011", 1}.isFrom("gpu-01")));
    }
    void readsTheSamples_data() {
        QTest::addColumn<QString>("folder");
        for (const QFileInfo& sample : QDir(dataPath("events")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(sample.fileName())) << sample.filePath();
    }
    void readsTheSamples() {
        QFETCH(QString, folder);
        const Sandbox sandbox;
        const QVariantMap expected = readDocument(*sandbox.host, folder + "/expected.json").valueOr({});
        const QVariantMap runs = expected["runs"].toMap();
        QVERIFY(!runs.isEmpty());
        bool warned = false;
        for (const QString& name : runs.keys()) {
            const DetailPtr run = sandbox.load(folder + '/' + name);
            const auto part = [&](const char* key) { return expected[key].toMap()[name].toMap(); };
            QCOMPARE(run->curves.keys(), part("runs").keys());
            for (const QString& tag : run->curves.keys()) {
                QCOMPARE(dump(run->curves[tag].asLogged()), dumpExpected(part("runs")[tag]));
                SeriesWriter aside;
                for (const Point& point : run->curves[tag].setAside())
                    aside.append(point);
                QCOMPARE(dump(aside.series()), dumpExpected(part("set_aside")[tag]));
            }
            for (const QString& tag : part("texts").keys())
                QCOMPARE(run->texts[tag].value(0).text, part("texts")[tag].toList()[0].toList()[1].toString());
            for (const QString& setting : part("hparams").keys())
                QVERIFY(run->arguments.contains(Argument{setting, part("hparams")[setting], Argument::Stored}));
            warned = warned || !run->problems.isEmpty();
        }
        QCOMPARE(warned, expected["warning"].toBool());
    }
};

REGISTER_TEST(EventsTest);

} // namespace
} // namespace tw::test

#include "events_test.moc"

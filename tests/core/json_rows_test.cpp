#include "base/documents.h"
#include "base/json_row.h"
#include "base/json_writer.h"
#include "formats/rows/metric_rows.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "trainers/code/trainer_state.h"
#include "trainers/trainer.h"

#include <bit>

namespace tw::test {
namespace {

// moc cannot read raw strings that hold quotes, so the texts have ` for a quote and ~ for a backslash.
QByteArray spelt(QByteArray text) { return text.replace('`', '"').replace('~', '\\'); }

QByteArray oneOf(const QByteArray& choices) {
    const QByteArrayList all = choices.split('|');
    return spelt(all[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, all.size()))]);
}

/// An object with the keys and values that trainers write, and some that they should not. A few are damaged.
QByteArray randomRow() {
    QByteArray text = '{' + oneOf("|`step`:1|`step`: 2|`step`:3|`step`:4.0");
    for (int count = *rc::gen::inRange(0, 6); count > 0; --count) {
        text += (text.size() > 1 ? ",\n " : "") + oneOf("`loss`:|`eval_loss`: |`step`:|`~u006coss`:|`损失`:|``:");
        text += oneOf("0|-0|-0.0|1.5|2|0.30000000000000004|1e-400|5e-324|9007199254740993|1e22|NaN|-NaN|-Infinity|"
                      "`0.25`|` 1e-3 `|`nan`|`-inf`|`1m 3s`|`0:01`|``|`~ud83d`|`}~``|true|null|[1,{`loss`:2}]|"
                      "{`loss`:3,`a`:{`step`:[]}}|{}");
    }
    return text + oneOf("}|}|}|}|}|}|}|}|}|}|}|}|}|}|}|}|,}|} |} // note\n|}}|");
}

QVariantMap withoutListed(QVariantMap object) {
    for (QVariant& value : object) {
        if (value.typeId() == QMetaType::QVariantList)
            value = QVariantList();
        else if (value.typeId() == QMetaType::QVariantMap)
            value = withoutListed(value.toMap());
    }
    return object;
}

QVariantMap objectInRow(const JsonRow& row, std::optional<size_t> object = {}) {
    QVariantMap map;
    for (const auto& [key, index] : row.members(object).toStdMap()) {
        const JsonField& field = row.fields()[index];
        map[key] = field.kind == JsonField::Object ? objectInRow(row, index) : field.variant();
        bool isFigure = false;
        const double figure = map[key].toDouble(&isFigure);
        RC_ASSERT(field.figure().has_value() == (isFigure && field.kind != JsonField::Boolean));
        RC_ASSERT(std::bit_cast<quint64>(field.figure().value_or(figure)) == std::bit_cast<quint64>(figure));
    }
    return map;
}

/// The points and other fields of a state file, or the reason why it is refused.
QString stateIn(const Sandbox& sandbox, qint64 pieceSize) {
    FilePoints points;
    const auto state = readTrainerState(*sandbox.host, sandbox.path("state.json"), points, pieceSize);
    return state ? dump(sectionsOf(points).front().curves) + jsonText(*state) : state.problem().detail;
}

class JsonRowsTest : public QObject {
    Q_OBJECT
private slots:
    void aRowHasWhatTheGeneralParserFinds() {
        QVERIFY(rc::check([] {
            const QByteArray text = randomRow();
            const auto expected = parseJsonObject(view(text));
            JsonRow row;
            RC_ASSERT(row.read(view(text)) == bool(expected));
            if (expected)
                RC_ASSERT(jsonText(objectInRow(row)) == jsonText(withoutListed(*expected)));
        }));
    }
    void readsEveryDoubleExactly() {
        QVERIFY(rc::check([](quint64 bits) {
            const auto value = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15);
            RC_PRE(std::isfinite(value));
            JsonRow row;
            RC_ASSERT(row.read(view(jsonText(QVariantMap{{"a", value}}))));
            RC_ASSERT(row.fields().front().number() == value);
        }));
    }
    void keepsToTheLimitOfNesting() {
        for (const size_t depth : {199, 200}) {
            const std::string text = "{\"a\":" + std::string(depth, '[') + std::string(depth, ']') + '}';
            QCOMPARE(JsonRow().read(text), depth == 199);
        }
    }
    void aStateFileReadsAlikeInPiecesOfAnySize() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&] {
            QByteArray text = oneOf("{|\xEF\xBB\xBF{|{`a`:{`log_history`:[{`step`:9,`b`:1}]},") + "\"log_history\": [";
            for (int count = *rc::gen::inRange(0, 8); count > 0; --count)
                text += randomRow() + (count > 1 ? oneOf(",|,\n  |, |,5,") : oneOf("||\n|,"));
            sandbox.write("state.json", text + oneOf("]}|],\n`max_steps`:7}|],`log_history`:[]}|],\n`max"));
            // No list begins within the first byte, so that size leaves all the text to the general parser.
            RC_ASSERT(stateIn(sandbox, *rc::gen::resize(100, rc::gen::inRange(20, 400))) == stateIn(sandbox, 1));
        }));
    }
    void aLongHistoryMayHaveMoreValuesThanOtherDocuments() {
        const Sandbox sandbox;
        const QByteArray entry = spelt("{`step`:1,`a`:[" + QByteArray("0,").repeated(100'000) + "0]},");
        sandbox.write("state.json", spelt("{`log_history`:[") + entry.repeated(31) + spelt("{`step`:2,`loss`:3}]}"));
        QCOMPARE(stateIn(sandbox, kMiB), "train/loss = 2:3 | \n{}");
    }
    void keepsTheRowsOfOverAThousandLaunches() {
        MetricRows rows(trainerNamed("ms-swift").profile().rows);
        for (int launch = 0; launch < 1001; ++launch) {
            for (const int step : {2000 - launch, 3000})
                rows.take(view(spelt("{`step`:" + QByteArray::number(step) + ",`loss`:1}\n")));
        }
        const Launches launches = rows.records({}).launches;
        QCOMPARE(launches.size(), 1001);
        QCOMPARE(dump(launches.front().mainLine()), "2000:1 3000:1");
        QCOMPARE(dump(launches.back().mainLine()), "1000:1 3000:1");
    }
};

REGISTER_TEST(JsonRowsTest);

} // namespace
} // namespace tw::test

#include "json_rows_test.moc"

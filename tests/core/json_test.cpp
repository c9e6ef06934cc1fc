#include "base/json.h"
#include "base/json_writer.h"
#include "support/registry.h"

#include <bit>
#include <cmath>

namespace tw::test {
namespace {

/// The document as it is written again, or the reason why it was refused.
QString rewrittenJson(const QByteArray& text) {
    const Result<QVariant> document = parseJson(view(text));
    return document ? QString::fromUtf8(jsonText(*document)) : document.problem().detail;
}

// moc cannot read raw strings that hold quotes, so the tests write ` for a quote and ~ for a backslash.
QByteArray unescapedJson(QByteArray text) { return text.replace('`', '"').replace('~', '\\'); }

class JsonTest : public QObject {
    Q_OBJECT
private slots:
    void readsAndWrites_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* name, const QByteArray& text, const QByteArray& expected) {
            QTest::newRow(name) << unescapedJson(text) << unescapedJson(expected);
        };
        row("nested", "{`b`:[1,{`c`:null},[]],`a`:true}", "{`a`: true, `b`: [1, {`c`: null}, []]}");
        row("not finite", "[NaN,Infinity,-Infinity]", "[`NaN`, `Infinity`, `-Infinity`]");
        row("64 bits", "[9007199254740993,-9223372036854775808]", "[9007199254740993, -9223372036854775808]");
        row("beyond 64 bits", "100000000000000000000", "1e+20");
        row("extreme doubles", "[5e-324,1.7976931348623157e308,-0.0]", "[5e-324, 1.7976931348623157e+308, -0.0]");
        row("byte-order mark", "\xEF\xBB\xBF[1]", "[1]");
        row("repeated key", "{`a`:1,`a`:2}", "{`a`: 2}");
        row("edited by hand", "[1, // one\n2,]", "[1, 2]");
        row("controls", "`a~`,~n~u001b~u007f~u009b£`", "`a~`,~n~u001B~u007f~u009b£`");
        row("half a surrogate pair", "`~ud83d ~ud83d~ude00 ~~ud83d`", "`\uFFFD \U0001F600 ~~ud83d`");
        row("syntax error", "{\n`a` 1}", "line 2: Missing a colon after a name of object member.");
        row("text after the end", "{} {}", "line 1: The document root must not be followed by other values.");
        const QByteArray deepest = QByteArray(200, '[') + QByteArray(200, ']');
        row("deepest", deepest, deepest);
        row("too deep", '[' + deepest + ']', "nested too deeply");
    }
    void readsAndWrites() {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, expected);
        QCOMPARE(rewrittenJson(text), QString::fromUtf8(expected));
    }
    void readsBackEveryDoubleExactly() {
        QVERIFY(rc::check([](quint64 bits) {
            const auto value = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15);
            RC_PRE(std::isfinite(value));
            RC_ASSERT(parseJson(view(jsonText(value))).valueOr({}).toDouble() == value);
        }));
    }
    void doesNotCountCommasInATextAsValues() {
        const QByteArray text = '"' + QByteArray(3'000'001, ',') + '"';
        QCOMPARE(parseJson(view(text)).valueOr({}).toString().size(), 3'000'001);
    }
    void keepsTheOrderOfFields() {
        QByteArray text;
        JsonWriter json([&text](std::string_view piece) { text += toBytes(piece); });
        json.beginObject().field("z", 1).textField("a", {}).endObject();
        QCOMPARE(text, unescapedJson("{`z`: 1, `a`: null}"));
    }
};

REGISTER_TEST(JsonTest);

} // namespace
} // namespace tw::test

#include "json_test.moc"

#include "base/parse_double.h"
#include "support/registry.h"

namespace tw::test {
namespace {

class ParseDoubleTest : public QObject {
    Q_OBJECT

    static std::string shown(std::optional<double> value) {
        return value ? QByteArray::number(*value, 'g', 17).toStdString() : "none";
    }

private slots:
    void readsOnlyWholeNumbers() {
        const std::map<std::string, std::string> cases{{"1.5e-1", "0.14999999999999999"},
                                                       {"-.5", "-0.5"},
                                                       {"2.", "2"},
                                                       {"NaN", "nan"},
                                                       {"-nan", "nan"},
                                                       {"-Infinity", "-inf"},
                                                       {"inf", "inf"},
                                                       {"+1", "none"},
                                                       {" 1", "none"},
                                                       {"1 ", "none"},
                                                       {"--1", "none"},
                                                       {"1e", "none"},
                                                       {"0x10", "none"},
                                                       {"1,5", "none"},
                                                       {"1e999", "none"},
                                                       {"", "none"}};
        for (const auto& [text, expected] : cases)
            QCOMPARE(shown(parseDoubleWithQt(text)), expected);
    }

    void qtAgreesWithTheStandardLibrary() {
        QVERIFY(rc::check([] {
            const auto text = *rc::gen::container<std::string>(*rc::gen::inRange<size_t>(0, 7),
                                                               rc::gen::elementOf(std::string("00112579..e-+ ")));
            RC_ASSERT(shown(parseDoubleWithQt(text)) == shown(parseDouble(text)));
        }));
    }
};

REGISTER_TEST(ParseDoubleTest);

} // namespace
} // namespace tw::test

#include "parse_double_test.moc"

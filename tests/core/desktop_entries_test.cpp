#include "platform/desktop_entries.h"
#include "support/registry.h"

#include <QTest>
#include <QXmlStreamReader>

namespace tw::test {
namespace {

class DesktopEntriesTest : public QObject {
    Q_OBJECT
private slots:
    void quotesTheRunKeysValue_data() {
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("quoted");
        QTest::newRow("plain") << "C:/runs"
                               << "C:/runs";
        QTest::newRow("spaces and Chinese") << "D:/我的 实验"
                                            << "\"D:/我的 实验\"";
        QTest::newRow("empty") << ""
                               << "\"\"";
        QTest::newRow("last backslash") << "D:\\a b\\"
                                        << "\"D:\\a b\\\\\"";
        QTest::newRow("quotes") << "box:/a\"b\\\"c"
                                << "\"box:/a\\\"b\\\\\\\"c\"";
    }
    void quotesTheRunKeysValue() {
        QFETCH(QString, word);
        QFETCH(QString, quoted);
        QCOMPARE(platform::runKeyValue("C:/Users/王 芳/trainwatch.exe", {"cli.exe", "watch", "--under", word}),
                 "\"C:\\Users\\王 芳\\trainwatch.exe\" --cli-without-console watch --under " + quoted +
                     " --background");
    }
    void listsALaunchAgentsWordsAsText() {
        const QString folder = "/Users/王/a & </string>";
        QXmlStreamReader xml(platform::launchAgentList("org.a", {"/A b.app/cli", "--under", folder}));
        QStringList parts;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                parts +=
                    xml.name() == u"key" || xml.name() == u"string" ? xml.readElementText() : xml.name().toString();
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(parts, (QStringList{"plist", "dict", "Label", "org.a", "ProgramArguments", "array", "/A b.app/cli",
                                     "--under", folder, "RunAtLoad", "true", "KeepAlive", "dict", "Crashed", "true"}));
    }
    void keepsANoticesTextOutOfTheScript() {
        const QStringList plain = platform::noticeScriptCommand("a", "b");
        const QStringList texts{"-e", "said \"显存\" \\\nend run"};
        QCOMPARE(platform::noticeScriptCommand(texts[0], texts[1]), plain.first(plain.size() - 2) + texts);
        QCOMPARE(plain.at(plain.size() - 3), "Trainwatch");
    }
};

REGISTER_TEST(DesktopEntriesTest);

} // namespace
} // namespace tw::test

#include "desktop_entries_test.moc"

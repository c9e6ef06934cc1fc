#include "support/registry.h"
#include "widgets/driver.h"

namespace tw::test {
namespace {

Preferences withHost(Preferences preferences, const QString& host) {
    preferences.hosts += host;
    return preferences;
}

class StoredFilesTest : public QObject {
    Q_OBJECT
private slots:
    void onlyAChosenWeightKeepsTheMovingAverage() {
        const Sandbox sandbox;
        const auto fileWith = [&](const QByteArray& keys) {
            return sandbox.write(QString::fromLatin1(keys.toHex()), "[General]\nversion=1\n" + keys);
        };
        QCOMPARE(Preferences::load(fileWith("smoothing=0.9\n")).plots.smoothing, std::nullopt);
        QCOMPARE(Preferences::load(fileWith("smoothing=0\n")).plots.smoothing, 0);
        const QString path = fileWith("smoothing=0.5\n");
        QCOMPARE(Preferences::load(path).plots.smoothing, 0.5);
        for (const std::optional<double> weight : std::vector<std::optional<double>>{0.9, std::nullopt, 0.0, 0.6}) {
            const Preferences before = Preferences::load(path);
            Preferences now = before;
            now.plots.smoothing = weight;
            QVERIFY(now.save(path, before).isSaved);
            QCOMPARE(Preferences::load(path).plots.smoothing, weight);
        }
    }
    void damagedSettingsAreSetAside_data() {
        QTest::addColumn<QByteArray>("damage");
        QTest::newRow("zeros") << QByteArray(512, 0);
        QTest::newRow("cut") << QByteArray("[comparis");
        QTest::newRow("prose") << QByteArray("no setting at all\n");
    }
    void damagedSettingsAreSetAside() {
        QFETCH(const QByteArray, damage);
        const Sandbox sandbox;
        const QByteArray bytes = "[General]\nversion=1\ntensorboard=/opt/tb\n" + damage;
        const QString path = sandbox.write("state/settings.ini", bytes);
        Driver user(sandbox);
        QTRY_VERIFY(user.find<Banner>("notice")->text().contains("line 4"));
        user.window.savePreferences();
        QTRY_VERIFY(user.find<Banner>("notice")->text().contains("settings.ini.damaged-"));
        QCOMPARE(readFile(QDir(parentOf(path)).entryInfoList({"*.damaged-*"}).value(0).filePath()), bytes);
        QCOMPARE(Preferences::load(path).tensorBoardProgram, "/opt/tb");
        QVERIFY(!Preferences::load(path).problem);
    }
    void settingsFromAnEditorAreNoDamage() {
        const Sandbox sandbox;
        const Preferences read =
            Preferences::load(sandbox.write("a.ini", "\xEF\xBB\xBF[General]\r\n; mine\r\n\r\nhosts = a, \\\r\nb\r\n"));
        QVERIFY(!read.problem);
        QCOMPARE(read.hosts, (QStringList{"a", "b"}));
    }
    void newerSettingsAreReadButNeverWritten() {
        const Sandbox sandbox;
        const QByteArray bytes = "[General]\nversion=2\ntheme=dark\n[pins]\nfuture=1\n";
        const Preferences read = Preferences::load(sandbox.write("a.ini", bytes));
        QCOMPARE(read.theme, ThemeChoice::Dark);
        QCOMPARE(withHost(read, "a").save(sandbox.path("a.ini"), read).problem.value_or(Problem()).kind,
                 Problem::StoreNewer);
        QCOMPARE(readFile(sandbox.path("a.ini")), bytes);
    }
};

REGISTER_TEST(StoredFilesTest);

} // namespace
} // namespace tw::test

#include "stored_files_test.moc"

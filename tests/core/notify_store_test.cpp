#include "engine/notices/notify_store.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

bool isOwnersOnly(const QString& path) {
    return !kHasPermissionBits || (QFile::permissions(path).toInt() & 0x7077) == 0x6000;
}

class NotifyStoreTest : public QObject {
    Q_OBJECT
private slots:
    void opensVersionOneAndWritesItBack() {
        const QString sample = dataPath("stored/notifications-1.json");
        const NotifyStore::Loaded loaded = NotifyStore(sample).load();
        QCOMPARE(loaded.problem, std::nullopt);
        const NotifySettings expected{
            false,
            {{"https://hooks.example.invalid/training"},
             {"https://relay.example.invalid/robot/send?access_token=sample", "SEC-sample", "dingtalk"}}};
        QCOMPARE(loaded.settings, expected);
        const Sandbox sandbox;
        const QString path = sandbox.path("new/notifications.json");
        QVERIFY(NotifyStore(path).save(expected).isSaved);
        QCOMPARE(readFile(path), readFile(sample));
        QVERIFY(isOwnersOnly(path));
    }
    void hasDefaults() {
        const Sandbox sandbox;
        for (const QString& path : {sandbox.path("none"), sandbox.write("least", "\xEF\xBB\xBF{\"version\": 1}")}) {
            const NotifyStore::Loaded loaded = NotifyStore(path).load();
            QCOMPARE(loaded.problem, std::nullopt);
            QCOMPARE(loaded.settings, (NotifySettings{true, {}}));
        }
        QCOMPARE(configPath("notifications.json"),
                 qEnvironmentVariable("XDG_CONFIG_HOME") + "/trainwatch/notifications.json");
    }
    void setsADamagedOneAside_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("cut") << R"({"version": 1, "webhooks": [{"url": "https://a.invalid/TOKEN)"_ba;
        QTest::newRow("no version") << R"({"webhooks": [{"url": "https://a.invalid/TOKEN"}]})"_ba;
        QTest::newRow("bare URL") << R"({"version": 1, "webhooks": ["https://a.invalid/TOKEN"]})"_ba;
        QTest::newRow("no list") << R"({"version": 1, "webhooks": {"url": "https://a.invalid/TOKEN"}})"_ba;
        QTest::newRow("switch as text") << R"({"version": 1, "desktop": "false"})"_ba;
    }
    void setsADamagedOneAside() {
        QFETCH(QByteArray, bytes);
        const Sandbox sandbox;
        const QString path = sandbox.write("notifications.json", bytes);
        const NotifyStore store(path);
        const Problem problem = store.load().problem.value_or(Problem{});
        QCOMPARE(problem.kind, Problem::BadSyntax);
        QVERIFY(!describe(problem).contains("TOKEN"));
        QCOMPARE(readFile(path), bytes);
        const SaveOutcome saved = store.save({false});
        QVERIFY(saved.isSaved);
        const QString kept = saved.problem.value_or(Problem{}).detail;
        QCOMPARE(readFile(kept), bytes);
        QVERIFY(isOwnersOnly(kept));
        QCOMPARE(store.load().settings, NotifySettings{false});
    }
    void readsANewerOneAndLeavesIt() {
        const Sandbox sandbox;
        const QByteArray bytes = R"({"version": 2, "desktop": {}, "webhooks": [{"url": "https://a.invalid/"}, 7]})";
        const QString path = sandbox.write("notifications.json", bytes);
        QCOMPARE(NotifyStore(path).load().settings.webhooks, QList<Webhook>{{"https://a.invalid/"}});
        const SaveOutcome saved = NotifyStore(path).save({});
        QVERIFY(!saved.isSaved);
        QCOMPARE(saved.problem, (Problem{Problem::StoreNewer, path}));
        QCOMPARE(readFile(path), bytes);
    }
    void saysWhenItCannotSave() {
        const Sandbox sandbox;
        for (const QString& path : {sandbox.path(), QString(sandbox.write("file", {}) + "/below")}) {
            const SaveOutcome saved = NotifyStore(path).save({});
            QVERIFY(!saved.isSaved);
            QVERIFY(saved.problem);
        }
    }
};

REGISTER_TEST(NotifyStoreTest);

} // namespace
} // namespace tw::test

#include "notify_store_test.moc"

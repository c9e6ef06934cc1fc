// Secrets that are found by their value, because they were seen before.
#include "base/known_secrets.h"
#include "base/secrets.h"
#include "support/registry.h"
#include "support/secrets.h"

#include <future>

namespace tw::test {
namespace {

class KnownSecretsTest : public QObject {
    Q_OBJECT
private slots:
    void masksCommonValuesOnlyWhereTheyAreNamed() {
        for (const QString value : {"1234", "12345678", "training", "postgres", "us-east-1", "admin"}) {
            QCOMPARE(maskSecrets("--password " + value), "--password ***");
            QCOMPARE(maskSecrets(value), value);
        }
        QCOMPARE(maskSecrets(u"push(token=push_to_hub_token)"_s), "push(token=***)");
        QCOMPARE(maskSecrets(u"push_to_hub_token=None"_s), "push_to_hub_token=None");
        QCOMPARE(maskSecrets(u"--password swordf1sh"_s), "--password ***");
        QCOMPARE(maskSecrets(u"swordf1sh, swordf1shes"_s), "***, swordf1shes");
    }
    void threadsLearnAndMaskAtOnce() {
        std::vector<std::future<QString>> results;
        results.reserve(8);
        for (int thread = 0; thread < 8; ++thread)
            results.push_back(std::async(std::launch::async, [secret = newSecret()] {
                learnSecrets(view("hub_token=" + secret.toUtf8()));
                return maskSecrets(secret);
            }));
        for (auto& result : results)
            QCOMPARE(result.get(), "***");
    }
    void aFloodOfSignedUrlsLeavesRoomForKeys() {
        const auto known = std::make_unique<KnownSecrets>();
        const auto isKnown = [&](const std::string& value) {
            SecretSpans spans;
            known->findIn(value, spans);
            return !spans.empty();
        };
        std::string signature;
        for (int count = 0; count <= KnownSecrets::kMaxPerOrigin; ++count)
            known->add(signature = newSecret().toStdString(), KnownSecrets::Query);
        QVERIFY(!isKnown(signature));
        known->add(signature, KnownSecrets::Text);
        QVERIFY(isKnown(signature));
    }
    void fingerprintsCarryOnlyRandomSettingsToAnotherProcess() {
        const std::string key = newSecret().toStdString();
        const auto first = std::make_unique<KnownSecrets>();
        first->add(key, KnownSecrets::Setting);
        first->add("a phrase that can be guessed", KnownSecrets::Setting);
        first->add(newSecret().toStdString(), KnownSecrets::Text);
        QCOMPARE(first->storableFingerprints().size(), 1);
        const auto second = std::make_unique<KnownSecrets>();
        second->addFingerprints(first->storableFingerprints() + QStringList{"", "ffffffff:28:1", "1:ffffffff:1"});
        QCOMPARE(second->storableFingerprints(), first->storableFingerprints());
        SecretSpans spans;
        second->findIn("is " + key, spans);
        QCOMPARE(spans.size(), 1U);
        QCOMPARE(spans.front().start, 3U);
    }
};

REGISTER_TEST(KnownSecretsTest);

} // namespace
} // namespace tw::test

#include "known_secrets_test.moc"

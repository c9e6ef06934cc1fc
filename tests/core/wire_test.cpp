#include "hosts/remote/ssh_config.h"
#include "hosts/remote/wire.h"
#include "model/host_path.h"
#include "model/host_spec.h"
#include "platform/posix.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

QByteArray shellOutput(const QByteArray& script) {
    QProcess shell;
    shell.start("sh", QStringList());
    shell.write(readFile(":/far_side.sh") + script + '\n');
    shell.closeWriteChannel();
    shell.waitForFinished();
    return shell.readAllStandardOutput();
}

QByteArray bytesFrom(const std::string& alphabet) {
    return toBytes(*rc::gen::container<std::string>(rc::gen::elementOf(alphabet)));
}

class WireTest : public QObject {
    Q_OBJECT
private slots:
    void aShellReadsBackAnyQuotedWord() {
        QVERIFY(rc::check([] {
            const QByteArray word = bytesFrom("a '\"\\$`()\n;*!-@\xE4\xFF\x81");
            RC_ASSERT(shellOutput(wire::call("printf %s", {posix::fromNative(view(word))})) == word);
        }));
    }
    void repliesAreTheSameWhereverTheyAreCut() {
        QVERIFY(rc::check([] {
            QList<QByteArray> outputs;
            QByteArray stream;
            for (int status = 0; status < 4; ++status)
                stream +=
                    outputs.emplaceBack(bytesFrom({"\nTOK 1\0", 7})) + "\nTOKEN " + QByteArray::number(status) + '\n';
            wire::ReplyCutter cutter("TOKEN");
            QList<wire::Reply> replies;
            for (qsizetype length = 0; !stream.isEmpty(); stream.remove(0, length))
                replies += cutter.feed(stream.left(length = *rc::gen::inRange(1, 90)));
            RC_ASSERT(replies.size() == 4);
            RC_ASSERT(cutter.pendingBytes() == 0);
            for (int status = 0; status < 4; ++status) {
                RC_ASSERT(replies[status].status == status);
                RC_ASSERT(replies[status].output == outputs[status]);
            }
        }));
    }
    void aMirrorRebuildsAnyTextAlsoInANewShell() {
        QVERIFY(rc::check([] {
            wire::DeltaDecoder mirror("text");
            QByteArray said;
            for (int round = 0; round < 3; ++round) {
                const QByteArray text = bytesFrom("01.+ \n\n\\") + '.';
                said = *rc::gen::inRange(0, 4) == 0 ? QByteArray() : said;
                const QByteArray request = mirror.request("printf %s " + wire::quoted(text));
                RC_ASSERT(mirror.take({0, shellOutput(said + request)}).value_or("") == text + '\n');
                said += "{ " + request + "; } >/dev/null\n";
            }
        }));
    }
    void noAnswerUpsetsItsParser() {
        QVERIFY(rc::check([] {
            const QByteArray noise = bytesFrom("0199 -.//\n!+LS");
            RC_ASSERT(!wire::parseSurvey(noise + "x//\n"));
            RC_ASSERT(wire::parseGreeting(noise).ticksPerSecond > 0);
            RC_ASSERT(!wire::DeltaDecoder("text").take({0, noise + "\n5 5"}));
        }));
    }
    void aHostsNameIsNeverAnOptionOrACommand() {
        for (const char* bad :
             {"", "-oProxyCommand=x", "a b", "a;b", "$(x)", "a\n", "docker/-it", "a/docker/b c", "a/b"})
            QVERIFY2(!HostSpec::parse(bad), bad);
        for (const char* good : {"gpu-1.lab", "me@10.0.0.1", "docker/train_1", "me@box/podman/a.b", "集群"})
            QCOMPARE(HostSpec::parse(good).value_or(HostSpec()).name(), good);
        const QStringList command = HostSpec{"box"}.command("m", true);
        QCOMPARE(command.mid(command.size() - 3, 2), (QStringList{"--", "box"}));
        QVERIFY(command.filter("HostKey").isEmpty());
        QVERIFY(command.filter("KnownHosts").isEmpty());
        QCOMPARE(HostPath::parse("box:/a:b").path, "/a:b");
        QCOMPARE(HostPath::parse("/runs/12:30").host, "");
        QCOMPARE(HostPath::parse("http://head:8265:/jobs/a.log").host, "http://head:8265");
    }
    void listsTheAliasesOfAConfiguration() {
        const Sandbox sandbox;
        sandbox.write("conf.d/lab", "host=c\r\nInclude config\r\n");
        const QString file =
            sandbox.write("config", "\xEF\xBB\xBFHost a b *.x !d # e\n  HostName f\nInclude conf.d/*\nHost *\n");
        QCOMPARE(sshAliases(file), (QStringList{"a", "b", "c"}));
    }
};

REGISTER_TEST(WireTest);

} // namespace
} // namespace tw::test

#include "wire_test.moc"

#include "hosts/remote/request_queue.h"
#include "hosts/remote/ssh_config.h"
#include "model/host_spec.h"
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

using namespace std::chrono_literals;

/// A queue whose worker has blocked on request 1, which is for the mount /dead, and has been replaced.
std::unique_ptr<RequestQueue> queueWithDeadMount() {
    auto queue = std::make_unique<RequestQueue>(ShellTimeouts());
    queue->startShell("T");
    queue->receive("T ready\n", 0s);
    (void)queue->add({{"first"}, {"/dead/0"}});
    (void)queue->takeOutgoing();
    queue->receive({}, 2s);
    (void)queue->takeOutgoing();
    queue->receive("T status 0\n1 1 0:1 / /\n2 1 0:2 / /dead\nT ready\n", 0s);
    (void)queue->takeOutgoing();
    return queue;
}

class ShellProtocolTest : public QObject {
    Q_OBJECT
private slots:
    void aShellReadsBackAnyQuotedWord() {
        SKIP_UNLESS_LINUX("It runs the remote shell's functions on this machine.");
        QVERIFY(rc::check([] {
            const QByteArray word = bytesFrom("a '\"\\$`()\n;*!-@\xE4\xFF\x81");
            const QByteArray line = "printf %s " + wire::quoted(word);
            RC_ASSERT(shellOutput("printf '%s\\n' " + wire::quoted(line) + " | work") == word);
        }));
    }
    void framesAreTheSameWhereverTheyAreCut() {
        QVERIFY(rc::check([] {
            QList<QByteArray> outputs;
            QByteArray stream;
            for (int status = 0; status < 4; ++status)
                stream += outputs.emplaceBack(bytesFrom({"\nTOK 1\0", 7})) + "TOKEN status " +
                          QByteArray::number(status) + '\n';
            wire::FrameSplitter splitter("TOKEN");
            QList<wire::Frame> frames;
            for (qsizetype length = 0; !stream.isEmpty(); stream.remove(0, length))
                frames += splitter.feed(stream.left(length = *rc::gen::inRange(1, 90)));
            RC_ASSERT(frames.size() == 4);
            RC_ASSERT(splitter.pendingBytes() == 0);
            for (int status = 0; status < 4; ++status) {
                RC_ASSERT(frames[status].words.join() == "status" + QByteArray::number(status));
                RC_ASSERT(frames[status].before == outputs[status]);
            }
        }));
    }
    void deltasRebuildAnyTextAlsoInANewShell() {
        SKIP_UNLESS_LINUX("It runs the remote shell's functions on this machine.");
        QVERIFY(rc::check([] {
            wire::DeltaDecoder decoder("text");
            QByteArray said;
            for (int round = 0; round < 3; ++round) {
                const QByteArray text = bytesFrom("01.+ \n\n\\") + '.';
                said = *rc::gen::inRange(0, 4) == 0 ? QByteArray() : said;
                const QByteArray request = decoder.request("printf %s " + wire::quoted(text));
                RC_ASSERT(decoder.decode({0, shellOutput(said + request)}).value_or("") == text + '\n');
                said += "{ " + request + "; } >/dev/null\n";
            }
        }));
    }
    void malformedRepliesAreRejected() {
        QVERIFY(rc::check([] {
            const QByteArray noise = bytesFrom("0199 -.//\n!+LS");
            RC_ASSERT(!wire::parseStatResults(noise + "x//\n"));
            RC_ASSERT(wire::parseGreeting(noise).units.ticksPerSecond > 0);
            RC_ASSERT(!wire::DeltaDecoder("text").decode({0, noise + "\n5 5"}));
        }));
    }
    void aSlowRequestIsDetachedAndThoseBehindItGoOn() {
        RequestQueue queue({});
        queue.startShell("T");
        const auto slow = queue.add({{"slow"}});
        const auto next = queue.add({{"a", "b"}});
        queue.receive("T ready\n", 0s);
        QCOMPARE(queue.takeOutgoing(), "worker slow; end_reply\nworker a; end_reply; b; end_reply\n");
        queue.receive("output shows that the worker is not blocked", 1900ms);
        queue.receive("T heartbeat\n", 0s);
        queue.receive({}, 1900ms);
        QCOMPARE(queue.takeOutgoing(), "");
        queue.receive("T heartbeat\n", 100ms);
        QCOMPARE(queue.takeOutgoing(), "replace\n");
        QVERIFY(!queue.receive("too lateT status 0\nT status 0\nT ready\n", 0s));
        QCOMPARE(queue.takeOutgoing(), "1 slow; end_reply\nworker a; end_reply; b; end_reply\n");
        const QByteArray part = "T part 1 " + QByteArray("at lastT status 3\n").toBase64() + '\n';
        QVERIFY(queue.receive("o" + part + "neT status 0\ntwoT status 2\nT done 1\n", 0s));
        QCOMPARE(next->replies.value(0).output, "one");
        QCOMPARE(next->replies.value(1).status, 2);
        QCOMPARE(slow->replies.value(0).output, "at last");
        QCOMPARE(slow->replies.value(0).status, 3);
    }
    void aReplyThatIsCutGoesOnWhereItStopped() {
        const QByteArray output = "oneTOKEN status 0\n0123TOKEN heartbeat\n456789TOKEN status 0\n";
        for (qsizetype cut = 0; cut < output.size(); ++cut) {
            RequestQueue queue({});
            const auto entry = queue.add({.commands = {"a", "b"}, .resumesInsideFrom = 1});
            QByteArray request;
            for (const bool isFirst : {true, false}) {
                queue.loseShell();
                queue.startShell("TOKEN");
                queue.receive("TOKEN ready\n", 0s);
                request = queue.takeOutgoing();
                queue.receive(isFirst ? output.left(cut) : QByteArray(), 0s);
            }
            const qsizetype from = qMax(1, request.split('+').value(1).split(';').first().toInt());
            const bool asksForBoth = request.startsWith("worker a;");
            QCOMPARE(asksForBoth, cut <= output.indexOf('\n'));
            QVERIFY(cut < output.size() - 1 || from == 11);
            queue.receive(asksForBoth ? "oneTOKEN status 0\n" : "", 0s);
            QVERIFY(queue.receive(QByteArray("0123456789TOKEN status 0\n").mid(from - 1), 0s));
            QCOMPARE(entry->replies.value(0).output, "one");
            QCOMPARE(entry->replies.value(1).output, "0123456789");
        }
    }
    void aDeadMountBlocksTheWorkerOnceAndKeepsFewProcesses() {
        const auto queue = queueWithDeadMount();
        for (int run = 1; run < 100; ++run)
            (void)queue->add({{"blocks"}, {u"/dead/%1"_s.arg(run)}});
        (void)queue->add({{"fine"}, {"/deadline/run"}});
        const QByteArray lines = queue->takeOutgoing();
        QCOMPARE(lines.count(" blocks;"), RequestQueue::kMostDetachedPerMount - 1);
        QCOMPARE(lines.count("worker "), 1);
        QVERIFY(lines.endsWith("worker fine; end_reply\n"));
        queue->receive("T done 1\n", 0s);
        QCOMPARE(queue->takeOutgoing(), "13 blocks; end_reply\n");
    }
    void neverFillsThePipeToABlockedWorker() {
        const auto queue = queueWithDeadMount();
        const QByteArray large(100 * kKiB, 'x');
        (void)queue->add({{large}});
        (void)queue->add({{large}});
        (void)queue->add({{"small"}});
        QCOMPARE(queue->takeOutgoing(), "worker " + large + "; end_reply\n");
        queue->receive("T status 0\n", 0s);
        QCOMPARE(queue->takeOutgoing(), "worker " + large + "; end_reply\nworker small; end_reply\n");
    }
    void aCommandThatNeverEndsFailsAndAReadWaits() {
        const auto queue = queueWithDeadMount();
        const auto command = queue->add({{"run"}, {}, ShellRequest::Once});
        QCOMPARE(queue->takeOutgoing(), "2 run; end_reply\n");
        QVERIFY(!queue->receive({}, 89s));
        QVERIFY(queue->receive({}, 1s));
        QCOMPARE(command->replies.value(0, {0}).status, wire::Reply::Lost);
        QVERIFY(queue->isUnanswered());
        queue->loseShell();
        queue->startShell("U");
        queue->receive("U ready\n", 0s);
        QCOMPARE(queue->takeOutgoing(), "1 first; end_reply\n");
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
    }
    void listsTheAliasesOfAConfiguration() {
        const Sandbox sandbox;
        sandbox.write("conf.d/lab", "host=c\r\nInclude config\r\n");
        const QString file =
            sandbox.write("config", "\xEF\xBB\xBFHost a b *.x !d # e\n  HostName f\nInclude conf.d/*\nHost *\n");
        QCOMPARE(sshAliases(file), (QStringList{"a", "b", "c"}));
    }
};

REGISTER_TEST(ShellProtocolTest);

} // namespace
} // namespace tw::test

#include "shell_protocol_test.moc"

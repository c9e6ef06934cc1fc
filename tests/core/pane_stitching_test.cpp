#include "formats/console/pane/pane_stitching.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QRegularExpression>
#include <QTest>

#include <rapidcheck.h>

#include <numeric>

namespace tw::test {
namespace {

pane::JobStart typedTrainPy() { return {.argv = {"/env/bin/python", "train.py"}, .scriptNames = {"train.py"}}; }

/// A text that ends with a newline has the cursor below it.
pane::Capture showing(const QString& text) { return {text, !text.endsWith('\n')}; }

/// Stitches captures as they come.
struct StitchedLog {
    pane::Position position;
    QString text;
    int gaps = 0;

    void take(const pane::Stitched& stitched) {
        position = stitched.position;
        text += stitched.text;
        gaps += stitched.hasGap ? 1 : 0;
    }
    void first(const QString& shown, const pane::JobStart& start = typedTrainPy()) {
        take(pane::stitchFirst(showing(shown), start));
    }
    void next(const QString& shown) { take(pane::stitchNext(position, showing(shown))); }
    void last(const QString& shown, bool isSoon = true) { take(pane::stitchLast(position, showing(shown), isSoon)); }
};

QString iterationLines(int first, int last) {
    QString text;
    for (int step = first; step <= last; ++step)
        text += u"iter %1: loss 2.5\n"_s.arg(step);
    return text;
}

QStringList recordedCaptures(const QString& name) {
    QStringList captures;
    for (const QFileInfo& file : QDir(dataPath("tmux/" + name)).entryInfoList(QDir::Files, QDir::Name))
        captures += QString::fromUtf8(readFile(file.filePath())).trimmed();
    return captures;
}

constexpr auto kOwnTraceback = "Traceback (most recent call last):\n  File \"/p/train.py\", line 3, in <module>\n"
                               "    step()\nRuntimeError: CUDA out of memory\n";

class PaneStitchingTest : public QObject {
    Q_OBJECT
private slots:
    void aRecordedTrainerHasAllItsDictsAndNoOthers() {
        const QStringList captures = recordedCaptures("trl");
        StitchedLog log;
        log.first(captures.first() + '\n');
        for (const QString& capture : captures.mid(1, captures.size() - 2))
            log.next(capture);
        log.last(captures.last());
        QCOMPARE(log.gaps, 0);
        QCOMPARE(log.text.count("{'"), 25);
        QVERIFY(!log.text.contains(QRegularExpression("9\\.999|PRIVATE|user@box")));
        const Sandbox sandbox;
        const DetailPtr run = sandbox.load({}, sandbox.write("pane.log", log.text.toUtf8()));
        QCOMPARE(run->state(), State::Finished);
        QCOMPARE(run->step, 200);
        QCOMPARE(run->runCount, 1);
        QCOMPARE(run->curves.value("train/loss").line.size(), 20);
        QCOMPARE(run->curves.value("eval/loss").line.size(), 4);
    }

    void aNarrowedPaneLosesNoDict() {
        const QStringList captures = recordedCaptures("narrowed");
        StitchedLog log;
        log.first(captures.first());
        for (const QString& capture : captures.mid(1))
            log.next(capture);
        QCOMPARE(log.gaps, 1); // Only before the first sight.
        QList<int> losses;
        for (const auto& match : QRegularExpression("(?:^|[\r\n])\\{'loss': (\\d+)").globalMatch(log.text))
            losses += match.captured(1).toInt();
        QList<int> expected(27);
        std::iota(expected.begin(), expected.end(), 76);
        QCOMPARE(losses, expected);
    }

    void beginsAfterTheJobsCommand_data() {
        QTest::addColumn<QString>("above");
        QTest::addColumn<bool>("isFound");
        const auto row = [](const char* above, bool isFound) { QTest::newRow(above) << QString(above) << isFound; };
        row("$ python train.py", true);
        row("(base) me@gpu1:~/p$ A=1 python -u src/train.py --lr 1", true);
        row("[me@gpu1 p]$ cd p && conda activate x; ./train.py", true);
        row("➜  p git:(main) python train.py", true);
        row("~/p on main\n❯ python train.py", true);
        row("me@gpu1 ~/p> python train.py", true);
        row("gpu1% A=1 \\\n> python train.py \\\n> --lr 1", true);
        row("$ python train.py\nprivate\n$ python train.py", true);
        row("$ python train.py\nprivate\n$ my-alias", false);
        row("me@gpu1:~$ vim train.py\nme@gpu1:~/p$ go", false);
        row("$ cat keys; python train.py\nprivate", false);
        row("$ source .venv/bin/activate && python train.py", true);
        row("$ source keys.sh; python train.py\nprivate", false);
        row("$ for n in 1 2; do python train.py; done\nprivate", false);
        row("$ python train.py && python train.py\nprivate", false);
        row("$ python pretrain.py\nprivate", false);
        row("train.py:12 private", false);
    }
    void beginsAfterTheJobsCommand() {
        QFETCH(QString, above);
        QFETCH(bool, isFound);
        StitchedLog log;
        log.first("private\n" + above + '\n' + iterationLines(1, 2));
        log.next("private\n" + above + '\n' + iterationLines(1, 4));
        QCOMPARE(log.text, iterationLines(isFound ? 1 : 3, 4));
        QCOMPARE(log.gaps, isFound ? 0 : 1);
    }

    void aScriptsEarlierWorkIsLeftOut() {
        for (const bool isAtOnce : {true, false}) {
            StitchedLog log;
            log.first("$ bash run.sh\nloss_scale: 1\nloss: 3\nprivate\n" + iterationLines(1, 2) + "own\n",
                      {.argv = {"bash", "run.sh"}, .isScript = true, .isAtOnce = isAtOnce});
            QCOMPARE(log.text, isAtOnce ? QString(iterationLines(1, 2) + "own\n") : QString());
            QCOMPARE(log.gaps, 1);
        }
    }

    void whatTheUserTypesIsLeftOut() {
        QString shown = "$ python train.py\n" + iterationLines(1, 2);
        StitchedLog log;
        log.first(shown);
        const auto add = [&](const QString& text, bool wasTypedIn) {
            pane::Capture capture = showing(shown += text);
            capture.wasTypedIn = wasTypedIn;
            log.take(pane::stitchNext(log.position, capture));
        };
        add("private\n" + iterationLines(3, 3) + "private\nprivate 1", true);
        for (int capture = 0; capture < 3; ++capture) // The text waits there, unsent.
            add({}, false);
        add(iterationLines(4, 5), false);
        add("python version: 3\nexport A=private\n", false);
        add(u"^C"_s + kOwnTraceback + "private\n", true);
        QCOMPARE(log.text, iterationLines(1, 3) + iterationLines(5, 5) + "python version: 3\n" + kOwnTraceback);
    }

    void aPaneThatWasMadeForTheJobIsAllItsOwn() {
        StitchedLog log;
        log.first("one\n", {.argv = {"python", "train.py"}, .paneCommand = "\"python train.py\""});
        QCOMPARE(log.text, "one\n");
    }

    void endsBeforeTheNextCommand_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("own");
        QTest::addColumn<QString>("others");
        QTest::addColumn<bool>("isSoon");
        const auto row = [](const char* name, const QString& typed, const QString& own, const QString& others,
                            bool isSoon = true) { QTest::newRow(name) << typed << own << others << isSoon; };
        row("a prompt", "$ python train.py", "Killed\n", "$ cat keys\nprivate\n$");
        row("much later", "$ python train.py", "Killed\n", "$ cat keys\nprivate\n$", false);
        row("a prompt with the time", "[10:01] p $ python train.py", "bye\n", "[11:30] p $ cat keys\nprivate\n");
        row("a prompt after open text", "$ python train.py", "", "^C$ cat keys\nprivate\n$");
        row("a chain after a crash", "$ python train.py; cat keys", "warning\n" + QString(kOwnTraceback), "private\n$");
        row("a chain after the end", "$ python train.py && cat keys", iterationLines(4, 5), "private\n$");
        row("a chained crash", "$ python train.py; python b.py", "", QString(kOwnTraceback).replace("train", "b"));
        row("a chain much later", "$ python train.py; sh again", "", iterationLines(1, 2) + kOwnTraceback + "$", false);
        row("no prompt yet", "$ python train.py", kOwnTraceback, "");
    }
    void endsBeforeTheNextCommand() {
        QFETCH(QString, typed);
        QFETCH(QString, own);
        QFETCH(QString, others);
        QFETCH(bool, isSoon);
        const QString shown = "private\n" + typed + '\n' + iterationLines(1, 3);
        StitchedLog log;
        log.first(shown);
        log.last(shown + own + others, isSoon);
        QCOMPARE(log.text, iterationLines(1, 3) + own);
    }

    void theOutputOfACommandThatWasPastedAlongIsLeftOut() {
        const QString shown = "$ python train.py\ncat keys\n" + iterationLines(1, 3);
        StitchedLog log;
        log.first(shown);
        log.last(shown + iterationLines(4, 4) + "private\n$");
        QCOMPARE(log.text, iterationLines(1, 4));
    }

    void whatHappensWhileTheJobIsSuspendedIsLeftOut() {
        const QString before = "old\nolder\n";
        const QString resumed = before + "^Z\n[1]+  Stopped     python train.py\nλ cat keys\nprivate\nλ fg\n";
        StitchedLog log;
        log.first(before);
        log.next(resumed);
        log.next(resumed + "mine\n");
        QCOMPARE(log.text, "mine\n");
    }

    void aBurstBeyondTheHistoryIsAGap() {
        StitchedLog log;
        log.first("$ python train.py\n" + iterationLines(1, 5));
        log.next("ss 2.5\n" + iterationLines(100, 105));
        QCOMPARE(log.text, iterationLines(1, 5) + iterationLines(100, 105));
        QCOMPARE(log.gaps, 1);
    }

    void linesAboveARedrawnDisplayAreKept() {
        const QString head = "$ python train.py\n" + iterationLines(1, 12);
        StitchedLog log;
        log.first(head + "| table |\n| 1 |\n");
        log.next(head + "news\n| table |\n| 2 |\n");
        QCOMPARE(log.text, iterationLines(1, 12) + "| table |\n| 1 |\nnews\n| 2 |\n");
    }

    void aStatusLineIsCopiedButAHalfWrittenLineIsNot() {
        StitchedLog log;
        log.first("$ python train.py\nstep 1 lo");
        for (const char* status : {"step 1 loss 3.0", "step 2 loss 2.5", "step 2 loss 2.5", "step 3 loss 2.25"})
            log.next("$ python train.py\n" + QString(status));
        QCOMPARE(log.text, "\rstep 2 loss 2.5\rstep 3 loss 2.25");
    }

    void theLogIsTheJobsOutputWheneverThePaneIsCaptured() {
        QVERIFY(rc::check([] {
            const int history = *rc::gen::inRange(30, 300);
            const int count = *rc::gen::inRange(1, 150);
            QStringList own;
            for (int step = 1; step <= count; ++step) // Lines may repeat, as those of ranks and of rulers do.
                own += QStringList(*rc::gen::inRange(1, 3), u"iter %1: loss 2.5"_s.arg(step))
                       << QStringList(*rc::gen::inRange(0, 2), "-----");
            // The same job has run there before, with the same output.
            QStringList all = QStringList{"me@box:~$ python train.py"} + own;
            all << "me@box:~$ cat keys"
                << "private"
                << "me@box:~$ python train.py";
            const qsizetype start = all.size();
            all += own;
            const auto shownUpTo = [&](qsizetype end) {
                QStringList lines = all.first(end).last(qMin<qsizetype>(end, history));
                if (end > history)
                    lines.first() = lines.first().right(*rc::gen::inRange(1, 20));
                const bool isOpen = end < all.size() && *rc::gen::arbitrary<bool>();
                return QString(lines.join('\n') + '\n' + (isOpen ? all[end].left(3) : QString()));
            };
            StitchedLog log;
            qsizetype end = qMin(all.size(), start + *rc::gen::inRange(0, 20));
            log.first(shownUpTo(end));
            for (; end + 12 < all.size(); log.next(shownUpTo(end)))
                end += *rc::gen::inRange(1, 12);
            all << "me@box:~$ cat keys"
                << "private"
                << "me@box:~$";
            log.last(shownUpTo(all.size()));
            RC_ASSERT(log.text.toStdString() == (own.join('\n') + '\n').toStdString());
            RC_ASSERT(log.gaps == 0);
        }));
    }

    void aCaptureThatIsRepeatedAddsNoLine() {
        const QStringList pieces{"$ python train.py", "\n",         "\n", "loss 1", " 40%|██  | 4/10 [00:0",
                                 "2<00:03, 2it/s]",   "me@box:~$ ", "\\", " ",      "损失"};
        QVERIFY(rc::check([&](const std::vector<quint8>& earlier, const std::vector<quint8>& later) {
            const auto textOf = [&](const std::vector<quint8>& choices) {
                QString text;
                for (const quint8 choice : choices)
                    text += pieces[choice % pieces.size()];
                return text;
            };
            StitchedLog log;
            log.first(textOf(earlier));
            log.next(textOf(later));
            const qsizetype lines = log.text.count('\n');
            log.next(textOf(later));
            RC_ASSERT(log.text.count('\n') == lines);
            RC_ASSERT(!log.text.contains("\nme@box:~$ "));
        }));
    }
};

REGISTER_TEST(PaneStitchingTest);

} // namespace
} // namespace tw::test

#include "pane_stitching_test.moc"

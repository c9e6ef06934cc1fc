#include "base/word_finder.h"
#include "discovery/known_log_signs.h"
#include "formats/console/bar.h"
#include "formats/console/failures/last_words.h"
#include "runs/run_reader.h"
#include "support/registry.h"
#include "support/training.h"

namespace tw::test {
namespace {

std::string textFromParts(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(parts)))
        text += part;
    return text;
}

/// Each quick way of reading a log is compared with the slow way that it stands for.
class LogShortcutsTest : public QObject {
    Q_OBJECT
private slots:
    void aWordFinderAgreesWithLookingForEachWord() {
        QVERIFY(rc::check([] {
            const std::string text = textFromParts({"a", "b", "A", "B", "!", "\xE1", "-", "zz"});
            const auto from = *rc::gen::inRange<size_t>(0, text.size() + 1);
            for (size_t length = 0; length < 9; ++length) {
                const std::string word = text.substr(from, length);
                const WordFinder finder({word, "b-a-b"});
                const auto cut = *rc::gen::inRange<size_t>(0, text.size() + 1);
                for (const std::string& part : {text, text.substr(cut), text.substr(0, cut), text.substr(cut, 4)}) {
                    const QByteArray lower = toBytes(part).toLower();
                    RC_ASSERT(finder.isAnyIn(part) ==
                              (contains(view(lower), view(toBytes(word).toLower())) || lower.contains("b-a-b")));
                }
            }
        }));
    }
    void aSeriesOfDrawingsIsReadAsEachAlone() {
        QVERIFY(rc::check([] {
            const auto oneOf = [](const std::vector<std::string>& parts) { return *rc::gen::elementOf(parts); };
            BarParser parser;
            std::string start;
            for (int drawing = 0; drawing < 20; ++drawing) {
                if (drawing % 5 == 0)
                    start = oneOf({"", "Train: ", "[rank1]: ", "Epoch [3/9]: ", "a [1:02", "7 it [0:01, 2it/s] "}) +
                            oneOf({" 40%|██  | ", "40%|| ", "40% ", "4% Completed | ", "━━━ 40% "});
                const std::string text =
                    start + oneOf({"4/10", " 5/10", "1.2k/3M", "7it", "x: 7it", "9/", ""}) +
                    oneOf({" [00:02<00:03, 8.67it/s]", " [1:00:02<?, ?it/s] more", " [00:09, 2s/it]",
                           " [00:02<00:03, 1.5s/it, a=[1]]", " [00:02<", " [00:02<00:03,  0.00it/s]",
                           " [0:2<1:2:3, 12.50s/it, x=1] y", " [00:02<00:03, 1.234it/s]",
                           " [00:02<00:03, 2.50s/it, a=[1]]", " 0:00:02", ""});
                const Bar* bar = parser.parse(text, parser.knownStartOf(text));
                RC_ASSERT((bar ? std::optional(*bar) : std::nullopt) == parseBar(text));
            }
        }));
    }
    void noLastWordsArePassedOver() {
        QVERIFY(rc::check([] {
            const std::vector<std::string> words{"Training", "fine-tuning", "is",      "done",     "over",  "completed",
                                                 "early",    "stopping",    "saved",   "final",    "model", "Aborted!",
                                                 "^C",       "exit",        "code: 0", "训练完成", "best",  "loss",
                                                 "upload",   "failed",      "end of",  "Done."};
            for (int round = 0; round < 30; ++round) {
                std::string line = *rc::gen::elementOf(words);
                for (int more = *rc::gen::inRange(0, 4); more > 0; --more)
                    line += ' ' + *rc::gen::elementOf(words);
                RC_ASSERT(lastWordsIn(line).meaning == LastWords::None || knownLogSigns().mayMatter(line));
            }
        }));
        QVERIFY(!knownLogSigns().mayMatter("read shard 7 of the training set"));
    }
    void longPiecesGiveWhatShortOnesDo() {
        const Sandbox sandbox;
        const QByteArray text =
            Training{.last = 60'000, .total = 90'000}.console().replace("{'", "\x1B[0m{'") +
            Training{.last = 50'000, .total = 70'000, .rate = 3e-4}.console() +
            "\nTraceback (most recent call last):\n  File \"t.py\", line 9, in f\nValueError: bad\n";
        QCOMPARE_GT(text.size(), kMiB);
        const auto readInPieces = [&](const QString& name, qsizetype piece) {
            RunReader reader(sandbox.host);
            DetailPtr run;
            for (qsizetype at = 0; at < text.size(); at += piece) {
                sandbox.append(name, text.mid(at, piece));
                run = reader.load(contextFor({}, sandbox.path(name)));
            }
            return std::tuple(dump(run->curves), run->runCount, run->findings.value(0).cause.line);
        };
        const auto whole = readInPieces("whole.log", text.size());
        QVERIFY(whole == readInPieces("pieces.log", 200 * kKiB));
        QCOMPARE(std::get<1>(whole), 2);
        QCOMPARE(std::get<2>(whole), text.count('\n'));
    }
};

REGISTER_TEST(LogShortcutsTest);

} // namespace
} // namespace tw::test

#include "log_shortcuts_test.moc"

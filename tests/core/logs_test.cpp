#include "base/bytes.h"
#include "formats/console/line_marks.h"
#include "formats/console/progress_collapser.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

class Rows : public LogListener {
public:
    void onText(const FoundRow& row) override { all.append({toBytes(row.text), row.line, row.serial, row.kind}); }
    void onBar(const FoundRow& row, const Bar& /*bar*/, bool /*isNested*/) override { onText(row); }
    void onReplaced(qint64 serial) override {
        all.removeIf([serial](const LogRow& row) { return row.serial == serial; });
    }

    LogRows all;
};

LogRows fold(std::string_view bytes, size_t piece = std::string_view::npos) {
    ProgressCollapser folder;
    Rows rows;
    for (size_t at = 0; at < bytes.size(); at += qMin(piece, bytes.size()))
        folder.feed(bytes.substr(at, piece), rows);
    folder.peek(rows);
    return rows.all;
}

class LogsTest : public QObject {
    Q_OBJECT
private slots:
    void folds_data() {
        QTest::addColumn<QString>("raw");
        QTest::addColumn<QStringList>("rows");
        const auto train = [](int done) { return drawing("Train", done); };
        QTest::newRow("in place") << "a\n\r" + train(0) + '\r' + train(1) + '\r' + train(4) + "\nb\n"
                                  << QStringList{"a", train(4), "b"};
        QTest::newRow("a line each") << train(1) + "\nnote\n" + train(2) + '\n' << QStringList{"note", train(2)};
        QTest::newRow("glued") << '\r' + train(1) + "[INFO] x [a]\n\r" + train(2) + "  {'loss': 1}\n\r" + train(3)
                               << QStringList{"[INFO] x [a]", "{'loss': 1}", train(3)};
        QTest::newRow("glued before") << train(1) + "\r{'loss': 1.5}" + train(2) + "\r{'loss': 0.5}" + train(3)
                                      << QStringList{"{'loss': 1.5}", "{'loss': 0.5}", train(3)};
        QTest::newRow("numbered files") << drawing("a-01.bin", 1) + '\r' + drawing("a-02.bin", 2)
                                        << QStringList{drawing("a-01.bin", 1), drawing("a-02.bin", 2)};
        QTest::newRow("clock goes back") << "1%|| 1/9 [01:00<?]\r2%|| 2/9 [00:01<?]"
                                         << QStringList{"1%|| 1/9 [01:00<?]", "2%|| 2/9 [00:01<?]"};
        QTest::newRow("no graphic") << " 25% 1/4 [00:01<00:03]\r 50% 2/4 [00:02<00:02]\n"
                                    << QStringList{" 50% 2/4 [00:02<00:02]"};
        QTest::newRow("vLLM") << "L:  25% Completed | 1/4 [00:01<00:03]\nL:  50% Completed | 2/4 [00:02<00:02]"
                              << QStringList{"L:  50% Completed | 2/4 [00:02<00:02]"};
        QTest::newRow("starts over") << train(3) + '\r' + train(0) + '\r' + train(3) << QStringList{train(3), train(3)};
        QTest::newRow("cleared") << train(1) + "\r     \r\rtext\n" << QStringList{train(1), "text"};
        QTest::newRow("two bars on a line")
            << train(1) + drawing("Val", 1) + '\r' + train(2) << QStringList{drawing("Val", 1), train(2)};
        QTest::newRow("nested, same size")
            << drawing("", 3) + "\n\n\r" + drawing("", 0) + "\x1b[A\n\r" + drawing("", 2) + "\x1b[A\r" + drawing("", 4)
            << QStringList{drawing("", 2), drawing("", 4)};
        QTest::newRow("timestamps") << "12:00:01 " + train(1) + "\n12:00:02 " + train(2)
                                    << QStringList{"12:00:02 " + train(2)};
        QTest::newRow("no total")
            << "\rGen: 0 examples [00:00, ? examples/s]\rGen: 40 examples [00:01, 39.10 examples/s]"
            << QStringList{"Gen: 40 examples [00:01, 39.10 examples/s]"};
        QTest::newRow("bytes") << "m: 1%| | 900k/4.5G [00:00<?, ?B/s]\rm: 9%|#| 1.2G/4.5G [1:00:03<00:09, 9MB/s, a=[1]]"
                               << QStringList{"m: 9%|#| 1.2G/4.5G [1:00:03<00:09, 9MB/s, a=[1]]"};
        QTest::newRow("look-alikes") << "same\r\nsame\r\n\r\nTrain: 50% of them\r\n12 rows [12:30]\n"
                                     << QStringList{"same", "same", "", "Train: 50% of them", "12 rows [12:30]"};
        QTest::newRow("escapes") << "\x1b[1;31m错误\x1b[0m <s>\x1b]0;title\a\x1b(B!\x1b[\nnext"
                                 << QStringList{"错误 <s>!", "next"};
        const auto rich = [](const QString& name, int done) {
            return name + u" ━━╺━━━ %1/9 0:00:01 • 0:00:08 2.00it/s"_s.arg(done);
        };
        const QString erase = "\r\x1b[2K";
        const QString eraseTwo = erase + "\x1b[1A\x1b[2K";
        QTest::newRow("Rich, with a print")
            << "a\n" + rich("⠋ Fit", 1) + erase + "note\n" + rich("⠙ Fit", 1) + erase + rich("⠹ Fit", 2) + "\nb\n"
            << QStringList{"a", "note", rich("⠹ Fit", 2), "b"};
        QTest::newRow("Rich, two lines") << "a\n" + rich("file 1", 1) + "\n loss: 3" + eraseTwo + rich("file 2", 2) +
                                                "\n loss: 2\nb\n"
                                         << QStringList{"a", rich("file 2", 2), " loss: 2", "b"};
        QTest::newRow("Rich, a status") << "⠋ Loading" + erase + "⠙ Loading" + erase + "Loaded\n"
                                        << QStringList{"Loaded"};
        QTest::newRow("Rich, cleared at its end") << "head\n" + rich("Fit", 9) + "\n\r\x1b[1A\x1b[2K\x1b[1A\x1b[2Kb\n"
                                                  << QStringList{rich("Fit", 9), "b"};
        QTest::newRow("Rich, and another process")
            << "head\n" + rich("Fit", 1) + "Traceback:\nValueError\n" + eraseTwo + "head\n" + rich("Fit", 2)
            << QStringList{"head", "Traceback:", "ValueError", "head", rich("Fit", 2)};
        QTest::newRow("Rich, a column of words")
            << rich("Fit", 1) + " easy ones" + erase + rich("Fit", 9) + " hard ones\n"
            << QStringList{rich("Fit", 9) + " hard ones"};
        QTest::newRow("up and over") << "x\na 1\nb 1\n\x1b[2Aa 2\x1b[K\nb 2\x1b[K\n\x1b[2A\x1b[Ja 3\nb 3\n"
                                     << QStringList{"x", "a 3", "b 3"};
        QTest::newRow("grep's colours") << "a\n\x1b[31m\x1b[Kb\x1b[m\x1b[K c\n" << QStringList{"a", "b c"};
        QTest::newRow("Keras")
            << "\r1/9 ━━━ 8s 1s/step - loss: 0.9W0000 slow\n\b\b\r9/9 ━━━ 9s 1s/step - loss: 0.5\n\r1/9 ━━━ 8s 1s/step"
            << QStringList{"W0000 slow", "9/9 ━━━ 9s 1s/step - loss: 0.5", "1/9 ━━━ 8s 1s/step"};
        QTest::newRow("secret") << "--hub_token abc\n" << QStringList{"--hub_token ***"};
    }
    void folds() {
        QFETCH(QString, raw);
        QFETCH(QStringList, rows);
        QCOMPARE(textsOf(fold(view(raw.toUtf8()))), rows);
        const QString marked = QChar(0xFEFF) + raw;
        QCOMPARE(textsOf(fold(view(marked.toUtf8()), 1)), rows);
        const Sandbox sandbox;
        const QByteArray wide(reinterpret_cast<const char*>(marked.utf16()), 2 * marked.size());
        for (const QByteArray& bytes : {wide, gzipped(wide), gzipped(marked.toUtf8())})
            QCOMPARE(textsOf(collapseRange(sandbox.logOf(bytes), 0, kMiB).rows), rows);
    }
    void readsBarsOfColumns_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("read");
        QTest::newRow("Rich") << "Working... ━━━╺━━━━  33% 0:00:07"
                              << "Working... 33/-1 0 -1";
        QTest::newRow("Lightning") << "Epoch 0/2  ━━╸━━ 12/300 0:01:02 • 0:04:48 4.00it/s v_num: 3"
                                   << "Epoch 0/2 12/300 62 0.25";
        QTest::newRow("no length") << "Epoch 0/2 ━━━━ 12/-- 0:00:03 • -:--:--"
                                   << "Epoch 0/2 12/-1 3 -1";
        QTest::newRow("in a panel") << "│ ⠋ Train ━━━━ 50% • 2/4 │"
                                    << "Train 2/4 0 -1";
        QTest::newRow("tqdm.rich") << "Map  50% ━━━━ 2/4 [ 0:00:05 < 0:00:05 , 2 it/s ]"
                                   << "Map 2/4 5 0.5";
        QTest::newRow("pip") << "   ━━━━━━ 1.5/6.0 MB 3.1 MB/s eta 0:00:02"
                             << " 1.5/6 0 -1";
        QTest::newRow("Keras 3") << " 12/300 ━━━━━━ 4:48 500ms/step - loss: 1.0e-04"
                                 << " 12/300 0 0.5";
        QTest::newRow("Keras 2") << " 12/300 [>.....] - ETA: 3s - loss: 0.5"
                                 << " 12/300 0 -1";
        QTest::newRow("Keras, no length") << "     12/Unknown 1s 2s/step"
                                          << " 12/-1 0 2";
        QTest::newRow("a table") << "┏━━━━━┳━━━━━┓"
                                 << "";
        QTest::newRow("a heading") << "━━━━ 1/3 ━━━━"
                                   << "";
        QTest::newRow("a rule") << "Epoch 1/3 ━━━━━━ begins"
                                << "";
        QTest::newRow("a date") << "12/25 [rank 0] saved"
                                << "";
    }
    void readsBarsOfColumns() {
        QFETCH(QString, text);
        QFETCH(QString, read);
        const QByteArray bytes = text.toUtf8();
        const std::optional<Bar> bar = parseBar(view(bytes));
        QCOMPARE(bar ? u"%1 %2/%3 %4 %5"_s.arg(fromUtf8(bar->name))
                           .arg(bar->done)
                           .arg(bar->total.value_or(-1))
                           .arg(bar->elapsedSeconds)
                           .arg(bar->secondsPerUnit.value_or(-1))
                     : QString(),
                 read);
        QCOMPARE(bar ? qsizetype(bar->length) : bytes.size(), bytes.size());
    }
    void cutsMakeNoDifferenceAndNoTextIsLost() {
        const std::vector<std::string> pieces{"\r",
                                              "\n",
                                              "\r\n",
                                              "\x1b[A",
                                              "\x1b[0m",
                                              "  ",
                                              "字",
                                              "\xFF",
                                              "<word>",
                                              drawing("Train", 1).toStdString(),
                                              drawing("", 0).toStdString()};
        QVERIFY(rc::check([&](const std::vector<quint8>& choices, quint8 piece) {
            std::string raw = "start\n";
            for (const quint8 choice : choices)
                raw += pieces[choice % pieces.size()] + (choice % pieces.size() == 8 ? "\n" : "");
            const QStringList whole = textsOf(fold(raw));
            RC_ASSERT(fold(raw, piece % 9U + 1) == fold(raw));
            RC_ASSERT(whole.join(' ').count("<word>") == toBytes(raw).count("<word>"));
        }));
    }
    void cutsMakeNoDifferenceToRedraws() {
        const std::vector<std::string> pieces{"\r",     "\n",     "\x1b[2K", "\x1b[K",     "\x1b[2A",
                                              "\x1b[B", "\x1b[J", "text",    "Fit ━━ 1/9 "};
        QVERIFY(rc::check([&](const std::vector<quint8>& choices, quint8 piece) {
            std::string raw;
            for (const quint8 choice : choices)
                raw += pieces[choice % pieces.size()];
            RC_ASSERT(fold(raw, piece % 9U + 1) == fold(raw));
        }));
    }
    void anyBytesGiveCleanRows() {
        QVERIFY(rc::check([](const std::string& raw) {
            for (const QString& row : textsOf(fold(raw)))
                RC_ASSERT(std::ranges::none_of(
                    row, [](QChar c) { return c.category() == QChar::Other_Control && c != '\t'; }));
        }));
    }
    void foldsARealLog() {
        const QByteArray raw = readFile(dataPath("runs/dpo.log"));
        const QStringList rows = textsOf(fold(view(raw), 4096));
        QCOMPARE(rows.filter("Train:").size(), 1);
        QCOMPARE(rows.filter("Val:").size(), 3);
        QCOMPARE(rows.filter("{'loss'").size(), raw.count("{'loss'"));
    }
    void aVeryLongLineIsKeptInPieces() {
        const QString line(kMiB, u'字');
        QCOMPARE(textsOf(fold(view(line.toUtf8()), 70'000)).join(QString()), line);
    }
    void aBarNotRedrawnForLongGetsANewRow() {
        for (const auto& [gap, bars] : {std::pair(OpenBars::kReach - kKiB, 1), std::pair(OpenBars::kReach + kKiB, 2)}) {
            const QByteArray text = (QByteArray(1023, 'x') + '\n').repeated(gap / kKiB);
            const QByteArray raw = drawing("Train", 1).toUtf8() + '\n' + text + drawing("Train", 2).toUtf8();
            QCOMPARE(textsOf(fold(view(raw))).filter("Train").size(), bars);
        }
    }
    void byteScansAgreeWithPlainLoops() {
        QVERIFY(rc::check([](const std::vector<quint8>& choices, quint8 padding) {
            std::string text(padding, 'x');
            for (const quint8 choice : choices)
                text += std::string_view("abAB \t\r\n\x1b\x7f\xe5@`", 13)[choice % 13];
            const QByteArray lower = toBytes(text).toLower();
            const auto orEnd = [&](size_t at) { return qMin(at, text.size()); };
            RC_ASSERT(countNewlines(text) == lower.count('\n'));
            RC_ASSERT(findControl(text) == orEnd(text.find_first_of("\r\n\x1b\x7f")));
            RC_ASSERT(findStrayControl(text) == orEnd(text.find_first_of("\x1b\x7f")));
            for (const char* word : {"b", "ab", "a@b", "xxab"})
                RC_ASSERT(findAnyCase(text, word) == orEnd(view(lower).find(word)));
            const std::array<std::string_view, 2> words{"a@b", "xxab"};
            RC_ASSERT(containsAnyCase(text, words) == (lower.contains("a@b") || lower.contains("xxab")));
        }));
        QCOMPARE(countNewlines(std::string(100'000, '\n')), 100'000);
    }
    void readsTheRankOfALine() {
        for (const char* line : {"[rank3]: x", " 3: x", "3:", "[default3]:x", "worker-3: x", "[1,3]<stdout>:x",
                                 "12: [rank3]: x", "[2025-01-01] [INFO] [Rank 3] step=1"})
            QCOMPARE(rankOf(line), 3);
        for (const char* line : {"12:30:01 x", "lora_rank=8", "[3] x", "3 GPUs"})
            QCOMPARE(rankOf(line), std::nullopt);
    }
    void tellsErrorsAndWarningsFromSimilarText() {
        for (const char* line : {"[ERROR:swift] x", "[rank1]: torch.OutOfMemoryError: CUDA", "E1225 04:22:19.6 api.py",
                                 "Traceback (most recent call last):"})
            QCOMPARE(severityOf(line), Severity::Error);
        for (const char* line : {"[WARNING:swift] x", "a.py:13: FutureWarning: x", "[rank1]:[W425 13:14 x"})
            QCOMPARE(severityOf(line), Severity::Warning);
        for (const char* line :
             {"ignore_args_error=True,", "    raise ValueError(", "  error_file: <N/A>", "{'loss': 1}"})
            QCOMPARE(severityOf(line), Severity::Plain);
    }
};

REGISTER_TEST(LogsTest);

} // namespace
} // namespace tw::test

#include "logs_test.moc"

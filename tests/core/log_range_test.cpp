#include "runs/log/log_match_counts.h"
#include "runs/log/log_positions.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

/// Bars of every habit among text of every kind. A choice is a piece and how often it comes.
QByteArray mixedLog(const std::vector<std::pair<quint8, quint8>>& choices) {
    QByteArray log;
    int step = 0;
    int evaluated = 0;
    for (const auto& [kind, count] : choices) {
        for (int round = 0; round <= count % 40; ++round) {
            const std::array<QByteArray, 12> pieces{'\r' + drawing("Train", ++step, 9000).toUtf8(),
                                                    '\r' + drawing("Train", step, 9000).toUtf8() + "{'loss': 1.5}\n",
                                                    "\n\r" + drawing("Val", evaluated % 5).toUtf8() + "\x1b[A",
                                                    "[rank1]: Value\x1b[1mError\x1b[0m: bad\r\n",
                                                    "\n",
                                                    "保存 Ünïcode model\n",
                                                    "\xB1\xA3\xB4\xE6 in GBK\n",
                                                    QByteArray(900, 'x') + " NEEDLE\n",
                                                    "\r    \rneedle, 3 nedles\n",
                                                    "Traceback (most recent call last):\n",
                                                    "\r\x1b[2K\x1b[1A\x1b[2KFit ━━━ " + QByteArray::number(step) +
                                                        "/9000\nneedle in a display",
                                                    "\x1b[2Amodel\x1b[K\nredrawn needle\x1b[K\n"};
            log += pieces[kind % pieces.size()];
            evaluated += kind % pieces.size() == 2 ? 1 : 0;
        }
    }
    return log;
}

LogRows foldInParts(const LogText& text, qint64 length, const LogQuery& query = {}) {
    LogRows rows;
    for (qint64 begin = 0, line = 0; begin < text.size; begin += length) {
        LogRange range = collapseRange(text, begin, begin + length, query);
        for (LogRow& row : range.rows)
            row.line += line;
        rows += range.rows;
        line += range.newlines.last();
    }
    return rows;
}

QString textAt(const LogText& text, const std::optional<LogRowSpan>& place) {
    return place ? textsOf(collapseRange(text, place->first, place->first + 4 * kKiB).rows).value(0) : "nowhere";
}

class LogRangeTest : public QObject {
    Q_OBJECT
private slots:
    void rangesReadSeparatelyEqualTheWholeLog() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&](const std::vector<std::pair<quint8, quint8>>& choices, quint8 length) {
            const LogText text = sandbox.logOf(mixedLog(choices));
            RC_ASSERT(foldInParts(text, 3000 + 37 * qint64(length)) == foldInParts(text, kGiB));
        }));
    }
    void blocksFoldAlikeAloneAndTogether() {
        const Sandbox sandbox;
        const LogText text = sandbox.logOf(mixedLog({{1, 39}, {7, 39}, {2, 9}, {4, 3}}).repeated(20) +
                                           QByteArray(3 * kMiB, 0) + "last\n");
        const QList<LogRange> together = collapseBlocks(text, 1, text.blockCount(), {});
        for (qint64 block = 1; block < text.blockCount(); ++block)
            QVERIFY(together[block - 1].rows == collapseBlocks(text, block, block + 1, {}).first().rows);
        QCOMPARE(textsOf(foldInParts(text, LogRange::kScanLength)).last(), "last");
    }
    void aRangeMayBeginAtAnyByte() {
        const Sandbox sandbox;
        QString log;
        for (int step = 1; step <= 400; ++step)
            log += '\r' + drawing("Train", step, 999) + "glued\n";
        const LogText text = sandbox.logOf(log.toUtf8());
        const LogRows all = collapseRange(text, 0, kGiB).rows;
        for (qint64 begin = 20'000; begin < 20'100; ++begin) {
            const qsizetype first = firstRowFrom(all, begin);
            QCOMPARE(textsOf(collapseRange(text, begin, kGiB).rows), textsOf(all.mid(first)));
            QCOMPARE(collapseRange(text, begin, begin + 1).rows.size(), all[first].serial == begin ? 1 : 0);
        }
    }
    void aSearchFindsWhatReadingEveryRowWould() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&](const std::vector<std::pair<quint8, quint8>>& choices, bool matchesCase) {
            const LogText text = sandbox.logOf(mixedLog(choices));
            const LogRows all = foldInParts(text, kGiB);
            for (const QString& regex : QStringList{"needle", "ne+dle", "ValueError", "保存", "ünï", "^\\{'loss.*\\}$",
                                                    "Val|Trace", "Train.*0/", "^$", "\\d", "model|x{5}"}) {
                const QRegularExpression plain(regex, matchesCase ? QRegularExpression::NoPatternOption
                                                                  : QRegularExpression::CaseInsensitiveOption);
                LogRows wanted = all;
                wanted.removeIf(
                    [&](const LogRow& row) { return !plain.match(QString::fromUtf8(row.text)).hasMatch(); });
                const auto pattern = std::make_shared<const LogPattern>(regex, LogPattern::Options{true, matchesCase});
                RC_ASSERT(foldInParts(text, 40'000, {.pattern = pattern}) == wanted);
            }
        }));
    }
    void aLongLineIsCutInTheSamePlacesFromAnywhere() {
        const Sandbox sandbox;
        const QString line(1'300'000, u'字');
        const LogText text = sandbox.logOf("first\n" + line.toUtf8() + "\nlast\n");
        const LogRows rows = foldInParts(text, LogText::kBlock);
        QVERIFY(rows == foldInParts(text, kGiB));
        QCOMPARE(textsOf(rows).join(QString()), "first" + line + "last");
        QCOMPARE(rows.last().line, 2);
    }
    void jumpsIntoACompressedLog() {
        const Sandbox sandbox;
        QByteArray lines;
        for (int line = 1; line <= 1'000'000; ++line)
            lines += "line " + QByteArray::number(line) + '\n';
        const LogText text = sandbox.logOf(gzipped(lines.left(5 * kMiB)) + gzipped(lines.mid(5 * kMiB)));
        QCOMPARE(text.size, lines.size());
        sandbox.host->bytesRead = 0;
        QCOMPARE(textAt(text, LogRowSpan{lines.indexOf("line 800000")}), "line 800000");
        QVERIFY(sandbox.host->bytesRead < QFileInfo(text.path).size() / 2);
        for (const int line : {1, 2, 450'000, 1'000'000})
            QCOMPARE(textAt(text, placeOfLine(text, line)), "line " + QString::number(line));
        QCOMPARE(textAt(text, placeOfLine(text, 5'000'000)), "line 1000000");
    }
    void findsAStep_data() {
        QTest::addColumn<QString>("report");
        QTest::newRow("ms-swift") << "{'loss': 1, 'global_step/max_steps': '%1/90000'}";
        QTest::newRow("Megatron") << " [2025-01-01 10:00:00] iteration %1/  90000 | consumed samples: 64";
        QTest::newRow("DeepSpeed") << "[Rank 0] step=%1, skipped=0";
        QTest::newRow("JSON lines") << "{\"current_steps\": %1, \"loss\": 1}";
    }
    void findsAStep() {
        QFETCH(QString, report);
        const Sandbox sandbox;
        QString log = "logging_steps=5\n" + u"loading\n"_s.repeated(50'000);
        for (const auto& [launch, first, last] : {std::tuple("a", 10, 60'000), std::tuple("b", 50'010, 80'000)}) {
            for (int step = first; step <= last; step += 10)
                log += report.arg(step) + ' ' + launch + '\n' + QString(600, '.') + '\n';
        }
        const LogText text = sandbox.logOf(log.toUtf8());
        for (const auto& [step, found, launch] :
             {std::tuple(3, 10, " a"), std::tuple(20, 20, " a"), std::tuple(33'335, 33'330, " a"),
              std::tuple(55'000, 55'000, " b"), std::tuple(99'999, 80'000, " b")})
            QCOMPARE(textAt(text, placeOfStep(text, step, {})), report.arg(found) + launch);
    }
    void findsAStepByItsBar() {
        const Sandbox sandbox;
        QString log;
        for (int step = 1; step <= 50; ++step)
            log += '\r' + drawing("", step, 60) + u"{'loss': %1}\nStep 2: the answer is 4\n"_s.arg(step) + '\r' +
                   drawing("", 1, 8) + '\n';
        const LogText text = sandbox.logOf(log.toUtf8());
        QCOMPARE(textAt(text, placeOfStep(text, 20, 60)), "{'loss': 20}");
        QCOMPARE(placeOfStep(sandbox.logOf("no such thing\n"), 20, {}), std::nullopt);
    }
    void onlyTheEndOfAGrowingLogIsRecounted() {
        const Sandbox sandbox;
        const QByteArray lines = QByteArray("some text, then a word\nother text\n").repeated(200'000);
        LogMatchCounts tally({.pattern = std::make_shared<const LogPattern>("word", LogPattern::Options())});
        for (const int more : {0, 1, 2}) {
            const LogText text = sandbox.logOf(lines + QByteArray("word\n").repeated(more));
            sandbox.host->bytesRead = 0;
            tally.setSize(text.size);
            while (const auto slice = tally.takeSlice())
                tally.put(*slice, LogMatchCounts::count(text, *slice, tally.query()));
            QCOMPARE(tally.total(), 200'000 + more);
            QVERIFY(more == 0 || sandbox.host->bytesRead < LogRange::kScanLength + 64 * kKiB);
        }
    }
};

REGISTER_TEST(LogRangeTest);

} // namespace
} // namespace tw::test

#include "log_range_test.moc"

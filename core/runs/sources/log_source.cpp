#include "runs/sources/log_source.h"

#include "base/bytes.h"
#include "base/executor.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "runs/curves/gap_filling.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Hands the text of a file, which may be compressed, to a function.
class TextReader : public TextSource {
public:
    TextReader(QString path, std::function<void(std::string_view)> take)
        : TextSource(std::move(path)), m_take(std::move(take)) {}

private:
    void take(std::string_view text) override { m_take(text); }
    void forgetText() override {}

    std::function<void(std::string_view)> m_take;
};

class SecretLearner : public LogListener {
public:
    void onText(const FoundRow& row) override { learnSecrets(row.text); }
    void onBar(const FoundRow& /*row*/, const Bar& /*bar*/, bool /*isNested*/) override {}
};

/// The number of bytes from `offset` up to and with the next line end or carriage return. 0 if none is near.
qint64 bytesToLineEnd(const Host& host, const QString& path, qint64 offset, QByteArray& bytes) {
    bytes = host.readRange(path, offset, 16 * kKiB).valueOr({});
    const size_t end = findLineEnd(view(bytes));
    return end < size_t(bytes.size()) ? qint64(end) + 1 : 0;
}

/// Gives `launch` the points that `before` had, if it is the same training going on in an emptied file.
/// `showsOnlyLaterSteps` decides while the launch has no point.
void restoreEarlierPoints(Launch& launch, const Launch& before, bool showsOnlyLaterSteps) {
    const std::optional<qint64> first = launch.firstStep();
    const bool hasOtherTotal = launch.progress.maxSteps && launch.progress.maxSteps != before.progress.maxSteps;
    if (!before.firstStep() || launch.startStep == 0 || hasOtherTotal)
        return;
    const QString tag = before.mainTag();
    const bool goesOn =
        first > before.firstStep() &&
        (first >= before.lastStep() || agreementOf(before.line(tag), launch.line(tag)) == Agreement::Same);
    if (first ? !goesOn : !showsOnlyLaterSteps)
        return;
    launch.progress = launch.progress.step ? launch.progress : before.progress;
    Curves earlier = before.points.front().curves;
    for (Curve& curve : earlier)
        curve.line.takeFrom(first ? curve.line.lowerBound(*first) : curve.line.size());
    fillGapsFrom(launch.points.front().curves, earlier);
    launch.startStep = before.startStep;
    launch.settings = launch.settings.isEmpty() ? before.settings : launch.settings;
}

} // namespace

QStringList rotatedFilesOf(const Host& host, const QString& log) {
    static const QRegularExpression dated(uR"(^[.-]\d{4}-?\d\d-?\d\d([-_]?\d\d){0,3}(\.gz)?$)"_s);
    static const QRegularExpression loguru(uR"(\.\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_\d{6}(?=\.\w+$))"_s);
    QStringList byDate;
    QStringList suffixes;
    for (const FileInfo& entry : host.list(parentOf(log)).valueOr({})) {
        if (entry.kind != FileInfo::File)
            continue;
        if ((entry.path.startsWith(log) && dated.match(suffixes.emplaceBack(entry.path.mid(log.size()))).hasMatch()) ||
            (entry.path != log && QString(entry.path).remove(loguru) == log))
            byDate += entry.path;
    }
    QStringList byNumber;
    for (int number = 1; !suffixes.contains(".0"_L1); ++number) { // Numbers from 0 on are those of ranks.
        const QString suffix = u'.' + QString::number(number);
        if (!suffixes.contains(suffix) && !suffixes.contains(suffix + ".gz"_L1))
            break;
        byNumber.prepend(log + suffix + (suffixes.contains(suffix) ? QString() : u".gz"_s));
    }
    return byDate + byNumber;
}

Launches LogSource::launches() const {
    LogLaunches parser = m_parser;
    m_folder.peek(parser);
    const bool showsOnlyLaterSteps =
        position() == 0 || parser.undecidedCount() >= double(m_beforeTruncation.lastStep().value_or(0));
    Launches launches = parser.finish();
    const auto placeInFile = [this](qint64& line, QString* file) {
        if (const auto next = m_files.upperBound(line); line > 0 && next != m_files.begin()) {
            line -= std::prev(next).key() - 1;
            if (file)
                *file = *std::prev(next);
        }
    };
    for (Launch& launch : launches) {
        launch.modifiedMs = info().modifiedMs;
        if (std::optional<ConsoleLaunch>& attempt = launch.log) {
            attempt->file = path();
            placeInFile(attempt->evidenceLine, &attempt->file);
            if (attempt->interruption)
                placeInFile(attempt->interruption->cause.line, nullptr);
            if (attempt->closing)
                placeInFile(attempt->closing->line, nullptr);
            placeInFile(attempt->failedUpload.line, &attempt->file);
            placeInFile(attempt->threadError.line, &attempt->file);
            placeInFile(attempt->cause.line, &attempt->file);
        }
    }
    restoreEarlierPoints(launches.front(), m_beforeTruncation, showsOnlyLaterSteps);
    return launches;
}

void LogSource::forgetText() {
    if (Launch last = m_hasBegun ? launches().back() : Launch(); last.firstStep())
        m_beforeTruncation = std::move(last);
    m_folder = ProgressCollapser();
    m_parser = LogLaunches(m_limits.readsFigures);
    m_files.clear();
    m_hasBegun = m_hasSkippedStart = false;
    m_isBetweenLines = true;
}

void LogSource::take(std::string_view text) {
    constexpr qint64 kLongPiece = 256 * kKiB;
    if (std::ssize(text) < kLongPiece || decoder()) { // A decoder's text does not last until the next piece.
        takeAtOnce(text);
        return;
    }
    RecordedRows& rows = m_rows[m_longPieces++ % m_rows.size()];
    rows.begin(text);
    split(text, rows);
    SecretLearner learner;
    rows.replay(learner);
    awaitReading();
    m_reading = executor().submit([this, &rows] {
        m_parser.learnsSecrets = false;
        rows.replay(m_parser);
        m_parser.learnsSecrets = true;
        return true;
    });
}

void LogSource::takeAtOnce(std::string_view text) {
    awaitReading();
    split(text, m_parser);
}

void LogSource::awaitReading() {
    if (m_reading.valid())
        m_reading.get();
}

void LogSource::pause(bool /*hasReachedEnd*/) {
    awaitReading();
    for (RecordedRows& rows : m_rows)
        std::exchange(rows, {});
}

void LogSource::split(std::string_view text, LogListener& listener) {
    m_folder.feed(text, listener);
    m_isBetweenLines = text.empty() ? m_isBetweenLines : text.ends_with('\n') || text.ends_with('\r');
}

QList<Span> LogSource::firstSpans(qint64 size) const {
    const qint64 tail = m_limits.tailBytes.value_or(size);
    return size > tail ? QList<Span>{{0, qMin(tail, size - tail)}, {size - tail, tail}} : TextSource::firstSpans(size);
}

void LogSource::beforeReading(const Host& host) {
    if (std::exchange(m_hasBegun, true))
        return;
    const qint64 tail = m_limits.tailBytes.value_or(info().size);
    if (info().size > tail && jumpTo(host, info().size - tail)) {
        m_hasSkippedStart = true;
        m_folder = ProgressCollapser(position());
        m_parser.takeStart(view(host.readRange(path(), 0, std::min({position(), tail, 512 * kKiB})).valueOr({})));
    } else {
        readRotatedFiles(host);
    }
}

void LogSource::readRotatedFiles(const Host& host) {
    const QStringList files = rotatedFilesOf(host, path());
    m_hasSkippedStart = m_limits.tailBytes && !files.isEmpty();
    if (m_hasSkippedStart)
        return;
    for (const QString& file : files) {
        m_files.insert(m_folder.line(), file);
        qint64 budget = std::numeric_limits<qint64>::max();
        TextReader(file, [this](std::string_view text) { takeAtOnce(text); }).poll(host, host.stat(file), budget);
    }
    m_files.insert(m_folder.line(), path());
}

qint64 LogSource::passOver(const Host& host, qint64 /*budget*/) {
    constexpr qint64 kSlice = 16 * kMiB;
    constexpr qint64 kWholeTail = 256 * kKiB; // The bar that is being drawn, and the last words of a job that died.
    constexpr qint64 kLeastWorthFiltering = 256 * kKiB;
    const qint64 wanted = qMin(info().size - kWholeTail - position(), kSlice);
    if (!host.isRemote() || !m_canFilter || decoder() || position() == 0 || wanted < kLeastWorthFiltering)
        return 0;
    awaitReading();
    if (m_parser.needsEveryLine())
        return 0;
    QByteArray bytes;
    if (!m_isBetweenLines) {
        const qint64 length = bytesToLineEnd(host, path(), position(), bytes);
        takeAtOnce(view(bytes).substr(0, size_t(length)));
        pass(length);
        return length;
    }
    const qint64 rest = bytesToLineEnd(host, path(), position() + wanted, bytes);
    const auto found = rest > 0 ? host.findLines(path(), {position(), wanted + rest}, textsThatMatter()) : std::nullopt;
    m_canFilter = found || rest == 0;
    if (!found)
        return 0;
    qint64 next = 1;
    for (const auto& [number, text] : found->lines) {
        m_parser.skipLines(number - next);
        takeAtOnce(view(text));
        takeAtOnce(number <= found->lineEnds ? "\n" : "\r");
        next = qMin(number, found->lineEnds) + 1;
    }
    m_parser.skipLines(found->lineEnds + 1 - next);
    pass(wanted + rest);
    return wanted + rest;
}

} // namespace tw

#include "runs/sources/source.h"

#include "discovery/prefetch.h"
#include "formats/databases/database_run_parser.h"
#include "formats/databases/database_runs.h"
#include "formats/events/event_file.h"
#include "runs/sources/two_stages.h"

#include <QScopeGuard>

#include <array>

namespace tw {
namespace {

constexpr size_t kMarkSize = 1024;
constexpr qint64 kRereadUpTo = 64 * kMiB;
/// Pieces that stay in the processor's cache are the quickest to go through.
constexpr qint64 kPieceSize = 512 * kKiB;
/// Each piece costs a round trip.
constexpr qint64 kRemotePieceSize = 4 * kMiB;
constexpr qint64 kWatchedHoleBytes = 8 * kKiB;
constexpr qint64 kFewBytes = 64 * kKiB;
constexpr qint64 kBytesWorthAThread = 2 * kMiB;

/// Calls `feedPiece` until it returns false. In a long read of an event file, decoding overlaps with reading.
void feedAllPieces(Parser& parser, bool isLongRead, std::array<QByteArray, 2>& buffers,
                   const std::function<bool(QByteArray&)>& feedPiece) {
    if (auto* events = isLongRead ? dynamic_cast<EventFile*>(&parser) : nullptr) {
        events->deferDecoding();
        runInTwoStages([&](QByteArray& buffer) {
            return feedPiece(buffer) ? std::optional(events->takeDecoding()) : std::nullopt;
        });
        return;
    }
    for (size_t turn = 0; feedPiece(buffers[turn % 2]); ++turn) {
    }
}

} // namespace

bool Source::poll(const Host& host, const Result<FileInfo>& now, qint64& budget, const Parser* earlier) {
    const bool isUntouched = now && *now == m_info && m_isCaughtUp && !m_failure;
    if (isUntouched && !m_fed->isInDoubt())
        return false;
    const qint64 positionBefore = nextByte();
    const Problems problemsBefore = problems();
    const FileInfo infoBefore = m_info;
    const int generationBefore = m_generation;
    if (!now)
        m_failure = now.problem();
    else if (now->kind != FileInfo::File)
        m_failure = Problem{Problem::NotRegular, m_path};
    else if (isDatabaseRun(*now))
        followRows(host, *now, budget);
    else
        m_failure = follow(host, *now, budget, earlier);
    return m_info != infoBefore || nextByte() != positionBefore || problems() != problemsBefore ||
           m_generation != generationBefore || (!isUntouched && !m_failure);
}

Result<bool> Source::isStillTheSame(const Host& host, const FileInfo& now, QByteArray& news) const {
    if (!m_fed || !now.isSameFile(m_info) || now.size < m_info.size)
        return false;
    // Written to, but no longer: something was changed in place. Only a short file is worth reading again for that.
    if (now.size == m_info.size && now.changedNs != m_info.changedNs && now.size <= kRereadUpTo && !m_fed->isInDoubt())
        return false;
    std::vector<const Mark*> marks{&m_head, &m_tail};
    for (const Mark& hole : m_holes)
        marks.push_back(&hole);
    QList<Span> spans;
    for (const Mark* mark : marks)
        spans += {mark->offset, qint64(mark->bytes.size())};
    if (const qint64 left = now.size - nextByte(); left > 0 && left <= kFewBytes)
        spans += {nextByte(), left};
    const auto parts = host.readSpans(m_path, spans);
    if (!parts)
        return parts.problem();
    for (qsizetype index = 0; const Mark* mark : marks) {
        if (view(parts->at(index++)) != mark->bytes)
            return false;
    }
    news = parts->value(std::ssize(marks));
    return true;
}

QList<Span> Source::firstSpans(qint64 size) const {
    constexpr qint64 kRestOfRecord = 4 * kKiB; // The last record of a sample is read to its end.
    const SamplingPlan plan = m_sampledTail ? SamplingPlan(size, *m_sampledTail) : SamplingPlan();
    if (plan.room(0) >= size)
        return {{0, size <= kRemotePieceSize ? size : 2 * kPieceSize}};
    QList<Span> spans;
    for (qint64 offset = 0; offset < size;) {
        const qint64 length = qMin(plan.room(offset), size - offset);
        spans += {offset, length + kRestOfRecord};
        offset = plan.next(offset + length);
    }
    return spans;
}

std::optional<Problem> Source::follow(const Host& host, const FileInfo& now, qint64& budget, const Parser* earlier) {
    const std::optional<QByteArray> offered = std::exchange(m_offered, std::nullopt);
    QByteArray news = offered.value_or(QByteArray());
    const qint64 newsOffset = nextByte();
    const auto isSame = isStillTheSame(host, now, news);
    if (!isSame)
        return isSame.problem();
    if (!*isSame) {
        if (budget > 0 && trialRoundOf(host) > 0)
            expectFollowed(host, m_path, firstSpans(now.size));
        if (const auto readable = offered ? *offered : host.readRange(m_path, 0, 1); !readable)
            return readable.problem(); // Keep what there is until the new file can be read.
        m_head = m_tail = {};
        m_holes.clear();
        m_samplingPlan = m_sampledTail ? SamplingPlan(now.size, *m_sampledTail) : SamplingPlan();
        m_isSampled = false;
        ++m_generation;
        m_fed = &restart();
    }
    m_info = now;
    m_isCaughtUp = false;
    m_fed->resume(now.size, earlier);
    beforeReading(host);
    std::array<QByteArray, 2> buffers; // A parser may use one piece until the next is fed, or until it pauses.
    const auto guard = qScopeGuard([this] { m_fed->pause(m_isCaughtUp); });
    std::optional<Problem> failure;
    const bool isLongRead =
        !m_sampledTail && !host.isRemote() && qMin(budget, now.size - nextByte()) > kBytesWorthAThread;
    feedAllPieces(*m_fed, isLongRead, buffers, [&](QByteArray& buffer) {
        m_isCaughtUp = now.size - nextByte() < m_fed->needed();
        if (m_isCaughtUp || budget <= 0)
            return false;
        if (const qint64 next = m_samplingPlan.next(nextByte()); next > nextByte()) {
            if (m_fed->skipTo(next))
                m_isSampled = true;
            else
                m_samplingPlan = {};
            return true;
        }
        if (const qint64 passed = passOver(host, budget)) {
            budget -= passed;
            return true;
        }
        // A long file begins with a small piece: it may show that the host can filter the rest instead of sending it.
        const bool takesLargePiece = host.isRemote() && (nextByte() > 0 || now.size <= kRemotePieceSize);
        const qint64 piece =
            std::min({takesLargePiece ? kRemotePieceSize : kPieceSize, budget, m_samplingPlan.room(nextByte())});
        buffer.resize(qMin(now.size - nextByte(), qMax(piece, m_fed->needed() + kKiB)));
        const bool isFetched = nextByte() == newsOffset && news.size() == buffer.size();
        if (isFetched) {
            buffer = std::exchange(news, {});
            host.keepFollowed(m_path, nextByte(), buffer);
        }
        const auto count =
            isFetched ? buffer.size() : host.readFollowed(m_path, nextByte(), {buffer.data(), size_t(buffer.size())});
        if (!count)
            failure = count.problem();
        m_isCaughtUp = count && *count < m_fed->needed(); // It shrank meanwhile; the next poll sees that.
        if (failure || m_isCaughtUp)
            return false;
        budget -= *count;
        consume(view(buffer).substr(0, size_t(*count)));
        return true;
    });
    return failure;
}

void Source::followRows(const Host& host, const FileInfo& now, qint64& budget) {
    if (!m_fed)
        m_fed = &restart();
    m_info = now;
    m_failure.reset();
    auto* rows = dynamic_cast<DatabaseRunParser*>(m_fed);
    m_isCaughtUp = !rows || rows->fetchRows(host, budget);
}

void Source::consume(std::string_view bytes) {
    const qint64 start = nextByte();
    m_fed->feed(bytes);
    relyOn(start, bytes.substr(0, size_t(qMax<qint64>(0, m_fed->settled() - start))));
    for (const Span& hole : m_fed->damage().mid(std::ssize(m_holes))) {
        const qint64 end = qMax(start, hole.offset + hole.length);
        const qint64 from = std::max({hole.offset, start, end - kWatchedHoleBytes});
        m_holes.push_back({from, std::string(bytes.substr(size_t(from - start), size_t(end - from)))});
    }
}

void Source::relyOn(qint64 offset, std::string_view bytes) {
    if (bytes.empty())
        return;
    if (m_head.bytes.empty())
        m_head.offset = offset;
    if (offset == m_head.end())
        m_head.bytes += bytes.substr(0, kMarkSize - m_head.bytes.size());
    if (offset != m_tail.end())
        m_tail.bytes.clear();
    m_tail.bytes += bytes.substr(bytes.size() - qMin(bytes.size(), kMarkSize));
    m_tail.bytes.erase(0, m_tail.bytes.size() - qMin(m_tail.bytes.size(), kMarkSize));
    m_tail.offset = offset + qint64(bytes.size() - m_tail.bytes.size());
}

Problems Source::problems() const {
    return (m_failure ? Problems{*m_failure} : Problems()) + (m_fed ? m_fed->problemsOf(m_path) : Problems());
}

} // namespace tw

#include "runs/sources/event_source.h"

#include "base/paths.h"
#include "model/event_name.h"

namespace tw {
namespace {

constexpr size_t kListedGaps = 8;

constexpr qint64 kBytesWorthAThread = 2 * kMiB;
constexpr qint64 kWatchedHoleBytes = 8 * kKiB;
constexpr qint64 kRecheckedTailBytes = kMiB;
constexpr auto kUnpackStep = size_t(256 * kKiB);

} // namespace

EventSource::EventSource(QString path, qint64 maxExpansion) : Source(std::move(path)), m_maxExpansion(maxExpansion) {}

qint64 EventSource::position() const { return m_state->inflater ? m_state->packedOffset : m_state->scanner.position(); }

qint64 EventSource::needed() const { return m_state->inflater ? 1 : m_state->scanner.needed(); }

void EventSource::beforeReading(const Host& /*host*/) {
    if (m_earlier)
        m_state->contents.inheritDeclarations(m_earlier->m_state->contents);
}

void EventSource::consume(std::string_view bytes) {
    State& state = *m_state;
    const qint64 start = position();
    // A plain record's length can begin with the same bytes as a compressed stream.
    if (start == 0 && !RecordScanner::startsWithHeader(bytes) && Inflater::looksCompressed(bytes))
        state.inflater = std::make_unique<Inflater>();
    if (state.inflater) {
        relyOn(start, bytes);
        state.packedOffset += qint64(bytes.size());
        unpack(bytes);
        return;
    }
    const size_t knownGaps = state.scanner.gaps().size();
    scan(bytes);
    if (state.scanner.settled() > start)
        relyOn(start, bytes.substr(0, size_t(state.scanner.settled() - start)));
    for (size_t number = knownGaps; number < qMin(state.scanner.gaps().size(), kListedGaps); ++number) {
        const RecordScanner::Gap& gap = state.scanner.gaps()[number];
        const qint64 end = gap.offset + gap.length;
        const qint64 from = std::max({gap.offset, start, end - kWatchedHoleBytes});
        watchHole(from, toBytes(bytes.substr(size_t(from - start), size_t(end - from))));
    }
}

void EventSource::scan(std::string_view bytes) {
    State& state = *m_state;
    const qint64 start = state.scanner.position();
    auto decode = [&state, start, bytes, payloads = state.scanner.scan(bytes)] {
        const auto refused = state.contents.add(payloads);
        if (state.badEvents == 0 && !refused.empty())
            state.firstBadEvent = start + (refused.front().data() - bytes.data()) - RecordScanner::kHeaderSize;
        state.badEvents += qint64(refused.size());
    };
    if (!m_decoder && !state.inflater && !skimmedTail() && info().size - start > kBytesWorthAThread)
        m_decoder.emplace();
    if (m_decoder)
        m_decoder->pass(std::move(decode));
    else
        decode();
}

qint64 EventSource::expansionLimit() const {
    return m_state->inflater ? qMin(m_maxExpansion, m_state->inflater->saneOutput()) : m_maxExpansion;
}

void EventSource::unpack(std::string_view bytes) {
    State& state = *m_state;
    while (state.unpackedSize <= expansionLimit()) {
        const size_t added = state.inflater->inflate(bytes, state.unpacked, kUnpackStep);
        if (added == 0 && bytes.empty())
            break;
        state.unpackedSize += qint64(added);
        const auto dropScanned = [&] {
            const qint64 unread = qMax<qint64>(0, state.unpackedSize - state.scanner.position());
            state.unpacked.erase(0, state.unpacked.size() - size_t(unread));
        };
        dropScanned();
        if (qint64(state.unpacked.size()) >= state.scanner.needed())
            scan(state.unpacked);
        dropScanned();
    }
}

bool EventSource::skipTo(const Host& /*host*/, qint64 offset) {
    if (m_state->inflater)
        return false;
    m_decoder.reset();
    m_state->scanner.skipTo(offset);
    m_state->contents.points().noteSkip();
    return true;
}

void EventSource::reachedEnd(const Host& /*host*/) {
    RecordScanner& scanner = m_state->scanner;
    const bool isInsideRecord = scanner.position() > (m_state->inflater ? m_state->unpackedSize : info().size);
    m_state->hasDamagedTail = scanner.position() > scanner.settled() && !isInsideRecord;
    if (!m_state->inflater)
        scanner.rewind();
}

bool EventSource::isInDoubt() const {
    const bool hasShortTail = m_state->hasDamagedTail && info().size - position() <= kRecheckedTailBytes;
    return !m_state->inflater && (hasShortTail || !m_state->scanner.gaps().empty());
}

Problems EventSource::contentProblems() const {
    const State& state = *m_state;
    const auto& gaps = state.scanner.gaps();
    Problems problems;
    const auto add = [&](Problem::Kind kind, qint64 position, qint64 amount) {
        problems += Problem{kind, path(), {}, position, amount};
    };
    for (const RecordScanner::Gap& gap : std::span(gaps).first(qMin(gaps.size(), kListedGaps)))
        add(gap.isOversized ? Problem::OversizedRecord : Problem::DamagedRecords, gap.offset,
            gap.isOversized ? RecordScanner::kMaxRecordSize : gap.length);
    if (gaps.size() > kListedGaps)
        add(Problem::MoreDamage, 0, qint64(gaps.size() - kListedGaps));
    if (m_state->contents.points().hasTooManyTags())
        add(Problem::TooManyTags, 0, FilePoints::kMostTags);
    if (state.badEvents > 0)
        add(Problem::BadEvents, state.firstBadEvent, state.badEvents);
    if (state.unpackedSize > expansionLimit())
        add(Problem::ExpandsTooFar, 0, expansionLimit());
    else if (state.inflater && state.inflater->isBroken())
        add(Problem::BadCompression, 0, 0);
    else if (state.hasDamagedTail)
        add(state.scanner.settled() == 0 ? Problem::NotEvents : Problem::DamagedTail, state.scanner.settled(), 0);
    const bool isSomeOtherFile = state.scanner.settled() == 0 && !isStandardEventFileName(baseName(path()));
    return isSomeOtherFile ? Problems() : problems;
}

} // namespace tw

#include "formats/events/event_file.h"

#include "base/paths.h"
#include "formats/format.h"

#include <set>

namespace tw {
namespace {

constexpr size_t kListedGaps = 8;
constexpr qint64 kRecheckedTailBytes = kMiB;
constexpr auto kUnpackStep = size_t(256 * kKiB);

/// Looks for a regular file that a writer named, or that has `tfevents` in its name and starts like an event file.
bool hasEventFile(const FileSystem& files, const QList<FileInfo>& entries) {
    return std::ranges::any_of(entries, [&](const FileInfo& file) {
        if (file.kind != FileInfo::File || !mayBeEventFile(baseName(file.path)))
            return false;
        if (isStandardEventFileName(baseName(file.path)))
            return true;
        const QByteArray start = files.readRange(file.path, 0, RecordScanner::kHeaderSize).valueOr({});
        return RecordScanner::startsWithHeader(view(start)) || Inflater::looksCompressed(view(start));
    });
}

QList<FormatFile> findEventFiles(const FolderListing& folder) {
    QList<FormatFile> found;
    std::set<std::pair<quint64, quint64>> inodes; // Several links may lead to one file.
    for (const FileInfo& entry : folder.loggingEntries) {
        if (entry.kind == FileInfo::File && mayBeEventFile(baseName(entry.path)) &&
            (entry.inode == 0 || inodes.emplace(entry.device, entry.inode).second))
            found += {entry.path, [] { return std::make_unique<EventFile>(); }};
    }
    return found;
}

} // namespace

Format eventsFormat() {
    return {
        .findFiles = findEventFiles, .marksRun = hasEventFile, .joinFiles = mergeFilesOfOneLaunch, .hasTimes = true};
}

void EventFile::resume(qint64 fileSize, const Parser* earlier) {
    m_fileSize = fileSize;
    // A tag's kind may come only with its first value in the run, which can be in another file.
    if (const auto* events = dynamic_cast<const EventFile*>(earlier))
        m_contents.inheritDeclarations(events->m_contents);
}

void EventFile::feed(std::string_view bytes) {
    // A plain record's length can begin with the same bytes as a compressed stream.
    if (position() == 0 && !RecordScanner::startsWithHeader(bytes) && Inflater::looksCompressed(bytes))
        m_inflater = std::make_unique<Inflater>();
    if (m_inflater)
        unpack(bytes);
    else
        scan(bytes);
}

Records EventFile::records(const FileInfo& file) {
    return {.launches = launchesInFile(m_contents, file),
            .staleTags = m_contents.points().staleTags(),
            .mayHideRestart = m_contents.points().mayHideRestart()};
}

QList<Span> EventFile::damage() const {
    QList<Span> spans;
    for (size_t index = 0; !m_inflater && index < qMin(m_scanner.gaps().size(), kListedGaps); ++index)
        spans += {m_scanner.gaps()[index].offset, m_scanner.gaps()[index].length};
    return spans;
}

void EventFile::scan(std::string_view bytes) {
    const qint64 start = m_scanner.position();
    auto decode = [this, start, bytes, payloads = m_scanner.scan(bytes)] {
        for (const std::string_view refused : m_contents.add(payloads, {m_inflater ? nullptr : bytes.data(), start}))
            m_badEvents.add(start + (refused.data() - bytes.data()) - RecordScanner::kHeaderSize);
    };
    if (m_defersDecoding && !m_inflater)
        m_decoding = std::move(decode);
    else
        decode();
}

qint64 EventFile::expansionLimit() const {
    return m_inflater ? qMin(m_maxExpansion, m_inflater->saneOutput()) : m_maxExpansion;
}

void EventFile::unpack(std::string_view bytes) {
    m_packedOffset += qint64(bytes.size());
    while (m_unpackedSize <= expansionLimit()) {
        const size_t added = m_inflater->inflate(bytes, m_unpacked, kUnpackStep);
        if (added == 0 && bytes.empty())
            break;
        m_unpackedSize += qint64(added);
        const auto dropScanned = [&] {
            const qint64 unread = qMax<qint64>(0, m_unpackedSize - m_scanner.position());
            m_unpacked.erase(0, m_unpacked.size() - size_t(unread));
        };
        dropScanned();
        if (qint64(m_unpacked.size()) >= m_scanner.needed())
            scan(m_unpacked);
        dropScanned();
    }
}

bool EventFile::skipTo(qint64 offset) {
    if (m_inflater)
        return false;
    m_scanner.skipTo(offset);
    m_contents.points().noteSkip();
    return true;
}

void EventFile::pause(bool hasReachedEnd) {
    m_defersDecoding = false;
    if (!hasReachedEnd)
        return;
    const bool isInsideRecord = m_scanner.position() > (m_inflater ? m_unpackedSize : m_fileSize);
    m_hasDamagedTail = m_scanner.position() > m_scanner.settled() && !isInsideRecord;
    if (!m_inflater)
        m_scanner.rewind();
}

bool EventFile::isInDoubt() const {
    const bool hasShortTail = m_hasDamagedTail && m_fileSize - position() <= kRecheckedTailBytes;
    return !m_inflater && (hasShortTail || !m_scanner.gaps().empty());
}

Problems EventFile::problemsOf(const QString& path) const {
    const auto& gaps = m_scanner.gaps();
    Problems problems;
    const auto add = [&](Problem::Kind kind, qint64 position, qint64 amount) {
        problems += Problem{kind, path, {}, position, amount};
    };
    for (const RecordScanner::Gap& gap : std::span(gaps).first(qMin(gaps.size(), kListedGaps)))
        add(gap.isOversized ? Problem::OversizedRecord : Problem::DamagedRecords, gap.offset,
            gap.isOversized ? RecordScanner::kMaxRecordSize : gap.length);
    if (gaps.size() > kListedGaps)
        add(Problem::MoreDamage, 0, qint64(gaps.size() - kListedGaps));
    if (m_contents.hasTooManyTags())
        add(Problem::TooManyTags, 0, FilePoints::kMostTags);
    problems += m_badEvents.as(Problem::BadEvents, path);
    if (m_unpackedSize > expansionLimit())
        add(Problem::ExpandsTooFar, 0, expansionLimit());
    else if (m_inflater && m_inflater->isBroken())
        add(Problem::BadCompression, 0, 0);
    else if (m_hasDamagedTail)
        add(m_scanner.settled() == 0 ? Problem::NotEvents : Problem::DamagedTail, m_scanner.settled(), 0);
    const bool isSomeOtherFile = m_scanner.settled() == 0 && !isStandardEventFileName(baseName(path));
    return isSomeOtherFile ? Problems() : problems;
}

} // namespace tw

#include "formats/common/block_scanner.h"

#include <QtEndian>

#include <zlib.h>

namespace tw {
namespace {

constexpr size_t kChunkHeader = 7;
constexpr qsizetype kListedDamage = 8;
enum ChunkType : quint8 { WholeRecord = 1, FirstPart, MiddlePart, LastPart };

size_t statedChunkSize(std::string_view chunk) { return kChunkHeader + qFromLittleEndian<quint16>(chunk.data() + 4); }

bool isGoodChunk(std::string_view chunk) {
    const std::string_view covered = chunk.substr(kChunkHeader - 1);
    return chunk.size() == statedChunkSize(chunk) && covered[0] >= WholeRecord && covered[0] <= LastPart &&
           crc32(0, reinterpret_cast<const Bytef*>(covered.data()), uInt(covered.size())) ==
               qFromLittleEndian<quint32>(chunk.data());
}

qint64 roomInBlock(qint64 offset) { return BlockScanner::kBlock - offset % BlockScanner::kBlock; }

} // namespace

size_t BlockScanner::sizeOfChunk(std::string_view start) const {
    const bool fits = start.size() >= kChunkHeader && qint64(statedChunkSize(start)) <= roomInBlock(m_chunkStart);
    return fits ? statedChunkSize(start) : kChunkHeader;
}

void BlockScanner::feed(std::string_view bytes, const Take& take) {
    const auto cut = [&](size_t count) {
        const std::string_view part = bytes.substr(0, count);
        bytes.remove_prefix(part.size());
        m_position += qint64(part.size());
        return part;
    };
    while (!bytes.empty()) {
        if (m_position < m_chunkStart) {
            cut(size_t(m_chunkStart - m_position));
        } else if (m_chunk.empty() && sizeOfChunk(bytes) <= bytes.size()) {
            takeChunk(cut(sizeOfChunk(bytes)), take);
        } else {
            m_chunk += cut(sizeOfChunk(m_chunk) - m_chunk.size());
            if (m_chunk.size() == sizeOfChunk(m_chunk))
                takeChunk(std::exchange(m_chunk, {}), take);
        }
    }
}

void BlockScanner::beginRecord() {
    if (m_record) // Its last part is missing.
        m_damageStart = m_recordStart;
    if (m_damageStart)
        noteProblem({Problem::DamagedRecords, {}, {}, *m_damageStart, m_chunkStart - *m_damageStart});
    m_damageStart.reset();
    m_record.reset();
    m_recordStart = m_chunkStart;
}

void BlockScanner::takeChunk(std::string_view chunk, const Take& take) {
    if (!isGoodChunk(chunk)) {
        if (!m_damageStart && m_badChunks.size() < kListedDamage)
            m_badChunks += {m_chunkStart, qint64(chunk.size())};
        m_damageStart = m_damageStart.value_or(m_record ? m_recordStart : m_chunkStart);
        m_record.reset();
        m_chunkStart += roomInBlock(m_chunkStart);
        return;
    }
    const char type = chunk[kChunkHeader - 1];
    const std::string_view payload = chunk.substr(kChunkHeader);
    if (type == WholeRecord || type == FirstPart)
        beginRecord();
    if (type == WholeRecord) {
        take(payload);
    } else if (type == FirstPart) {
        m_record = payload;
    } else if (m_record && std::ssize(m_record->append(payload)) > kMaxRecordSize) {
        noteProblem({Problem::OversizedRecord, {}, {}, m_recordStart, kMaxRecordSize});
        m_record.reset();
    } else if (m_record && type == LastPart) {
        take(*m_record);
        m_record.reset();
    }
    m_chunkStart += qint64(chunk.size());
    if (roomInBlock(m_chunkStart) < qint64(kChunkHeader))
        m_chunkStart += roomInBlock(m_chunkStart);
}

Span BlockScanner::spanOf(std::string_view part, std::string_view record) const {
    const auto offsetOf = [this](qint64 index) {
        constexpr auto kHeaderBytes = qint64(kChunkHeader);
        const qint64 pastFirstChunk = index - (roomInBlock(m_recordStart) - kHeaderBytes);
        const qint64 laterChunks = pastFirstChunk < 0 ? 0 : 1 + pastFirstChunk / (kBlock - kHeaderBytes);
        return m_recordStart + (1 + laterChunks) * kHeaderBytes + index;
    };
    const qint64 first = part.data() - record.data();
    return {offsetOf(first), offsetOf(first + std::ssize(part) - 1) + 1 - offsetOf(first)};
}

std::string BlockScanner::withoutChunkHeaders(std::string_view bytes, qint64 offset) {
    std::string part;
    for (auto room = size_t(roomInBlock(offset)); !bytes.empty(); room = size_t(kBlock) - kChunkHeader) {
        part += bytes.substr(0, room);
        bytes.remove_prefix(qMin(bytes.size(), room + kChunkHeader));
    }
    return part;
}

void BlockScanner::skipTo(qint64 offset) {
    m_position = m_chunkStart = offset + roomInBlock(offset) % kBlock;
    m_chunk.clear();
    m_record.reset();
    m_damageStart.reset();
}

void BlockScanner::noteProblem(const Problem& problem) {
    if (m_problems.size() < kListedDamage)
        m_problems += problem;
    else
        ++m_unlistedProblems;
}

Problems BlockScanner::problemsOf(const QString& path) const {
    Problems problems = m_problems;
    if (m_unlistedProblems > 0)
        problems += {.kind = Problem::MoreDamage, .amount = m_unlistedProblems};
    if (m_damageStart)
        problems += {.kind = Problem::DamagedTail, .position = *m_damageStart};
    for (Problem& problem : problems)
        problem.path = path;
    return problems;
}

} // namespace tw

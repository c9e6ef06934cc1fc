#pragma once

#include "base/file_system.h"

#include <functional>
#include <string>

namespace tw {

/// Finds the records in LevelDB's log format, as W&B and SwanLab write it, verifies them, and steps over damage.
///
/// The file has blocks of 32 KiB, and the first begins with 7 bytes of signature. A record is one chunk, or several in
/// consecutive blocks. A chunk is: the CRC-32 of its type and payload (4 bytes), its length (2), its type (1), payload.
class BlockScanner {
public:
    static constexpr qint64 kBlock = 32 * kKiB;
    static constexpr qint64 kMaxRecordSize = 64 * kMiB;
    using Take = std::function<void(std::string_view record)>;

    /// Takes the next bytes, however they are cut.
    void feed(std::string_view bytes, const Take& take);
    /// The next bytes begin at position(), the first block from `offset` on.
    void skipTo(qint64 offset);

    [[nodiscard]] qint64 position() const { return m_position; }
    /// Where the latest record began.
    [[nodiscard]] qint64 recordStart() const { return m_recordStart; }
    /// Where a part of the latest record lies in the file, with the headers of the chunks that begin inside it.
    [[nodiscard]] Span spanOf(std::string_view part, std::string_view record) const;
    /// Gives that part back from the bytes of such a span, which begins at `offset`.
    [[nodiscard]] static std::string withoutChunkHeaders(std::string_view bytes, qint64 offset);
    /// The chunk at which each of the first few damaged stretches began.
    [[nodiscard]] const QList<Span>& badChunks() const { return m_badChunks; }
    [[nodiscard]] Problems problemsOf(const QString& path) const;

private:
    /// How many bytes are needed to judge the chunk that begins with `start`.
    [[nodiscard]] size_t sizeOfChunk(std::string_view start) const;
    void takeChunk(std::string_view chunk, const Take& take);
    void beginRecord();
    void noteProblem(const Problem& problem);

    qint64 m_position = 0;
    qint64 m_chunkStart = 7;
    std::string m_chunk; ///< What has come of a chunk that was cut.
    qint64 m_recordStart = 0;
    std::optional<std::string> m_record; ///< The chunks so far of a record that has several.
    std::optional<qint64> m_damageStart; ///< Set until a good record begins.
    QList<Span> m_badChunks;
    Problems m_problems;
    qint64 m_unlistedProblems = 0;
};

} // namespace tw

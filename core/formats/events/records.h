#pragma once

#include "base/literals.h"

#include <vector>

namespace tw {

/// Finds the records of an event file, checks both of their checksums, and steps over damage.
/// The scanner buffers nothing: the caller passes any amount of the file, starting at position().
class RecordScanner {
public:
    static constexpr qint64 kHeaderSize = 12;
    static constexpr qint64 kFooterSize = 4;
    static constexpr qint64 kMaxRecordSize = 256 * kMiB;

    struct Gap {
        qint64 offset = 0;
        qint64 length = 0;
        bool isOversized = false; ///< A record above the limit rather than damage.

        bool operator==(const Gap&) const = default;
    };

    [[nodiscard]] static bool startsWithHeader(std::string_view bytes);

    /// `bytes` start at position(). Returns the payloads of the whole records in them.
    [[nodiscard]] std::vector<std::string_view> scan(std::string_view bytes);

    [[nodiscard]] qint64 position() const { return m_position; }
    /// The fewest bytes from position() on with which scan() can get further.
    [[nodiscard]] qint64 needed() const { return m_needed; }
    /// The end of the last good record. Bad bytes after it may be a write that has not arrived yet.
    [[nodiscard]] qint64 settled() const { return m_settled; }
    /// Goes back to settled(), to look at the bytes after it again.
    void rewind();
    /// Continues at the first good record from `offset` on. The skipped bytes are not reported as damage.
    void skipTo(qint64 offset);

    /// Damage that has a good record after it.
    [[nodiscard]] const std::vector<Gap>& gaps() const { return m_gaps; }

private:
    qint64 m_position = 0;
    qint64 m_settled = 0;
    qint64 m_needed = kHeaderSize;
    qint64 m_failedBytes = 0; ///< The bytes of payloads that failed their checksums.
    qint64 m_failedBytesWhenSettled = 0;
    bool m_skippedOversized = false;
    bool m_isAfterSkip = false;
    std::vector<Gap> m_gaps;
};

} // namespace tw

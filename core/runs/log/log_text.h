#pragma once

#include "formats/console/log_decoder.h"
#include "hosts/host.h"

namespace tw {

/// A snapshot of a log's size and index. Any thread may read from it. Offsets refer to the log's text: the file's
/// bytes, or the decoded bytes if the file is encoded.
struct LogText {
    /// A log is indexed, fetched and counted in blocks of this size. A row belongs to the block of its serial.
    static constexpr qint64 kBlock = 128 * kKiB;

    HostPtr host;
    QString path;
    qint64 size = 0;
    QList<qint64> firstLines = {1}; ///< The line number at the start of each block that has been indexed.
    qint64 lastLine = 1;            ///< The last line that has been indexed.
    QList<std::shared_ptr<const LogDecoder>> bookmarks = {}; ///< Where decoding can begin. None for a plain file.

    [[nodiscard]] static qint64 blocksIn(qint64 bytes) { return (bytes + kBlock - 1) / kBlock; }
    [[nodiscard]] qint64 blockCount() const { return blocksIn(size); }
};

/// Reads a LogText onward from any offset.
class LogCursor {
public:
    LogCursor(const LogText& text, qint64 offset);

    [[nodiscard]] qint64 offset() const { return m_offset; }
    /// Some of the text before `end`, valid until the next call. Empty at `end`, at the text's end, and on failure.
    [[nodiscard]] std::string_view next(qint64 end);
    [[nodiscard]] const std::optional<Problem>& failure() const { return m_failure; }

private:
    std::string_view fetch(qint64 offset, qint64 length);

    const LogText& m_text;
    qint64 m_offset;
    QByteArray m_buffer;
    std::optional<Problem> m_failure;
    std::optional<LogDecoder> m_decoder;
    std::string_view m_undecoded;
    std::string_view m_decoded; ///< It ends at m_decoder->textGiven().
};

} // namespace tw

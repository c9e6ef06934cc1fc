#pragma once

#include "formats/common/bad_places.h"
#include "formats/events/event_contents.h"
#include "formats/events/records.h"
#include "formats/inflater.h"
#include "formats/parser.h"

#include <functional>

namespace tw {

/// Reads one of TensorBoard's event files, plain or compressed.
class EventFile : public Parser {
public:
    explicit EventFile(qint64 maxExpansion = 4 * kGiB) : m_maxExpansion(maxExpansion) {}

    void feed(std::string_view bytes) override;
    [[nodiscard]] Records records(const FileInfo& file) override;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;

    [[nodiscard]] qint64 position() const override { return m_inflater ? m_packedOffset : m_scanner.position(); }
    [[nodiscard]] qint64 needed() const override { return m_inflater ? 1 : m_scanner.needed(); }
    [[nodiscard]] qint64 settled() const override { return m_inflater ? m_packedOffset : m_scanner.settled(); }
    [[nodiscard]] QList<Span> damage() const override;
    [[nodiscard]] bool isInDoubt() const override;
    bool skipTo(qint64 offset) override;
    void resume(qint64 fileSize, const Parser* earlier) override;
    void pause(bool hasReachedEnd) override;

    /// Until the next pause(), feed() only finds and checks the records. Decoding them is left to takeDecoding().
    void deferDecoding() { m_defersDecoding = true; }
    /// What the last feed() left to do, if anything. It needs the bytes of that feed, and may run on another thread
    /// during the next one. Each must have run before the next one does, and before any other call.
    [[nodiscard]] std::function<void()> takeDecoding() { return std::exchange(m_decoding, {}); }

private:
    void scan(std::string_view bytes);
    void unpack(std::string_view bytes);
    [[nodiscard]] qint64 expansionLimit() const;

    EventContents m_contents;
    RecordScanner m_scanner;
    qint64 m_fileSize = 0;
    bool m_hasDamagedTail = false;
    BadPlaces m_badEvents;

    qint64 m_maxExpansion;
    std::unique_ptr<Inflater> m_inflater;
    qint64 m_packedOffset = 0;
    qint64 m_unpackedSize = 0;
    std::string m_unpacked; ///< The end of the unpacked stream that the scanner has not got past.

    bool m_defersDecoding = false;
    std::function<void()> m_decoding;
};

/// What one event file holds, cut where a training began in it.
[[nodiscard]] Launches launchesInFile(EventContents& contents, const FileInfo& file);

/// Puts together the files that one launch wrote: those of its ranks, of a writer that was opened again, and of
/// evaluations and monitors beside it. The result is in the order of the launches' first records.
[[nodiscard]] Launches mergeFilesOfOneLaunch(Launches files);

} // namespace tw

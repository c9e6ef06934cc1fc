#pragma once

#include "discovery/part_folders.h"
#include "formats/events/event_contents.h"
#include "formats/events/records.h"
#include "formats/inflater.h"
#include "model/launch.h"
#include "runs/sources/decode_thread.h"
#include "runs/sources/source.h"

namespace tw {

/// Follows one event file, plain or compressed.
class EventSource : public Source {
public:
    static constexpr qint64 kMaxExpansion = 4 * kGiB;

    explicit EventSource(QString path, qint64 maxExpansion = kMaxExpansion);

    [[nodiscard]] EventContents& contents() { return m_state->contents; }
    /// Metadata may come only with a tag's first value in the run, which can be in another file.
    void setEarlierFile(const EventSource* earlier) { m_earlier = earlier; }

protected:
    void reset() override { m_state = std::make_unique<State>(); }
    [[nodiscard]] qint64 position() const override;
    [[nodiscard]] qint64 needed() const override;
    void consume(std::string_view bytes) override;
    void beforeReading(const Host& host) override;
    void afterReading() override { m_decoder.reset(); }
    void reachedEnd(const Host& host) override;
    bool skipTo(const Host& host, qint64 offset) override;

    [[nodiscard]] bool isInDoubt() const override;
    [[nodiscard]] Problems contentProblems() const override;

private:
    struct State {
        EventContents contents;
        RecordScanner scanner;
        bool hasDamagedTail = false;
        qint64 badEvents = 0;
        qint64 firstBadEvent = 0;

        std::unique_ptr<Inflater> inflater;
        qint64 packedOffset = 0;
        qint64 unpackedSize = 0;
        std::string unpacked; ///< The end of the unpacked stream that the scanner has not got past.
    };

    void scan(std::string_view bytes);
    void unpack(std::string_view bytes);
    [[nodiscard]] qint64 expansionLimit() const;

    qint64 m_maxExpansion;
    const EventSource* m_earlier = nullptr;
    std::unique_ptr<State> m_state = std::make_unique<State>();
    std::optional<DecodeThread>
        m_decoder; ///< During a long read: decodes one piece while the next is read and checked.
};

/// What one event file holds, cut where a training began in it. `part` is set if the file lies in a part folder.
[[nodiscard]] Launches launchesInFile(EventContents& contents, const FileInfo& file, const PartFolder* part);

/// Puts together the files that one launch wrote: those of its ranks, of a writer that was opened again, and of
/// evaluations and monitors beside it. The result is in the order of the launches' first records.
[[nodiscard]] Launches mergeFilesOfOneLaunch(Launches files);

} // namespace tw

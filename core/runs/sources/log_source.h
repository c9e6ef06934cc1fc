#pragma once

#include "formats/console/recorded_rows.h"
#include "runs/sources/log_launches.h"
#include "runs/sources/text_source.h"

#include <array>
#include <future>

namespace tw {

struct LogLimits {
    std::optional<qint64> tailBytes = {}; ///< If set, a longer file is read only from this far before its end.
    bool readsFigures = false;
};

/// Follows a console log for what it says of its launches. It goes through the whole file once, after the files into
/// which it was rotated, and keeps its place. LogIndex provides the rows on screen.
class LogSource : public TextSource {
public:
    LogSource(QString path, const LogLimits& limits)
        : TextSource(std::move(path)), m_limits(limits), m_parser(limits.readsFigures) {}

    /// With the last line, even if that has no end yet. Never empty.
    [[nodiscard]] Launches launches() const;
    /// The trainer that its lines show, or null.
    [[nodiscard]] const Trainer* trainer() const { return m_parser.trainer(); }
    [[nodiscard]] bool hasSkippedStart() const { return m_hasSkippedStart; }
    /// True if it reads all that those limits ask for.
    [[nodiscard]] bool satisfies(const LogLimits& limits) const {
        return (limits.tailBytes || !m_hasSkippedStart) && (m_limits.readsFigures || !limits.readsFigures);
    }
    /// For a file that has not been begun, or is begun again.
    void setTail(std::optional<qint64> bytes) { m_limits.tailBytes = bytes; }

private:
    void forgetText() override;
    [[nodiscard]] QList<Span> firstSpans(qint64 size) const override;
    void beforeReading(const Host& host) override;
    /// The rows of a long piece are read on another thread, while this one fetches and splits the next piece.
    void take(std::string_view text) override;
    void takeAtOnce(std::string_view text);
    void split(std::string_view text, LogListener& listener);
    /// Call it before m_parser is used.
    void awaitReading();
    void pause(bool hasReachedEnd) override;
    /// Has a remote host pick out the lines that matter, so that the others need not travel.
    qint64 passOver(const Host& host, qint64 budget) override;
    void readRotatedFiles(const Host& host);

    LogLimits m_limits;
    ProgressCollapser m_folder;
    LogLaunches m_parser;
    std::array<RecordedRows, 2> m_rows; ///< One is being read while the other is filled.
    size_t m_longPieces = 0;
    std::future<bool> m_reading;
    bool m_hasBegun = false;
    bool m_hasSkippedStart = false;
    bool m_isBetweenLines = true;
    bool m_canFilter = true;
    QMap<qint64, QString> m_files; ///< By the number that their first line has in the joined text.
    Launch m_beforeTruncation;     ///< The last launch of the text that the file held before it was emptied.
};

/// The files into which logrotate or Python's logging has moved a log's earlier text, the oldest first.
[[nodiscard]] QStringList rotatedFilesOf(const Host& host, const QString& log);

} // namespace tw

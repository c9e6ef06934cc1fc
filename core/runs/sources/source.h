#pragma once

#include "formats/parser.h"
#include "hosts/host.h"
#include "runs/sources/sampling_plan.h"

#include <string>

namespace tw {

/// One file that is followed. It feeds only new bytes to a parser, and starts again when the file is no longer the one
/// it read.
class Source {
public:
    explicit Source(QString path) : m_path(std::move(path)) {}
    virtual ~Source() = default;
    Q_DISABLE_COPY_MOVE(Source)

    /// Reads what is new, taking the bytes off `budget` and stopping when that is spent. True if anything may differ.
    /// See Parser::resume() for `earlier`.
    bool poll(const Host& host, const Result<FileInfo>& now, qint64& budget, const Parser* earlier = nullptr);

    /// Gives the first poll the whole file, so that it need not read it.
    void offer(QByteArray contents) { m_offered = std::move(contents); }

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] const FileInfo& info() const { return m_info; }
    /// What a poll left for the next one because its budget was spent.
    [[nodiscard]] qint64 bytesLeft() const {
        return m_isCaughtUp || m_failure ? 0 : qMax<qint64>(1, m_info.size - nextByte());
    }
    [[nodiscard]] Problems problems() const;
    /// Rises each time that the file is read from its start again.
    [[nodiscard]] int generation() const { return m_generation; }

    /// With a `tail`, a long file is read from its start only by a SamplingPlan. A file that is being read whole goes
    /// on so.
    void sample(std::optional<qint64> tail) {
        if (std::exchange(m_sampledTail, tail) != tail)
            m_samplingPlan = {};
    }
    [[nodiscard]] std::optional<qint64> sampledTail() const { return m_sampledTail; }
    /// True once a part of the file has been passed over.
    [[nodiscard]] bool isSampled() const { return m_isSampled; }

protected:
    /// Forgets all that was read, and gives the parser for the start of the file.
    virtual Parser& restart() = 0;
    /// The parts of a file of that size that are likely to be read first.
    [[nodiscard]] virtual QList<Span> firstSpans(qint64 size) const;
    virtual void beforeReading(const Host& /*host*/) {}
    /// Lets a remote host filter some bytes instead of sending them. Returns how many.
    virtual qint64 passOver(const Host& /*host*/, qint64 /*budget*/) { return 0; }

    /// Says that what was read so far rests on these bytes. The first and the latest of them are checked on each
    /// change.
    void relyOn(qint64 offset, std::string_view bytes);

private:
    struct Mark {
        qint64 offset = 0;
        std::string bytes;

        [[nodiscard]] qint64 end() const { return offset + qint64(bytes.size()); }
    };

    /// A few new bytes come along as `news`, which spares a remote host a round trip.
    Result<bool> isStillTheSame(const Host& host, const FileInfo& now, QByteArray& news) const;
    std::optional<Problem> follow(const Host& host, const FileInfo& now, qint64& budget, const Parser* earlier);
    /// For a run in a database.
    void followRows(const Host& host, const FileInfo& now, qint64& budget);
    void consume(std::string_view bytes);
    [[nodiscard]] qint64 nextByte() const { return m_fed ? m_fed->position() : 0; }

    QString m_path;
    Parser* m_fed = nullptr; ///< Null until the file has been readable.
    FileInfo m_info;
    std::optional<QByteArray> m_offered;
    std::optional<Problem> m_failure;
    bool m_isCaughtUp = false;
    int m_generation = 0;
    std::optional<qint64> m_sampledTail;
    SamplingPlan m_samplingPlan;
    bool m_isSampled = false;
    Mark m_head;
    Mark m_tail;
    std::vector<Mark> m_holes; ///< Bytes that were skipped as damage: if they change, the file is read again.
};

} // namespace tw

#pragma once

#include "formats/common/bad_places.h"
#include "formats/common/block_scanner.h"
#include "formats/common/logged_launch.h"

namespace tw {

/// Reads a file of BlockScanner's records, which one launch wrote.
class BlockParser : public Parser {
public:
    void feed(std::string_view bytes) final {
        m_scanner.feed(bytes, [this](std::string_view record) {
            if (!takeRecord(record))
                m_badRecords.add(m_scanner.recordStart());
        });
    }
    [[nodiscard]] Records records(const FileInfo& file) override { return m_launch.records(file); }
    [[nodiscard]] Problems problemsOf(const QString& path) const final {
        return m_scanner.problemsOf(path) + m_launch.problemsOf(path) + m_badRecords.as(Problem::BadRecords, path);
    }
    [[nodiscard]] qint64 position() const final { return m_scanner.position(); }
    [[nodiscard]] qint64 needed() const final { return 1; }
    [[nodiscard]] QList<Span> damage() const final { return m_scanner.badChunks(); }
    [[nodiscard]] bool isInDoubt() const final { return !m_scanner.badChunks().isEmpty(); }
    bool skipTo(qint64 offset) final {
        m_scanner.skipTo(offset);
        m_launch.points.noteSkip();
        return true;
    }
    void resume(qint64 /*fileSize*/, const Parser* /*earlier*/) final {}

protected:
    /// Returns false if the record cannot be decoded.
    virtual bool takeRecord(std::string_view record) = 0;

    /// For a part of the record that is being taken.
    [[nodiscard]] Span spanOf(std::string_view part, std::string_view record) const {
        return m_scanner.spanOf(part, record);
    }

    LoggedLaunch m_launch;

private:
    BlockScanner m_scanner;
    BadPlaces m_badRecords;
};

} // namespace tw

#pragma once

#include "formats/console/log_decoder.h"
#include "formats/parser.h"

namespace tw {

/// For a file of text, which may be compressed or UTF-16. Zeros that NFS shows before data arrives are waited out.
class TextParser : public Parser {
public:
    void feed(std::string_view bytes) final;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;
    [[nodiscard]] qint64 position() const final { return m_offset; }
    [[nodiscard]] qint64 needed() const final { return m_awaited + 1; }
    [[nodiscard]] QList<Span> damage() const final { return m_holes; }
    [[nodiscard]] bool isInDoubt() const final { return m_awaited > 0 || !m_holes.isEmpty(); }
    /// The text then goes on at `offset`, most likely inside a line.
    bool skipTo(qint64 offset) override;
    void resume(qint64 fileSize, const Parser* earlier) final;

    /// The next part of the text.
    virtual void take(std::string_view text) = 0;

protected:
    /// Null for a plain file. During take(), it stands at the end of the text that is given.
    [[nodiscard]] const LogDecoder* decoder() const { return m_decoder ? &*m_decoder : nullptr; }
    [[nodiscard]] qint64 fileSize() const { return m_fileSize; }
    /// For a file that is known to be plain.
    void pass(qint64 bytes) { m_offset += bytes; }
    void rewind();

private:
    void findZeros(std::string_view bytes);

    qint64 m_fileSize = 0;
    qint64 m_offset = 0;
    qint64 m_awaited = 0; ///< Bytes at the end that were left to be read again.
    QList<Span> m_holes;
    std::optional<LogDecoder> m_decoder;
};

} // namespace tw

#pragma once

#include "formats/console/log_decoder.h"
#include "runs/sources/source.h"

namespace tw {

/// Follows a file of text, which may be compressed or UTF-16. Zeros that NFS shows before data arrives are waited out.
class TextSource : public Source {
public:
    using Source::Source;

protected:
    /// The next part of the text.
    virtual void take(std::string_view text) = 0;
    virtual void forgetText() = 0;

    /// Null for a plain file. During take(), it stands at the end of the text that is given.
    [[nodiscard]] const LogDecoder* decoder() const { return m_decoder ? &*m_decoder : nullptr; }
    /// Goes on at `offset`, most likely inside a line. False for a file that can only be read in order.
    bool jumpTo(const Host& host, qint64 offset);
    /// For a file that is known to be plain.
    void pass(qint64 bytes) { m_offset += bytes; }

    [[nodiscard]] qint64 position() const final { return m_offset; }
    void beforeReading(const Host& /*host*/) override { m_awaited = 0; }
    [[nodiscard]] Problems contentProblems() const override;

private:
    void reset() final;
    [[nodiscard]] qint64 needed() const final { return m_awaited + 1; }
    void consume(std::string_view bytes) final;
    [[nodiscard]] bool isInDoubt() const final { return m_awaited > 0 || m_holeCount > 0; }
    void watchZeros(std::string_view bytes);

    qint64 m_offset = 0;
    qint64 m_awaited = 0; ///< Bytes at the end that were left to be read again.
    int m_holeCount = 0;
    std::optional<LogDecoder> m_decoder;
};

} // namespace tw

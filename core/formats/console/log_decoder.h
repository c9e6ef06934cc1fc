#pragma once

#include "base/encoding.h"
#include "formats/inflater.h"

namespace tw {

/// Gives the text of a log whose bytes are not that text: a gzip file, UTF-16, or both. A copy goes on by itself.
class LogDecoder {
public:
    /// Nothing for a file that needs none.
    [[nodiscard]] static std::optional<LogDecoder> forStart(std::string_view start);
    /// True for fewer bytes than it takes to decide.
    [[nodiscard]] static bool mayBeNeededFor(std::string_view start);

    /// Takes bytes off `input` and returns text, which is valid until the next call. Call until it returns none.
    [[nodiscard]] std::string_view next(std::string_view& input);

    [[nodiscard]] qint64 bytesTaken() const { return m_bytesTaken; }
    [[nodiscard]] qint64 textGiven() const { return m_textGiven; }
    /// Past this much text the rest is to be left unread.
    [[nodiscard]] qint64 textLimit() const {
        return m_inflater ? qMin(16 * kGiB, m_inflater->saneOutput()) : std::numeric_limits<qint64>::max();
    }
    [[nodiscard]] bool isBroken() const { return m_inflater && m_inflater->isBroken(); }
    [[nodiscard]] bool awaitsMore() const { return m_inflater && m_inflater->isInsideMember(); }
    /// A copy without the text of the last call, to be kept for long.
    [[nodiscard]] LogDecoder bookmark() const;
    /// As it was at the start of the file.
    [[nodiscard]] LogDecoder restarted() const;

private:
    std::optional<Inflater> m_inflater;
    BomFilter m_filter;
    qint64 m_bytesTaken = 0;
    qint64 m_textGiven = 0;
    std::string m_unpacked;
    std::string m_text;
};

} // namespace tw

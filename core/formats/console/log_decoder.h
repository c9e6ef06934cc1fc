#pragma once

#include "formats/common/block_scanner.h"
#include "formats/console/powershell_text.h"
#include "formats/inflater.h"

#include <QStringConverter>

#include <limits>
#include <optional>

namespace tw {

/// Unpacks a gzip log, converts a UTF-16 log to UTF-8, or both. Or it takes the console's text out of a logger's file
/// of records. A byte-order mark also means that PowerShell may have written the text, so its additions are removed.
/// A copy continues from the same position.
class LogDecoder {
public:
    /// Returns nothing for a plain file, which needs no decoder.
    [[nodiscard]] static std::optional<LogDecoder> forStart(std::string_view start);
    /// True if `start` is too short for forStart() to decide.
    [[nodiscard]] static bool mayBeNeededFor(std::string_view start);

    /// Removes bytes from the front of `input` and returns their text, which is valid until the next call. Call it
    /// until it returns no text.
    [[nodiscard]] std::string_view next(std::string_view& input);

    [[nodiscard]] qint64 bytesTaken() const { return m_bytesTaken; }
    [[nodiscard]] qint64 textGiven() const { return m_textGiven; }
    /// The caller stops reading after this many bytes of text.
    [[nodiscard]] qint64 textLimit() const {
        return m_inflater ? qMin(16 * kGiB, m_inflater->saneOutput()) : std::numeric_limits<qint64>::max();
    }
    [[nodiscard]] bool isBroken() const { return m_inflater && m_inflater->isBroken(); }
    [[nodiscard]] bool awaitsMore() const { return m_inflater && m_inflater->isInsideMember(); }
    /// A copy without the buffers, which is cheap to keep.
    [[nodiscard]] LogDecoder bookmark() const;
    /// A decoder for the start of the same file.
    [[nodiscard]] LogDecoder restarted() const;

private:
    [[nodiscard]] std::string_view toUtf8(std::string_view bytes);

    std::optional<Inflater> m_inflater;
    std::string (*m_textOfRecord)(std::string_view) = nullptr; ///< Set for a file of records.
    BlockScanner m_records;
    std::optional<QStringConverter::Encoding> m_encoding; ///< Unknown until two bytes have come.
    std::string m_undecoded; ///< The start of a cut character. A QStringDecoder would hold it, but cannot be copied.
    std::optional<PowerShellText> m_powerShell;
    qint64 m_bytesTaken = 0;
    qint64 m_textGiven = 0;
    std::string m_unpacked;
    std::string m_text;
};

/// A piece from anywhere in a log, as UTF-8. One in UTF-16, as PowerShell writes it, is known by its line ends.
[[nodiscard]] QByteArray logPieceAsUtf8(const QByteArray& piece);

} // namespace tw

#pragma once

#include "base/literals.h"

#include <QStringDecoder>

#include <optional>
#include <string>

namespace tw {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

[[nodiscard]] bool isUtf8(std::string_view bytes);

/// Reads text of unknown encoding: UTF-8, else GBK where the bytes pair up like Chinese, else damaged UTF-8 or Latin-1.
[[nodiscard]] QString decodeText(std::string_view bytes);

/// A whole file as UTF-8: byte-order marks are obeyed and dropped, and the rest is as in decodeText().
[[nodiscard]] QByteArray fileToUtf8(std::string_view bytes);

/// Without the first bytes of a UTF-8 character that a write cut short.
[[nodiscard]] std::string_view withoutCutCharacter(std::string_view bytes);

/// Makes outside text safe for a terminal or a one-line label: control characters become spaces.
[[nodiscard]] QString withoutControls(QString text);

/// Drops a stream's byte-order mark, and turns UTF-16 (what PowerShell redirects to) into UTF-8. Other bytes pass.
class BomFilter {
public:
    /// The result lies in `bytes` or in `scratch`.
    [[nodiscard]] std::string_view feed(std::string_view bytes, std::string& scratch);

private:
    bool m_decided = false;
    std::optional<QStringDecoder::Encoding> m_utf16;
    std::string m_held; ///< What may be the start of a mark, or of a UTF-16 character.
};

} // namespace tw

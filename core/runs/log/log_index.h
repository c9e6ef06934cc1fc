#pragma once

#include "runs/log/log_text.h"
#include "runs/sources/text_source.h"

namespace tw {

/// Follows a log and stores the line number at the start of each block, in eight bytes a block. A plain file can be
/// read at any offset after the first poll. An encoded file can be read only as far as it has been indexed.
class LogIndex : public TextSource {
public:
    LogIndex(HostPtr host, const QString& path) : TextSource(path), m_text{std::move(host), path} {}

    /// Reads up to `budget` more bytes. Returns true if the text may have changed.
    bool advance(qint64 budget);
    [[nodiscard]] LogText text() const;
    /// Known after the first poll.
    [[nodiscard]] bool isEncoded() const { return decoder() != nullptr; }

private:
    void forgetText() override;
    void take(std::string_view text) override;
    qint64 passOver(const Host& host, qint64 budget) override;

    LogText m_text; ///< Its size is the number of bytes indexed so far.
};

/// The limit that MAX_LOG_LINES puts on the lines shown, if it is set to a positive number.
[[nodiscard]] std::optional<qint64> maxLogLines();

} // namespace tw

#pragma once

#include "engine/notices/notice.h"

#include <functional>

namespace tw {

/// Fit to leave the program: secrets masked, no control characters but the body's line ends, and a short title.
[[nodiscard]] Notice presentable(Notice notice);

/// All of `text` if it fits, else the longest start that does with an ellipsis. No character is cut in two, nor parted
/// from its accents. Whatever fits must still fit when it is shorter.
[[nodiscard]] QString cutToFit(const QString& text, const std::function<bool(const QString&)>& fits);
[[nodiscard]] QString cutToLength(const QString& text, qsizetype length);

/// With entities for `&`, `<` and `>`, the only three that Slack and every notification daemon decode.
[[nodiscard]] QString escapeMarkup(QString text);

/// What "Send a test" sends.
[[nodiscard]] Notice testNotice();

} // namespace tw

#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace tw {

/// One piece of news about a run. Title and body are translated plain text, and may quote a log.
struct Notice {
    QString runId;
    QString runName;
    QString event; ///< A stateName(), a finding's kind, `rule`, `gpus_free` or `test`.
    QString title;
    QString body;
    bool isUrgent = false;
    std::optional<qint64> step;
    QString verdict = {}; ///< Verdict::name(). Empty if it is not about a run.
    QString id = {};      ///< The same each time that this notice is sent.

    bool operator==(const Notice&) const = default;
};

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

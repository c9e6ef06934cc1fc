#pragma once

#include <optional>
#include <string>

namespace tw::printed {

/// Joins a box with one name and one number in each row into one line. Stable-Baselines3 and OpenAI's logger print
/// these:
///
///     ---------------------------
///     | rollout/        |       |
///     |    ep_rew_mean  | 22.5  |
///     | step            | 2048  |
///     ---------------------------
class BoxedFigures {
public:
    /// Gives `rollout/ep_rew_mean: 22.5 | step: 2048 | ` at the line that closes a box.
    [[nodiscard]] std::optional<std::string> take(std::string_view text);
    [[nodiscard]] bool hasSeenBox() const { return m_hasSeenBox; }

private:
    std::string m_figures;
    std::string m_group;
    bool m_isInBox = false;
    bool m_hasText = false; ///< A row was not a name and a number, so the box holds something else.
    bool m_hasSeenBox = false;
};

} // namespace tw::printed

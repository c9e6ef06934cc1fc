#pragma once

#include <QtGlobal>

#include <string>
#include <string_view>

namespace tw {

/// Compares the last line that reports a step with the number of epochs or steps among the settings that the script
/// printed. It serves scripts whose lines show no total.
class TrainingPlan {
public:
    /// Settings are looked for in this many lines before the first step.
    static constexpr int kMostEarlyLines = 3000;

    void noteText(std::string_view line) {
        if (m_lastLine == 0 && m_earlyLines < kMostEarlyLines)
            noteSetting(line);
    }
    void noteStep(qint64 step, std::string_view text, qint64 line);

    /// True if no further report was due after the last one.
    [[nodiscard]] bool isFulfilled() const;
    [[nodiscard]] std::string_view lastReport() const { return m_last; }
    [[nodiscard]] qint64 lastLine() const { return m_lastLine; }

private:
    void noteSetting(std::string_view line);

    int m_earlyLines = 0;
    qint64 m_epochs = 0; ///< The largest that any setting states, like the next.
    qint64 m_steps = 0;
    std::string m_first;
    std::string m_last;
    qint64 m_lastLine = 0;
    qint64 m_firstStep = 0;
    qint64 m_step = 0;
    qint64 m_gap = 0;
};

} // namespace tw

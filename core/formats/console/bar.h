#pragma once

#include <QtGlobal>

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace tw {

/// One drawing of a progress bar: tqdm's, Rich's or Keras's.
struct Bar {
    std::string name;            ///< `Train`, or empty. Clock times and decimals in it are left out.
    double done = 0;             ///< Not always an integer: downloads count like `1.2G`.
    std::optional<double> total; ///< Unknown if the bar shows only a percentage. `done` is then that percentage.
    qint64 elapsedSeconds = 0;
    std::optional<double> secondsPerUnit;
    size_t nameEnd = 0;
    size_t length = 0;         ///< The bar's length in bytes. Any text after it comes from another print.
    bool isEndGuessed = false; ///< No bracket closes the bar, so the text after it may be another of its columns.

    /// The name without the label that srun, torchrun or Ray has put before it.
    [[nodiscard]] std::string_view ownName() const;
    [[nodiscard]] bool isComplete() const { return total && done >= *total; }
    /// An assignment that is quicker when the name stays the same, as it does from one drawing to the next.
    void become(const Bar& other) {
        if (name != other.name)
            name = other.name;
        std::tie(done, total, elapsedSeconds, secondsPerUnit, nameEnd, length, isEndGuessed) =
            std::tie(other.done, other.total, other.elapsedSeconds, other.secondsPerUnit, other.nameEnd, other.length,
                     other.isEndGuessed);
    }
    bool operator==(const Bar&) const = default;
};

/// Reads a bar at the start of `text`, which must have no line ends or escape codes. Returns nothing for ordinary text.
[[nodiscard]] std::optional<Bar> parseBar(std::string_view text);

/// Gives the same answers as parseBar(), but sooner for a series of drawings. One of tqdm's drawings mostly has the
/// same name, percentage and graphic as the one before, and then only its count and its times have to be read.
class BarParser {
public:
    /// The length of the start that the text shares with the last such drawing, or 0.
    [[nodiscard]] size_t knownStartOf(std::string_view text) const {
        return text.starts_with(m_start) ? m_start.size() : 0;
    }
    /// Null for ordinary text. The bar is valid until the next call. `knownStart` is what knownStartOf() gives.
    [[nodiscard]] Bar* parse(std::string_view text, size_t knownStart);

private:
    std::string m_start; ///< Of m_redrawn, up to its count.
    Bar m_redrawn;
    std::optional<Bar> m_other;
};

/// Reads a bar that consists of columns: Rich's (also in the layouts of Lightning and pip) and Keras's.
///
///     Epoch 0/2 ━━━╺━━━━━━ 12/300 0:00:12 • 0:04:48 1.00it/s v_num: 3
///     12/300 ━━━━━━━━━━ 4:48 1s/step - loss: 0.5000
[[nodiscard]] std::optional<Bar> parseRichBar(std::string_view text);

/// Follows one training bar to find its start step and its speed. After a resume, the Trainer opens its bar at 0 and
/// jumps to the checkpoint's step, and tqdm mistakes that jump for speed.
class BarProgress {
public:
    void take(const Bar& bar);

    /// 0 if the bar was seen counting from its start, and the checkpoint's step if it clearly jumped there.
    [[nodiscard]] std::optional<qint64> startStep() const { return m_startStep; }
    [[nodiscard]] std::optional<double> secondsPerStep() const { return m_secondsPerStep; }

private:
    std::optional<double> m_done;
    std::optional<std::pair<double, qint64>> m_jump; ///< The count after the jump, and the seconds elapsed by then.
    std::optional<qint64> m_startStep;
    std::optional<double> m_secondsPerStep;
};

} // namespace tw

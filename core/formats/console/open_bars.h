#pragma once

#include "base/literals.h"
#include "formats/console/bar.h"

#include <vector>

namespace tw {

/// The progress bars that a later drawing may still update. Each is identified by the serial of its latest drawing.
class OpenBars {
public:
    /// A bar that is not redrawn within this many bytes is closed. Each part of a log can therefore be collapsed
    /// without reading the rest.
    static constexpr qint64 kReach = 4 * kMiB;

    /// How many bytes at the start of this drawing are unrelated text that was printed directly before an open bar's
    /// name.
    [[nodiscard]] size_t textBefore(const Bar& bar, std::string_view text) const;
    /// Records a drawing. If it updates an open bar, returns the serial of the drawing that it replaces.
    std::optional<qint64> draw(const Bar& bar, qint64 serial, bool isNested);
    /// Whether output at `offset` or later may still replace the drawing with that serial.
    [[nodiscard]] bool isOpen(qint64 serial, qint64 offset) const;

private:
    struct Entry {
        Bar bar;
        qint64 serial = 0;
        bool isNested = false;
    };

    [[nodiscard]] std::optional<size_t> continuedBy(const Bar& bar, bool isNested) const;

    std::vector<Entry> m_bars; ///< In the order of their last drawing.
};

} // namespace tw

#pragma once

#include "base/literals.h"
#include "formats/console/bar.h"

#include <vector>

namespace tw {

/// The progress bars that a later drawing may continue. Each is known by the serial of its latest drawing.
class OpenBars {
public:
    /// A bar that is not drawn again within so many bytes is over. Any part of a log can therefore be folded alone.
    static constexpr qint64 kReach = 4 * kMiB;

    /// How many bytes of this drawing are other text, glued on before an open bar's name.
    [[nodiscard]] size_t textBefore(const Bar& bar, std::string_view text) const;
    /// Returns the serial of the drawing that this one replaces, if it continues a bar.
    std::optional<qint64> draw(const Bar& bar, qint64 serial, bool isNested);
    /// Whether something at `offset` or later may yet replace that drawing.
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

#pragma once

#include <QByteArray>

#include <functional>
#include <optional>

namespace tw {

/// Reads the next piece into the buffer. Returns what is left to do with it, which may be nothing, or no value at all
/// when there are no more pieces.
using FirstStage = std::function<std::optional<std::function<void()>>(QByteArray& buffer)>;

/// Takes each piece of a long file through two stages. Each stage sees the pieces in order and one at a time, but a
/// piece's second stage may run during the next piece's first.
///
/// Two threads take whole pieces in turn, so that no piece has to move from one core's cache to the other's. That made
/// reading four times slower. The caller works alone if there is no core to spare, or a thread is refused.
void runInTwoStages(const FirstStage& firstStage);

} // namespace tw

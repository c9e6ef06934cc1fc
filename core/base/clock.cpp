#include "base/clock.h"

#include <atomic>

namespace tw {
namespace {

std::atomic<const Clock*> replacementClock = nullptr;

} // namespace

std::chrono::milliseconds Clock::elapsed() const {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

const Clock& Clock::current() {
    static const Clock system;
    const Clock* replacement = replacementClock;
    return replacement ? *replacement : system;
}

void Clock::setCurrent(const Clock* clock) { replacementClock = clock; }

} // namespace tw

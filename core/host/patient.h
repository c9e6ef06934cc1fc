#pragma once

#include "host/threads.h"

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>

namespace tw {

/// Does work that a hung driver or a dead mount may never let end, on a thread that can be abandoned. Unlike
/// std::async's, this future does not wait when it is dropped. The work must own all that it touches.
/// If no thread can be started, the work is done before this returns, however long it takes.
template <typename Work>
[[nodiscard]] auto startErrand(Work work) {
    const auto promise = std::make_shared<std::promise<decltype(work())>>();
    auto future = promise->get_future();
    const auto errand = [promise,
                         held = std::make_shared<std::unique_ptr<Work>>(std::make_unique<Work>(std::move(work)))] {
        auto answer = (**held)();
        held->reset(); // What it owned is let go before the caller goes on, and perhaps quits.
        promise->set_value(std::move(answer));
    };
    if (!tryStartDetached(errand))
        errand();
    return future;
}

/// Runs one errand at a time, and waits only so long for it.
template <typename Answer>
class Patient {
public:
    /// Nothing if the wait runs out. The next call then goes on waiting for the same answer, and drops its own
    /// question.
    std::optional<Answer> ask(std::function<Answer()> question, std::chrono::milliseconds wait) {
        if (!m_pending.valid())
            m_pending = startErrand(std::move(question));
        if (m_pending.wait_for(wait) != std::future_status::ready)
            return std::nullopt;
        return m_pending.get();
    }

private:
    std::future<Answer> m_pending;
};

} // namespace tw

#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <thread>

namespace tw {

/// Asks what a hung driver or a dead mount may never answer: on a thread that can be abandoned, one question at a time.
template <typename Answer>
class Patient {
public:
    /// Nothing if the wait runs out. The next call then goes on waiting for the same answer, and drops its own
    /// question. A question must own all that it touches.
    std::optional<Answer> ask(std::function<Answer()> question, std::chrono::milliseconds wait) {
        if (!m_pending.valid()) {
            std::promise<Answer> promise;
            m_pending = promise.get_future();
            std::thread([promise = std::move(promise), question = std::move(question)]() mutable {
                Answer answer = question();
                question = nullptr; // What it owned is let go before the caller goes on, and perhaps quits.
                promise.set_value(std::move(answer));
            }).detach();
        }
        if (m_pending.wait_for(wait) != std::future_status::ready)
            return std::nullopt;
        return m_pending.get();
    }

private:
    std::future<Answer> m_pending;
};

} // namespace tw

#include "runs/sources/two_stages.h"

#include "base/threads.h"

#include <QScopeGuard>
#include <QThread>

#include <atomic>
#include <chrono>
#include <limits>

namespace tw {
namespace {

std::atomic<int> longReads = 0;

/// Threads that must share a core only slow each other down.
bool hasEachReadTwoCores() {
    static const int cores = QThread::idealThreadCount();
    return 2 * longReads <= cores;
}

/// The number of the piece that may enter one stage.
class StageTurn {
public:
    void await(int piece) const {
        // Threads that sleep at each turn are woken on one core, and an idle core of a virtual machine wakes slowly.
        const auto patienceEnd = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
        for (int now = m_piece; now < piece; now = m_piece) {
            if (std::chrono::steady_clock::now() < patienceEnd)
                std::this_thread::yield();
            else
                m_piece.wait(now);
        }
    }
    [[nodiscard]] bool hasEnded() const { return m_piece == kEnded; }
    /// Does nothing once the stage has ended.
    void passOnFrom(int piece) {
        m_piece.compare_exchange_strong(piece, piece + 1);
        m_piece.notify_all();
    }
    void end() {
        m_piece = kEnded;
        m_piece.notify_all();
    }

private:
    static constexpr int kEnded = std::numeric_limits<int>::max();

    std::atomic<int> m_piece = 0;
};

/// Goes on while there are cores to spare. Returns whether pieces may be left, or nothing if a thread is refused.
std::optional<bool> runOnTwoThreads(const FirstStage& firstStage, QByteArray& ownBuffer) {
    StageTurn first;
    StageTurn second;
    bool hasMore = true; // Only the thread in the first stage uses it.
    const auto takeEveryOther = [&](int piece, QByteArray& buffer) {
        const auto releaseOther = qScopeGuard([&] { // This thread has no piece left, so the other need not wait.
            first.end();
            second.end();
        });
        for (;; piece += 2) {
            first.await(piece);
            if (first.hasEnded() || !hasEachReadTwoCores())
                return;
            const std::optional<std::function<void()>> rest = firstStage(buffer);
            hasMore = rest.has_value();
            if (!rest)
                return;
            first.passOnFrom(piece);
            second.await(piece);
            if (*rest)
                (*rest)();
            second.passOnFrom(piece);
        }
    };
    QByteArray otherBuffer;
    std::jthread other = tryStartThread([&] { takeEveryOther(1, otherBuffer); });
    if (!other.joinable())
        return std::nullopt;
    takeEveryOther(0, ownBuffer);
    other.join();
    return hasMore;
}

} // namespace

void runInTwoStages(const FirstStage& firstStage) {
    ++longReads;
    const auto uncount = qScopeGuard([] { --longReads; });
    QByteArray buffer;
    for (bool mayStartThread = true;;) {
        if (mayStartThread && hasEachReadTwoCores()) {
            const std::optional<bool> hasMore = runOnTwoThreads(firstStage, buffer);
            if (hasMore == false)
                return;
            mayStartThread = hasMore.has_value();
        }
        const std::optional<std::function<void()>> rest = firstStage(buffer);
        if (!rest)
            return;
        if (*rest)
            (*rest)();
    }
}

} // namespace tw

#pragma once

#include <QString>

#include <functional>
#include <thread>

// The system refuses a new thread at a limit on processes or memory, as shared machines often have. std::thread then
// throws, and QThread only prints a warning, after which whoever waits for it hangs. So threads are started only here.
namespace tw {

/// Sets how many of the threads that are started here may run at once.
void limitThreads(qint64 most);

/// Runs `work` on a new thread. If the system refuses one, the result is not joinable and `work` has not run.
/// A single piece of work goes to the Executor.
[[nodiscard]] std::jthread tryStartThread(std::function<void()> work);

/// Whether the system now allows this many more threads. Ask before using a part of Qt that starts its own.
[[nodiscard]] bool canStartThreads(int count);

/// A sentence that tells the user that a thread was refused.
[[nodiscard]] QString describeThreadShortage();

} // namespace tw

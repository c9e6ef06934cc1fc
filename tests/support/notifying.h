#pragma once

#include "engine/notices/notifier.h"
#include "support/sandbox.h"

#include <QScopeGuard>

namespace tw::test {

/// The part of a program that delivers notices. Those in one sandbox share their state, and `notifications.json` there.
struct Notifying {
    explicit Notifying(const Sandbox& sandbox, const SendingRules& rules = {})
        : store(sandbox.path("notifications.json")), sync(sandbox.path("watch"), store.rules(), WatchingProgram()),
          notifier(&sync, store, rules) {}

    void add(const Notice& notice) {
        sync.edit([notice](WatchState& state) { state.add({.notice = notice}); });
    }
    /// False if it was neither delivered nor given up on in time.
    [[nodiscard]] bool send(const Notice& notice) {
        add(notice);
        return notifier.waitUntilSent(std::chrono::seconds(30));
    }

    /// Destroyed last, so that the program has left before its sandbox is removed.
    const QScopeGuard<void (*)()> waitForExit{+[] { executor().finishEssentialWork(std::chrono::seconds(30)); }};
    NotifyStore store;
    WatchSync sync;
    Notifier notifier;
};

} // namespace tw::test

#pragma once

#include "engine/engine.h"

namespace tw::test {

/// An engine that does no work: it records the commands, and publishes only what a test gives it.
class FakeEngine : public Engine {
public:
    /// Widgets read logs through `local`.
    explicit FakeEngine(HostPtr local = nullptr) : m_local(std::move(local)) {}

    using Engine::publishDevices;
    using Engine::publishRun;
    using Engine::publishTasks;
    using Engine::publishWatcher;
    using Engine::removeRun;

    /// The commands of one kind, oldest first.
    template <typename Kind>
    [[nodiscard]] QList<Kind> sent() const {
        QList<Kind> found;
        for (const Command& command : m_commands) {
            if (const auto* wanted = std::get_if<Kind>(&command))
                found += *wanted;
        }
        return found;
    }

    void send(const Command& command) override { m_commands.push_back(command); }
    [[nodiscard]] QMap<QString, HostStatus> hosts() const override { return hostStatuses; }
    [[nodiscard]] GuardRules guardOf(const ProcessId& /*task*/) const override { return guard; }
    [[nodiscard]] bool lists(const RunId& id) const override { return snapshots().contains(id); }
    [[nodiscard]] bool hasLooked() const override { return !isLooking; }
    [[nodiscard]] bool hasReadAll() const override { return !isLooking; }
    [[nodiscard]] HostPtr host(const QString& /*name*/) const override { return m_local; }

    bool isLooking = false;
    QMap<QString, HostStatus> hostStatuses;
    GuardRules guard;

private:
    HostPtr m_local;
    std::vector<Command> m_commands;
};

} // namespace tw::test

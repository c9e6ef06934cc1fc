#include "engine/wsl_watch.h"

#include "base/executor.h"
#include "hosts/remote/wsl.h"
#include "model/host_spec.h"

#include <QTimer>

#include <memory>

namespace tw {

void watchForWslHosts(QObject* owner, const std::function<void(const QString&)>& found) {
    if (!wsl::isPossible())
        return;
    auto* timer = new QTimer(owner);
    // A host that the user has removed stays away until its distribution is started again.
    const auto take = [timer, found, known = std::make_shared<QStringList>()](const QStringList& running) {
        const QStringList before = std::exchange(*known, running);
        for (const QString& name : running) {
            if (!before.contains(name))
                found(HostSpec{.distribution = name}.name());
        }
        timer->start(wsl::kListPause);
    };
    timer->setSingleShot(true);
    timer->callOnTimeout(timer, [timer, take] {
        executor().submit(
            timer, [] { return wsl::runningDistributions(); }, take);
    });
    timer->start(0);
}

} // namespace tw

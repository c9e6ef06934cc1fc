#include "model/task.h"

#include "base/language.h"

namespace tw {

QString Task::devicesText() const {
    const QString devices = environment.value(u"CUDA_VISIBLE_DEVICES"_s);
    if (devices.contains(u','))
        return Tr::tr("GPUs %1").arg(devices);
    return devices.isEmpty() ? devices : QString("GPU "_L1 + devices);
}

} // namespace tw

#include "model/task.h"

#include "base/language.h"

namespace tw {

QList<Process> Task::descendantsOf(qint64 pid) const {
    QList<Process> found;
    QList<qint64> parents{pid};
    for (const Process& process : processes) {
        if (parents.contains(process.parent)) {
            found += process;
            parents += process.id.pid;
        }
    }
    return found;
}

QString Task::devicesText() const {
    const QString devices = environment.value(u"CUDA_VISIBLE_DEVICES"_s);
    if (devices.contains(u','))
        return Tr::tr("GPUs %1").arg(devices);
    return devices.isEmpty() ? devices : QString("GPU "_L1 + devices);
}

QStringList Task::cautionsOnStop() const {
    QStringList cautions;
    if (isKernel)
        cautions += Tr::tr(
            "This ends the notebook's kernel, and its variables are lost. To end only the training, interrupt the cell.");
    if (isFolderGuessed)
        cautions +=
            Tr::tr("That this job writes %1 is only a guess. Check its command, and attach the folder to confirm it.")
                .arg(runDir);
    return cautions;
}

} // namespace tw

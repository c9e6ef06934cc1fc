#include "trainers/trainer.h"

#include "text/paths.h"
#include "trainers/generic.h"
#include "trainers/swift.h"

namespace tw {

const Trainer& genericTrainer() {
    static const GenericTrainer generic;
    return generic;
}

const std::vector<const Trainer*>& allTrainers() {
    static const SwiftTrainer swift;
    static const std::vector<const Trainer*> all{&swift, &genericTrainer()};
    return all;
}

const Trainer* ownerOf(const Host& host, const QString& folder, const QList<FileInfo>& entries) {
    for (const Trainer* trainer : allTrainers()) {
        if (trainer->ownsFolder(host, folder, entries))
            return trainer;
    }
    return nullptr;
}

QString entryNamed(const QList<FileInfo>& entries, const QString& name, FileInfo::Kind kind) {
    const auto entry = std::ranges::find_if(
        entries, [&](const FileInfo& info) { return info.kind == kind && baseName(info.path) == name; });
    return entry == entries.end() ? QString() : entry->path;
}

} // namespace tw
